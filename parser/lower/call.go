package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// arguments are a call's lowered arguments. For each, one of the value and the resource is set.
type arguments struct {
	*hlsl.Expr
	values    []*ir.Expr
	resources []*resource
}

func (a arguments) String() string {
	types := make([]string, len(a.values))
	for i, v := range a.values {
		if types[i] = "a texture or sampler"; v != nil {
			types[i] = v.Type.String()
		}
	}
	return "(" + strings.Join(types, ", ") + ")"
}

// arguments lowers a call's arguments. Those for which isPlace is true are written to.
func (l *lowerer) arguments(e *hlsl.Expr, isPlace func(i int) bool) arguments {
	a := arguments{Expr: e, resources: make([]*resource, len(e.Args))}
	a.values = l.inOrder(len(e.Args), func(i int) *ir.Expr {
		if a.resources[i] = l.resourceOf(e.Args[i]); a.resources[i] != nil {
			return nil
		}
		if isPlace != nil && isPlace(i) {
			return l.outArgument(e.Args[i])
		}
		return l.value(e.Args[i])
	}, isPlace)
	return a
}

func (l *lowerer) call(e *hlsl.Expr) *ir.Expr {
	var candidates []*function
	for _, f := range l.overloads(e.Text) {
		if f.broken {
			panic(reported)
		}
		if f.order <= l.order {
			candidates = append(candidates, f)
		}
	}
	builtin, isBuiltin := builtins()[e.Text]
	if candidates == nil && !isBuiltin {
		t := l.namedType(e.Text)
		if t == nil {
			panic(l.undeclared("function", e.Text, e.Pos, maps.Keys(l.functions), maps.Keys(builtins()), maps.Keys(l.types)))
		}
		return l.construct(t, l.values(e.Args), e.Pos)
	}
	isBuiltin = isBuiltin && (candidates == nil || builtin.takes(len(e.Args)))
	// An argument is a place if every overload that could be meant writes to it.
	args := l.arguments(e, func(i int) bool {
		if isBuiltin {
			return builtin.writes>>i&1 != 0
		}
		writes := false
		for _, f := range candidates {
			if f.takes(len(e.Args)) {
				if writes = f.params[i].class.IsOut(); !writes {
					break
				}
			}
		}
		return writes
	})
	best, tie := bestOverload(candidates, args)
	switch {
	case isBuiltin && (best == nil || best.lowering):
		return l.builtin(builtin, args)
	case best == nil:
		d := l.errorf(diag.BadCall, e.Pos, "%s cannot be called with %s", diag.Quote(e.Text), args)
		for _, f := range candidates[:min(len(candidates), 4)] {
			d.WithNote(l.authoredLocation(f.decl.Pos), "it is declared as "+f.String())
		}
		panic(d)
	case tie != nil:
		panic(l.errorf(diag.BadCall, e.Pos, "this call could mean %s or %s", best, tie).WithHint("cast the arguments"))
	}
	return l.callFunction(best, args)
}

func (l *lowerer) authoredLocation(pos diag.Pos) diag.Location {
	if !l.Files.Authored(pos) {
		return diag.Location{}
	}
	return l.Files.Locate(pos)
}

func (f *function) takes(n int) bool {
	return n == len(f.params) || n < len(f.params) && f.params[n].fallback != nil
}

// bestOverload returns the function whose conversions cost least, and another that ties with it and means something else.
func bestOverload(candidates []*function, args arguments) (best, tie *function) {
	lowest := impossible
	for _, f := range candidates {
		switch cost := f.cost(args); {
		case cost < lowest:
			best, lowest, tie = f, cost, nil
		case cost == lowest && best != nil && !sameButForPrecision(f, best):
			tie = f
		}
	}
	return best, tie
}

func sameButForPrecision(f, g *function) bool {
	alike := func(a, b param) bool { return a.isResource() || ir.Same(a.typ, b.typ) && a.typ.Kind == b.typ.Kind }
	return slices.EqualFunc(f.params, g.params, alike)
}

func (f *function) cost(args arguments) (total int) {
	if !f.takes(len(args.values)) {
		return impossible
	}
	for i, value := range args.values {
		switch p := f.params[i]; {
		case p.isResource() != (value == nil) || p.isResource() && !args.resources[i].suits(p.Type.Name):
			return impossible
		case p.class.IsOut() && value.Type.Size() > p.typ.Size():
			return impossible
		case p.class == ir.OutParam:
			total += conversionCost(p.typ, value.Type)
		case !p.isResource():
			total += conversionCost(value.Type, p.typ)
		}
	}
	return min(total, impossible)
}

func (l *lowerer) callFunction(f *function, args arguments) *ir.Expr {
	resources := append(args.resources, make([]*resource, len(f.params)-len(args.resources))...)
	fn := l.instance(f, resources, args.Pos)
	l.inline(fn, args.Pos)
	var values []*ir.Expr
	var copyBack []func()
	for i, p := range f.params {
		switch {
		case p.isResource():
		case i >= len(args.values):
			values = append(values, l.defaultValue(f, p))
		case !p.class.IsOut():
			values = append(values, l.convert(args.values[i], p.typ))
		default:
			target := args.values[i]
			if args.Args[i].Kind == hlsl.Name || !target.IsPath() || target.Root().Class.IsGlobal() {
				target = l.placeAgain(args.Args[i], target)
			}
			passed := func(e *ir.Expr) bool { return e.Op == ir.Load && e.Var() == target.Root() }
			if target.Op == ir.Load && !target.Var().Class.IsGlobal() && ir.Same(target.Type, p.typ) && !slices.ContainsFunc(values, passed) && copyBack == nil {
				values = append(values, target)
				continue
			}
			temp := &ir.Declare{At: ir.At{Pos: args.Pos}, Var: &ir.Var{Name: copyName(target, p.Name), Type: p.typ}}
			if p.class == ir.InOutParam {
				temp.Value = l.convert(target, p.typ)
			}
			l.out.Add(temp)
			target = l.fixIndices(target, ir.Block{&ir.Invoke{Call: ir.CallTo(fn, l.outPlaces(f, args)...)}})
			values = append(values, ir.Read(temp.Var))
			copyBack = append(copyBack, func() { l.store(target, ir.Read(temp.Var), args.Pos) })
		}
	}
	result := l.invoke(fn, values, args.Pos)
	for _, store := range copyBack {
		store()
	}
	return result
}

// copyName names the copy of an out argument: p_xz for p.xz, and otherwise after the parameter.
func copyName(target *ir.Expr, param string) string {
	if target.IsPath() && target.Op != ir.Load && !target.Contains(func(e *ir.Expr) bool { return e.Op == ir.Index }) {
		return strings.ReplaceAll(target.String(), ".", "_")
	}
	return param
}

// outArgument is place, except that a cast may change the kind of number on the way back.
func (l *lowerer) outArgument(e *hlsl.Expr) *ir.Expr {
	if e.Kind != hlsl.Cast || e.Args[0].Kind == hlsl.Cast {
		return l.place(e)
	}
	t := l.typ(e.Type)
	if t.Width() == 0 {
		return l.place(e)
	}
	inner := l.place(e.Args[0])
	if inner.Type.Width() < t.Cols {
		panic(l.errorf(diag.NotAssignable, e.Pos, "%s cannot be written through a cast to %s", inner.Type, t))
	}
	if inner = ir.Slice(inner, 0, t.Cols); ir.Same(inner.Type, t) {
		return inner
	}
	return ir.New(ir.Convert, t, inner)
}

// placeAgain checks an out argument that was lowered as a value, because some other overload only reads it.
func (l *lowerer) placeAgain(e *hlsl.Expr, lowered *ir.Expr) *ir.Expr {
	var target *ir.Expr
	if effects := l.collect(func() { target = l.outArgument(e) }); len(effects) > 0 {
		return lowered // its effects have happened once already
	}
	return target
}

// outPlaces lines the written arguments up with the parameters of f's instances, with zeros for the rest.
func (l *lowerer) outPlaces(f *function, args arguments) (places []*ir.Expr) {
	for i, p := range f.params {
		if p.class.IsOut() && args.values[i].IsPath() {
			places = append(places, args.values[i])
		} else if !p.isResource() {
			places = append(places, ir.Read(&ir.Var{Type: p.typ}))
		}
	}
	return places
}

func (l *lowerer) defaultValue(f *function, p param) *ir.Expr {
	outside := l.newLowerer(l.fn, f.bodyOrder)
	outside.out = l.out
	_, value := outside.declared(&hlsl.Type{Pos: p.Pos, Name: p.Type.Name, Elem: p.Type.Elem, Sizes: p.Type.Sizes},
		&hlsl.Declarator{Pos: p.Pos, Name: p.Name, Dims: p.Dims, Value: p.fallback})
	l.inlined += outside.inlined
	return value
}

// invoke calls fn, as a statement if it has effects.
func (l *lowerer) invoke(fn *ir.Func, args []*ir.Expr, pos diag.Pos) *ir.Expr {
	call := ir.CallTo(fn, args...)
	call.Pos = pos
	if !fn.Effects {
		if fn.Result == ir.Void {
			return nothing
		}
		return call
	}
	l.fn.Effects = l.fn.Effects || l.reachesOutside(fn)
	s := &ir.Invoke{At: ir.At{Pos: pos}, Call: call}
	l.out.Add(s)
	if fn.Result == ir.Void {
		return nothing
	}
	s.Result = &ir.Var{Name: "result", Type: fn.Result}
	return ir.Read(s.Result).At(pos)
}

// reachesOutside reports whether fn has effects beyond its own out parameters.
func (m *module) reachesOutside(fn *ir.Func) bool {
	reaches, known := m.outside[fn]
	if !known {
		fn.Body.Walk(func(s ir.Stmt) {
			switch s := s.(type) {
			case *ir.Discard:
				reaches = true
			case *ir.Assign:
				reaches = reaches || s.Target.Root().Class.IsGlobal()
			case *ir.Invoke:
				reaches = reaches || m.reachesOutside(s.Call.Func())
			}
		})
		m.outside[fn] = reaches
	}
	return reaches
}
