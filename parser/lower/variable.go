package lower

import (
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// declared returns a variable's type, and its first value or nil.
func (l *lowerer) declared(spec *hlsl.Type, d *hlsl.Declarator) (*ir.Type, *ir.Expr) {
	t := l.typ(spec)
	if t == ir.Void || spec.Modifiers&(hlsl.In|hlsl.Out) != 0 {
		panic(l.errorf(diag.BadDeclaration, d.Pos, "variable %s cannot be void, in or out", diag.Quote(d.Name)))
	}
	unsized := len(d.Dims) > 0 && d.Dims[0] == nil && d.Value != nil && d.Value.Kind == hlsl.List
	if unsized {
		t = l.sized(t, d.Dims[1:], d.Pos)
	} else {
		t = l.sized(t, d.Dims, d.Pos)
	}
	switch l.spendOn(t, d.Pos); {
	case d.Value == nil:
		return t, nil
	case d.Value.Kind != hlsl.List:
		return t, l.convert(l.value(d.Value), t)
	}
	pieces := l.values(flatList(d.Value))
	if unsized {
		t = l.array(t, totalSize(pieces)/t.Size(), d.Pos)
	}
	return t, l.construct(t, pieces, d.Value.Pos)
}

// flatList drops the inner braces of a list, which mean nothing in HLSL.
func flatList(e *hlsl.Expr) (items []*hlsl.Expr) {
	if e.Kind != hlsl.List {
		return []*hlsl.Expr{e}
	}
	for _, item := range e.Args {
		items = append(items, flatList(item)...)
	}
	return items
}

func (l *lowerer) localVariables(decl *hlsl.Variables) {
	if len(decl.Names) == 0 {
		l.typ(decl.Type)
	}
	for _, d := range decl.Names {
		var s *symbol
		if !l.attempt(func() { s = l.local(decl, d) }) && len(d.Dims) == 0 {
			// A wrong initial value need not make every use of the variable an error too.
			diag.Catch(func() { s = &symbol{v: &ir.Var{Name: d.Name, Type: l.typ(decl.Type)}} })
		}
		if s == nil {
			s = new(symbol)
		}
		l.declare(d.Name, d.Pos, s)
	}
}

func (l *lowerer) local(decl *hlsl.Variables, d *hlsl.Declarator) *symbol {
	modifiers := decl.Type.Modifiers
	readOnly := modifiers&hlsl.Const != 0
	switch {
	case modifiers&hlsl.Typedef != 0:
		return l.typedef(decl.Type, d)
	case d.Value != nil && isResourceType(decl.Type.Name) && l.resourceOf(d.Value) != nil:
		return &symbol{resource: l.resourceOf(d.Value)}
	case readOnly && d.Value == nil && modifiers&hlsl.Static == 0:
		panic(l.errorf(diag.BadDeclaration, d.Pos, "constant %s needs a value", diag.Quote(d.Name)))
	case modifiers&hlsl.Static != 0 && !readOnly:
		return l.static(decl, d)
	}
	t, value := l.declared(decl.Type, d)
	v := &ir.Var{Name: d.Name, Type: t, Pos: d.Pos, ReadOnly: readOnly}
	if readOnly && value != nil {
		if known := l.withConstants(value); interp.IsConstant(known) {
			if l.constants == nil {
				l.constants = map[*ir.Var]*ir.Expr{}
			}
			if l.constants[v] = known; known != value { // written out, each constant could be twice the size of the last
				l.constants[v] = ir.Read(&ir.Var{Name: v.Name, Type: t, Class: ir.Constant, Folds: true, Value: known, Pos: v.Pos})
			}
		}
	}
	l.define(v, value)
	return &symbol{v: v, readOnly: readOnly}
}

// define declares v. If its value is the result of the call just made, that call declares it.
func (l *lowerer) define(v *ir.Var, value *ir.Expr) {
	if call, ok := l.out.Last().(*ir.Invoke); ok && value != nil && value.Op == ir.Load && value.Var() == call.Result && call.Result.Pos == 0 {
		call.Result = v
		return
	}
	l.out.Add(&ir.Declare{At: ir.At{Pos: v.Pos}, Var: v, Value: value})
}

// withConstants puts the value of each known local constant in its place.
func (l *lowerer) withConstants(e *ir.Expr) *ir.Expr {
	if l.constants == nil {
		return e
	}
	return e.Map(func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Load && l.constants[e.Var()] != nil {
			return l.constants[e.Var()]
		}
		return e
	})
}

func (l *lowerer) fold(e *ir.Expr) (bits []uint32, ok bool) {
	return interp.Fold(l.withConstants(e), Support)
}

// integer evaluates an array's size or a case's label.
func (l *lowerer) integer(source *hlsl.Expr) int {
	bits, ok := l.fold(l.convert(l.value(source), ir.IntType))
	if !ok {
		panic(l.errorf(diag.NotConstant, source.Pos, "this must be a constant").WithHint("outside a function, a constant is declared static const"))
	}
	return int(int32(bits[0]))
}

func (l *lowerer) global(decl *hlsl.Variables, d *hlsl.Declarator) *symbol {
	modifiers := decl.Type.Modifiers
	switch {
	case modifiers&hlsl.Static != 0 && modifiers&(hlsl.Uniform|hlsl.Extern) != 0:
		panic(l.errorf(diag.BadDeclaration, d.Pos, "%s cannot be both static and uniform", diag.Quote(d.Name)))
	case modifiers&hlsl.GroupShared != 0:
		panic(l.errorf(diag.UnsupportedResource, d.Pos, "groupshared memory belongs to compute shaders, which are not supported"))
	case modifiers&hlsl.Static != 0 && !isResourceType(decl.Type.Name):
		return l.static(decl, d)
	case l.uniforms[d.Name] == nil:
		l.uniforms[d.Name] = l.uniform(decl, d)
	}
	return l.uniforms[d.Name]
}

func (l *lowerer) static(decl *hlsl.Variables, d *hlsl.Declarator) *symbol {
	v := &ir.Var{Name: d.Name, Class: ir.Static, Pos: d.Pos}
	v.Doc, v.Remark = commentsOf(decl, d)
	s := &symbol{v: v, readOnly: decl.Type.Modifiers&hlsl.Const != 0}
	var value *ir.Expr
	init := l.collect(func() { v.Type, value = l.declared(decl.Type, d) })
	if value == nil {
		value = ir.Zero(v.Type)
	}
	value = l.withConstants(value)
	if value.Contains(func(e *ir.Expr) bool {
		return e.Op == ir.Load && l.locals[e.Var().Name] != nil && !e.Var().Class.IsGlobal()
	}) {
		panic(l.errorf(diag.NotConstant, d.Pos, "static %s is set before the function runs, so it cannot start from a local variable", diag.Quote(d.Name)))
	}
	mayChange := value.Contains(func(e *ir.Expr) bool { return e.Op == ir.Call || e.Op == ir.Load && e.Var().Class == ir.Static })
	if s.readOnly && len(init) == 0 && !mayChange {
		v.Class, v.Value, v.Folds = ir.Constant, value, interp.IsConstant(value)
		return s
	}
	if d.Value != nil {
		init.Add(&ir.Assign{At: ir.At{Pos: d.Pos}, Target: ir.Read(v), Value: value})
	}
	l.statics[v] = static{l.order, init}
	return s
}

func (l *lowerer) uniform(decl *hlsl.Variables, d *hlsl.Declarator) *symbol {
	if isResourceType(decl.Type.Name) {
		r := l.newResource(decl.Type, d)
		doc, remark := commentsOf(decl, d)
		r.texture.Doc, r.texture.Remark = strings.Join(doc, "\n"), remark
		return &symbol{resource: r}
	}
	t, value := l.declared(decl.Type, d)
	source := ir.Source{Name: d.Name}
	if value != nil && l.Standalone {
		source.Default = l.numbers(value)
	} else if value != nil && len(l.errors) < maxWarnings {
		l.report(l.errorf(diag.IgnoredInitializer, d.Pos, "%s is a uniform, and Unity ignores its initial value", diag.Quote(d.Name)).
			WithHint("declare it static const, or make it a property"))
	}
	whole := splitUniform(d.Name, t, source, d.Pos)
	v := &ir.Var{Name: d.Name, Type: t, Class: ir.Constant, Value: whole, Pos: d.Pos, Source: source}
	if whole.Op == ir.Load {
		v = whole.Var()
	}
	v.Doc, v.Remark = commentsOf(decl, d)
	return &symbol{v: v, readOnly: decl.Type.Modifiers&hlsl.Const != 0}
}

// numbers evaluates a uniform's initial value.
func (l *lowerer) numbers(value *ir.Expr) (numbers []float64) {
	for _, e := range scalars(value) {
		bits, ok := l.fold(e)
		if !ok {
			panic(l.errorf(diag.NotConstant, value.Pos, "a uniform's initial value must be a constant"))
		}
		numbers = append(numbers, e.Type.Scalar.Decode(bits[0]))
	}
	return numbers
}

// splitUniform builds a value of any type from uniforms of the types that every target can bind.
func splitUniform(name string, t *ir.Type, source ir.Source, pos diag.Pos) *ir.Expr {
	bindable := func(t *ir.Type) bool { return t.Width() > 0 || t.IsSquare() }
	if bindable(t) || t.Kind == ir.ArrayKind && bindable(t.Elem) {
		source.Type = t
		return ir.Read(&ir.Var{Name: name, Type: t, Class: ir.Uniform, Source: source, Pos: pos})
	}
	parts := make([]*ir.Expr, t.Parts())
	for i := range parts {
		suffix := strconv.Itoa(i)
		if t.Kind == ir.StructKind {
			suffix = t.Fields[i].Name
		}
		parts[i] = splitUniform(name+"_"+suffix, t.Part(i), source, pos)
		source.Offset += t.Part(i).Size()
	}
	return ir.New(ir.Construct, t, parts...)
}

// writable returns the variable that takes writes to v. Unity lets a shader write to a uniform: it changes a copy.
func (m *module) writable(v *ir.Var) *ir.Var {
	if v.Class != ir.Uniform && v.Class != ir.Constant {
		return v
	}
	if m.copies[v] == nil {
		c := &ir.Var{Name: v.Name + "_copy", Type: v.Type, Class: ir.Static, Pos: v.Pos}
		m.copies[v], m.statics[c] = c, static{-1, ir.Block{&ir.Assign{Target: ir.Read(c), Value: ir.Read(v)}}}
	}
	return m.copies[v]
}
