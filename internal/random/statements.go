package random

import "slices"

func (g *generator) statements(n, nesting int) (list []*node) {
	for len(list) < n {
		g.depth = pick(g, 0, 1, 1, 2, 2, 3)
		if s := g.statement(nesting); s != nil {
			list = append(list, removable(s))
		}
	}
	return list
}

// statement returns nil if what it chose cannot be written here.
func (g *generator) statement(nesting int) *node {
	switch n := g.IntN(24); {
	case n < 5:
		return g.local(g.anyType())
	case n < 11:
		if write := g.write(g.someType(g.writable)); write != nil {
			return spell(pick(g, "$;", "$;", "$;", "$; // a remark", "// A comment.\n$;"), write)
		}
	case n < 14:
		return g.callStatement()
	case n < 16 && !g.fn.pure:
		return g.observe(g.value(g.anyVector()))
	case n == 16:
		if jump := g.jump(); jump != nil {
			return spell("if ($) $", g.condition(), jump)
		}
	case n == 17 && !g.fn.pure && !g.inVertex && g.oneIn(4):
		return spell(pick(g, "if ($ == 3) discard;", "clip($ + 3.5);"), g.small(g.value(scalar(signed))))
	case n == 17 && g.oneIn(3):
		t := vector(float, 1+g.IntN(4))
		if fraction, whole := g.place(t), g.place(t); fraction != nil {
			return spell("$ = modf($, $);", fraction, g.exactly(t), whole)
		}
	case n < 18 || nesting == 0:
	case n < 21:
		return g.branch(nesting - 1)
	case n < 23:
		return g.loop(nesting - 1)
	default:
		return g.choice(nesting - 1)
	}
	return nil
}

func (g *generator) local(t typ) *node {
	v := g.newVariable(t)
	switch n := g.IntN(12); {
	case n < 2:
		return spell("$;", g.declare(v))
	case n == 2:
		v.readOnly = true
		return g.initialised("const ", v)
	case n == 3 && t.isVector() && !g.fn.pure:
		return spell("static $ = $;", g.declare(v), g.IntN(5))
	}
	return g.initialised("", v)
}

// callStatement first declares what the call could not otherwise write to.
func (g *generator) callStatement() *node {
	if len(g.functions) == 0 {
		return nil
	}
	wanted := pick(g, g.functions...)
	var list []*node
	for _, p := range wanted.params {
		if p.writes() && g.place(p.typ) == nil {
			list = append(list, removable(g.local(p.typ)))
		}
	}
	switch call, _ := g.callOf(func(f *function) bool { return f == wanted }); {
	case call == nil:
	case wanted.result == nil || !wanted.pure && g.oneIn(3):
		list = append(list, spell("$;", call))
	default:
		v := g.newVariable(*wanted.result)
		if g.scopes[0].find(v.name) != nil || slices.ContainsFunc(g.visible(), func(o *variable) bool { return o.name == v.name }) {
			v.name = g.plainName("v") // the call may mention it
		}
		list = append(list, spell("$ = $;", g.declare(v), call))
	}
	return lines(list)
}

func (g *generator) exit() *node {
	if g.fn.result == nil {
		return spell("return;")
	}
	return spell("return $;", g.storable(*g.fn.result))
}

func (g *generator) jump() *node {
	switch {
	case len(g.jumps) > 0 && !g.oneIn(4):
		return spell(pick(g, g.jumps...))
	case g.fn.isEntry: // the hash would miss what it has computed
		return nil
	}
	return g.exit()
}

// block lets its statements make more jumps than those around it.
func (g *generator) block(nesting int, jumps ...string) (n *node) {
	outer, depth := g.jumps, g.depth
	g.jumps = slices.Concat(outer, jumps)
	g.within(func() {
		list := g.statements(1+g.IntN(2), nesting)
		if len(g.scope().variables) > 0 && !g.fn.pure {
			list = append(list, g.observeVariable(pick(g, g.scope().variables...)))
		}
		if jump := g.jump(); jump != nil && g.oneIn(5) {
			list = append(list, removable(jump))
		}
		n = spell("{\n$}", lines(list))
	})
	g.jumps, g.depth = outer, depth
	return n
}

func (g *generator) branch(nesting int) *node {
	if g.oneIn(8) {
		return g.block(nesting)
	}
	n := spell(pick(g, "if ($) $", "if ($) $", "[branch] if ($) $"), g.condition(), g.block(nesting))
	switch g.IntN(5) {
	case 0, 1:
		n = spell("if ($) $ else $", n.parts[0], n.parts[1], g.block(nesting))
	case 2:
		n = spell("if ($) $ else $", n.parts[0], n.parts[1], g.branch(0))
	}
	n.standIns = slices.Clone(n.parts[1:])
	return n
}

func (g *generator) choice(nesting int) *node {
	k := pick(g, signed, signed, unsigned)
	labels := []string{"case 0:", "case 1:", "case 2:", "case 1 + 2:", "default:"}
	if k == signed {
		labels = append(labels, "case -1:")
	}
	value := spell("$ % 4", g.value(scalar(k)))
	var cases []*node
	order := g.Perm(len(labels))[:1+g.IntN(4)]
	for i, label := range order {
		if i < len(order)-1 && g.oneIn(3) {
			cases = append(cases, removable(spell(labels[label])))
		} else if jump := g.jump(); jump != nil && g.oneIn(4) {
			cases = append(cases, removable(spell("$ $ $", labels[label], g.block(nesting, "break;"), jump)))
		} else {
			cases = append(cases, removable(spell("$ $ break;", labels[label], g.block(nesting, "break;"))))
		}
	}
	return spell("switch ($) {\n$}", value, lines(cases))
}

// observe adds a scalar or a vector to the hash.
func (g *generator) observe(e expr) *node {
	n := e.node
	if e.typ.kind == float {
		n = spell("$ * $", e, 1<<e.fraction)
	}
	if e.typ.cols > 1 {
		n = spell("dot(($)($), int4(1, 3, 9, 27))", e.typ.with(signed), n)
	}
	return spell("see($);", n)
}

// observeVariable leaves some of a large variable unread, so that there is something for passes to remove.
func (g *generator) observeVariable(v *variable) *node {
	var list []*node
	var walk func(path *node, t typ)
	walk = func(path *node, t typ) {
		if t.isVector() {
			list = append(list, removable(g.observe(expr{path, t, stored(t)})))
		}
		for i, part := range t.parts() {
			switch {
			case g.oneIn(4):
			case t.isMatrix() || t.length > 0:
				walk(spell("$[$]", path, i), part)
			default:
				walk(spell("$.$", path, t.fields[i].name), part)
			}
		}
	}
	walk(spell(v.name), v.typ)
	return removable(lines(list))
}

func (g *generator) observeAll() (list []*node) {
	for _, v := range g.visible() {
		if !(v.global && v.readOnly) && !g.oneIn(6) {
			list = append(list, g.observeVariable(v))
		}
	}
	return list
}
