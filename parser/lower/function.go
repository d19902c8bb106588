package lower

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// function is one overload. It is lowered once for each set of textures that it is given, so the IR passes none around.
type function struct {
	decl             *hlsl.Function
	order, bodyOrder int // where it is first declared, and where it is defined
	params           []param
	result           *ir.Type // nil until the signature is checked
	broken           bool
	instances        []instance
	lowering         bool
}

type param struct {
	*hlsl.Param
	typ      *ir.Type // nil for a texture or a sampler
	class    ir.Class
	fallback *hlsl.Expr
}

func (p param) isResource() bool { return p.typ == nil }

type instance struct {
	resources []*resource
	fn        *ir.Func
}

func (m *module) signature(f *function) *function {
	if f.result != nil {
		return f
	}
	l := m.newLowerer(new(ir.Func), f.order)
	params := make([]param, 0, len(f.decl.Params))
	for i, decl := range f.decl.Params {
		p := param{Param: decl, class: ir.Param, fallback: decl.Value}
		if !isResourceType(decl.Type.Name) {
			p.typ = l.sized(l.typ(decl.Type), decl.Dims, decl.Pos)
		}
		switch decl.Type.Modifiers & (hlsl.In | hlsl.Out) {
		case hlsl.Out:
			p.class = ir.OutParam
		case hlsl.In | hlsl.Out:
			p.class = ir.InOutParam
		}
		if p.class.IsOut() && (decl.Value != nil || decl.Type.Modifiers&hlsl.Uniform != 0) {
			panic(m.errorf(diag.BadDeclaration, decl.Pos, "an out parameter cannot be uniform or have a default value"))
		}
		if i > 0 && params[i-1].fallback != nil && decl.Value == nil {
			panic(m.errorf(diag.BadDeclaration, decl.Pos, "%s needs a default value, since the parameter before it has one", diag.Quote(decl.Name)))
		}
		params = append(params, p)
	}
	f.params, f.result = params, l.typ(f.decl.Result)
	return f
}

// overloads returns the functions of that name, each prototype joined to its definition.
func (m *module) overloads(name string) []*function {
	all := m.functions[name]
	if len(all) == 0 || all[len(all)-1].result != nil || all[len(all)-1].broken {
		return all
	}
	if len(all) > maxOverloads {
		panic(m.errorf(diag.Limit, all[maxOverloads].decl.Pos, "%s is declared more than %d times", diag.Quote(name), maxOverloads))
	}
	var merged []*function
	var problem *diag.Diagnostic
	for _, f := range all {
		if d := diag.Catch(func() { m.signature(f) }); d != nil {
			if problem = d; m.Files.Authored(f.decl.Pos) && d != reported { // a header's other overloads may still serve
				m.report(d)
			}
			continue
		}
		if i := slices.IndexFunc(merged, f.sameParams); i >= 0 {
			m.merge(merged[i], f)
		} else {
			merged = append(merged, f)
		}
	}
	if merged == nil {
		all[len(all)-1].broken = true
		m.functions[name] = all[len(all)-1:]
		panic(problem)
	}
	m.functions[name] = merged
	return merged
}

func (f *function) sameParams(g *function) bool {
	return slices.EqualFunc(f.params, g.params, func(a, b param) bool {
		if a.isResource() || b.isResource() {
			return a.Type.Name == b.Type.Name
		}
		return a.typ == b.typ || a.typ.Kind == ir.ArrayKind && a.typ.String() == b.typ.String()
	})
}

// merge folds a later declaration into the first. The author's definition wins over one in Unity's headers.
func (m *module) merge(first, later *function) {
	bothDefined := first.decl.HasBody() && later.decl.HasBody()
	switch {
	case !later.decl.HasBody() || bothDefined && !m.Files.Authored(later.decl.Pos):
		return
	case bothDefined && m.Files.Authored(first.decl.Pos):
		m.report(m.redeclared(later.decl.Name, later.decl.Pos, first.decl.Pos))
	}
	for i, p := range first.params {
		if later.params[i].fallback == nil {
			later.params[i].fallback = p.fallback
		}
	}
	later.order = first.order
	*first = *later
}

func (f *function) String() string {
	params := make([]string, len(f.params))
	for i, p := range f.params {
		if params[i] = p.Type.Name; !p.isResource() {
			params[i] = p.typ.String()
		}
		if p.class.IsOut() {
			params[i] = "out " + params[i]
		}
	}
	return f.decl.Name + "(" + strings.Join(params, ", ") + ")"
}

// instance lowers f for the given textures and samplers, which line up with its parameters.
func (m *module) instance(f *function, resources []*resource, pos diag.Pos) *ir.Func {
	switch {
	case f.lowering:
		panic(m.errorf(diag.BadCall, pos, "%s calls itself, which HLSL does not allow", diag.Quote(f.decl.Name)))
	case !f.decl.HasBody():
		panic(m.errorf(diag.Undeclared, pos, "%s is declared but never defined", f))
	case !slices.ContainsFunc(f.params, param.isResource):
		resources = nil
	}
	for _, known := range f.instances {
		if slices.Equal(known.resources, resources) {
			return known.fn
		}
	}
	if len(f.instances) == maxOverloads {
		panic(m.errorf(diag.Limit, pos, "%s is given more than %d different sets of textures", diag.Quote(f.decl.Name), maxOverloads))
	}
	fn := &ir.Func{Name: f.decl.Name, Result: f.result, Pos: f.decl.Pos, Doc: f.decl.Doc}
	if fn.Pos != 0 {
		fn.Order = f.bodyOrder + 1
	}
	f.instances, f.lowering = append(f.instances, instance{resources, fn}), true
	defer func() { f.lowering = false }()
	l := m.newLowerer(fn, f.bodyOrder)
	l.level++
	for i, p := range f.params {
		if p.isResource() {
			l.declare(p.Name, p.Pos, &symbol{resource: resources[i]})
			continue
		}
		v := &ir.Var{Name: p.Name, Type: p.typ, Class: p.class, Pos: p.Pos}
		m.spendOn(p.typ, p.Pos)
		m.interpolation(v, p.Type, p.Semantic)
		fn.Params, fn.Effects = append(fn.Params, v), fn.Effects || p.class.IsOut()
		l.declare(p.Name, p.Pos, &symbol{v: v, readOnly: p.Type.Modifiers&hlsl.Const != 0})
	}
	m.nested(pos, func() { l.body(f.decl) })
	m.inlinedSizes[fn] = l.inlined
	return fn
}

func (l *lowerer) body(decl *hlsl.Function) {
	var errors diag.List
	body := l.scoped(func() { errors = l.unit.Body(decl, l.statements) })
	l.report(errors...)
	if len(errors) > 0 {
		return
	}
	l.fn.Body = l.hoistCounters(body)
	if l.fn.Result == ir.Void || l.fn.Body.Jumps() {
		return
	}
	if !l.returns {
		panic(l.errorf(diag.ControlFlow, decl.Pos, "%s must return %s", diag.Quote(decl.Name), l.fn.Result))
	}
	l.fn.Body.Add(&ir.Return{Value: ir.Zero(l.fn.Result)})
}
