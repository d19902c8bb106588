package random

import (
	"fmt"
	"slices"
)

// function is also a macro, whose result is bounded by the expression that it stands for.
type function struct {
	name    string
	result  *typ // nil for void
	bound   bound
	params  []param
	pure    bool // it writes only to its own variables
	calls   int  // how many it makes, with those of its callees
	isEntry bool
}

type param struct {
	typ
	direction string
	optional  bool
}

// mostCalls keeps a function small once a compiler has inlined everything.
const mostCalls = 4

func (g *generator) global() *node {
	t := g.anyType()
	v := &variable{name: g.globalName(), typ: t, bound: stored(t), global: true}
	g.depth = g.IntN(3)
	switch g.IntN(7) {
	case 0:
		return spell("static $;", g.declare(v))
	case 1:
		return g.initialised("static ", v)
	case 2, 3:
		v.readOnly = true
		return g.initialised("static const ", v)
	case 4:
		return g.macro()
	}
	for _, k := range t.kinds() {
		g.Values[v.name] = append(g.Values[v.name], g.number(k))
	}
	v.readOnly = !g.oneIn(6)
	return spell("$;", g.declare(v))
}

func (g *generator) initialised(qualifier string, v *variable) *node {
	var value *node
	if g.scope().unborn = v.name; len(v.kinds()) > 1 && g.oneIn(3) || v.aggregate != nil && g.oneIn(2) {
		defer g.shallower(1 + len(v.kinds())/4)()
		var items []*node
		for _, e := range g.pieces(v.typ, g.small) {
			items = append(items, e.node)
		}
		value = spell("{ $ }", joined(items, ", "))
	} else {
		value = g.storable(v.typ).node
	}
	return spell("$$ = $;", qualifier, g.declare(v), value)
}

// macro defines one that stands for a value, with or without a parameter.
func (g *generator) macro() *node {
	m := &function{name: g.plainName("M"), result: new(g.anyVector())}
	head, body := spell(m.name), expr{}
	g.within(func() {
		if g.oneIn(3) {
			v := &variable{name: g.plainName("v"), typ: g.anyVector()}
			v.bound, m.params, head = stored(v.typ), []param{{typ: v.typ}}, spell("$($)", m.name, v.name)
			g.declare(v)
		}
		body = g.value(*m.result)
	})
	m.bound, g.macros = body.bound, append(g.macros, m)
	return spell("#define $ $", head, body)
}

// expand sometimes uses a macro of type t.
func (g *generator) expand(t typ) (expr, bool) {
	i := slices.IndexFunc(g.macros, func(m *function) bool { return *m.result == t })
	unborn := slices.ContainsFunc(g.scopes, func(s *scope) bool { return g.scopes[0].find(s.unborn) != nil })
	if i < 0 || unborn || g.depth < 0 || g.oneIn(2) {
		return expr{}, false
	}
	m := g.macros[i]
	e := expr{spell(m.name), t, m.bound}
	for _, p := range m.params {
		defer g.shallower(1)()
		e.node = spell("$(($))", m.name, g.exactly(p.typ))
	}
	return shrinkable(e), true
}

// exactly is storable, with no conversion left to make.
func (g *generator) exactly(t typ) expr {
	if t.kind == float {
		return g.small(g.value(t))
	}
	return g.value(t)
}

func (g *generator) function() *node {
	f := &function{name: g.globalName(), pure: g.oneIn(2)}
	var params []*node
	var body *node
	if f.pure || !g.oneIn(3) {
		f.result = new(g.anyType())
	}
	g.within(func() {
		for n := 1 + g.IntN(3); n > 0; n-- {
			p := param{typ: g.anyType(), direction: pick(g, "", "", "in ", "const ", "out ", "inout ", "inout ")}
			if f.pure && p.writes() {
				p.direction = ""
			}
			v := g.newVariable(p.typ)
			v.readOnly = p.direction == "const "
			declaration := spell("$$", p.direction, g.declare(v))
			if p.optional = n == 1 && p.isVector() && !p.writes() && g.oneIn(3); p.optional {
				declaration = spell("$ = $", declaration, g.IntN(5))
			}
			f.params, params = append(f.params, p), append(params, declaration)
		}
		body = g.body(f, g.IntN(5))
	})
	g.overload(f)
	g.functions = append(g.functions, f)
	if f.result == nil {
		return spell("void $($) {\n$}", f.name, joined(params, ", "), body)
	}
	return spell("$ $($) {\n$}", *f.result, f.name, joined(params, ", "), body)
}

func (p param) writes() bool { return p.direction == "out " || p.direction == "inout " }

// overload sometimes gives f the name of the last function, if the number of arguments tells them apart.
func (g *generator) overload(f *function) {
	clashes := func(o *function) bool {
		return len(o.params) == len(f.params) || o.params[len(o.params)-1].optional || f.params[len(f.params)-1].optional
	}
	if len(g.functions) > 0 && !slices.ContainsFunc(g.functions, clashes) && g.oneIn(2) {
		f.name = g.functions[len(g.functions)-1].name
	}
}

func (g *generator) body(f *function, length int) *node {
	g.fn = f
	defer func() { g.fn = nil }()
	statements := g.statements(length, 2)
	if f.isEntry {
		statements = append(statements, g.observeAll()...)
	} else if f.result != nil {
		g.depth = 2
		statements = append(statements, g.exit())
	}
	return lines(statements)
}

func (g *generator) entry(name string, length int) (n *node) {
	g.within(func() {
		p := &variable{name: "p", typ: vector(float, 4), bound: storable}
		column := &variable{name: "column", typ: scalar(signed), bound: wrapping}
		n = spell("void $($, $) {\n$}", fmt.Sprint(name, g.slot()), g.declare(p), g.declare(column), g.body(&function{isEntry: true}, length))
	})
	return n
}

// call returns a call of a function whose result holds a t.
func (g *generator) call(t typ) (expr, bool) {
	n, f := g.callOf(func(f *function) bool { return f.result != nil && f.result.holds(t) })
	if n == nil {
		return expr{}, false
	}
	return shrinkable(expr{g.part(n, *f.result, t, false), t, stored(t)}), true
}

func (g *generator) callOf(suits func(*function) bool) (*node, *function) {
	candidates := slices.DeleteFunc(slices.Clone(g.functions), func(f *function) bool {
		return !suits(f) || g.fn.pure && !f.pure || g.fn.calls+f.calls >= mostCalls
	})
	if len(candidates) == 0 {
		return nil, nil
	}
	f := pick(g, candidates...)
	var args []*node
	g.fn.calls += f.calls + 1
	for _, p := range f.params {
		switch {
		case p.optional && g.oneIn(2):
		case !p.writes():
			args = append(args, g.storable(p.typ).node)
		case p.direction == "out " && p.kind == float && g.oneIn(4):
			args = append(args, g.place(p.with(g.anyKind())))
		default:
			args = append(args, g.place(p.typ))
		}
	}
	if slices.Contains(args, nil) {
		g.fn.calls -= f.calls + 1
		return nil, nil
	}
	return spell("$($)", f.name, joined(args, ", ")), f
}
