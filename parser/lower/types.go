package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// namedType returns the type of that name, or nil.
func (l *lowerer) namedType(name string) *ir.Type {
	if t := hlsl.NumericType(name); t != nil {
		return t
	}
	if s := l.locals[name]; s != nil && s.typ != nil {
		return s.typ
	}
	if g := l.types[name]; g != nil && g.order <= l.order {
		return l.resolve(g).typ
	}
	return hlsl.LegacyType(name)
}

func (l *lowerer) typ(spec *hlsl.Type) (t *ir.Type) {
	switch {
	case spec.Struct != nil:
		t = l.structType(spec)
	case spec.Name == "void":
		t = ir.Void
	case spec.Elem != nil && (spec.Name == "vector" || spec.Name == "matrix"):
		t = l.genericType(spec)
	case spec.Elem == nil:
		t = l.namedType(spec.Name)
	}
	switch {
	case t == nil && isResourceType(spec.Name):
		panic(l.errorf(diag.UnsupportedResource, spec.Pos, "a %s can only be a global, a parameter or a local alias here", spec.Name))
	case t == nil:
		builtin := slices.Values(strings.Fields("float float2 float3 float4 float2x2 float3x3 float4x4 half half2 half3 half4 int uint bool sampler2D"))
		panic(l.undeclared("type", spec.Name, spec.Pos, maps.Keys(l.types), builtin))
	case spec.Tagged && t.Kind != ir.StructKind:
		panic(l.errorf(diag.BadDeclaration, spec.Pos, "%s is not a struct", diag.Quote(spec.Name)))
	case spec.Modifiers&(hlsl.RowMajor|hlsl.ColumnMajor) != 0 && t.Kind != ir.MatrixKind && t.Kind != ir.ArrayKind:
		panic(l.errorf(diag.BadDeclaration, spec.Pos, "only a matrix can be row_major or column_major"))
	}
	return l.sized(t, spec.Dims, spec.Pos)
}

func (l *lowerer) genericType(spec *hlsl.Type) *ir.Type {
	elem, sizes := l.typ(spec.Elem), []int{}
	for _, e := range spec.Sizes {
		sizes = append(sizes, l.integer(e))
	}
	inRange := !slices.ContainsFunc(sizes, func(n int) bool { return n < 1 || n > 4 })
	switch {
	case elem.Kind != ir.ScalarKind || !inRange:
	case spec.Name == "vector" && len(sizes) == 1:
		return ir.Numeric(ir.VectorKind, elem.Scalar, 1, sizes[0])
	case spec.Name == "matrix" && len(sizes) == 2:
		return ir.Mat(elem.Scalar, sizes[0], sizes[1])
	}
	panic(l.errorf(diag.BadDeclaration, spec.Pos, "a %s needs a scalar type and sizes from 1 to 4", spec.Name))
}

// sized applies array sizes to a type.
func (l *lowerer) sized(t *ir.Type, dims []*hlsl.Expr, pos diag.Pos) *ir.Type {
	for _, dim := range slices.Backward(dims) {
		if dim == nil {
			panic(l.errorf(diag.BadDeclaration, pos, "this array needs a size"))
		}
		t = l.array(t, l.integer(dim), pos)
	}
	return t
}

func (l *lowerer) array(elem *ir.Type, n int, pos diag.Pos) *ir.Type {
	switch {
	case n < 1 || elem.Size() == 0:
		panic(l.errorf(diag.BadDeclaration, pos, "an array needs at least one element, of a type that is not empty"))
	case n*elem.Size() > maxValueSize:
		panic(l.errorf(diag.Limit, pos, "this array holds more than %d numbers", maxValueSize))
	}
	t := ir.Array(elem, n)
	l.nest(t, elem, pos)
	return t
}

func (l *lowerer) structType(spec *hlsl.Type) *ir.Type {
	if t := l.structs[spec.Struct]; t != nil {
		return t
	}
	t := &ir.Type{Kind: ir.StructKind, Name: spec.Name, Doc: spec.Struct.Doc}
	if t.Name == "" {
		t.Name = "Anonymous"
	}
	size := 0
	for _, decl := range spec.Struct.Fields {
		base := l.typ(decl.Type)
		for _, d := range decl.Names {
			if i := fieldIndex(t, d.Name); i >= 0 {
				panic(l.redeclared(d.Name, d.Pos, t.Fields[i].Pos))
			}
			field := &ir.Var{Name: d.Name, Type: l.sized(base, d.Dims, d.Pos), Pos: d.Pos}
			field.Doc, field.Remark = commentsOf(decl, d)
			l.interpolation(field, decl.Type, d.Semantic)
			l.nest(t, field.Type, d.Pos)
			if t.Fields, size = append(t.Fields, field), size+field.Type.Size(); size > maxValueSize || len(t.Fields) > maxFields {
				panic(l.errorf(diag.Limit, spec.Pos, "this struct holds more than %d numbers, or %d fields", maxValueSize, maxFields))
			}
		}
	}
	l.spend(size, spec.Pos)
	if len(t.Fields) == 0 { // no target has empty structs
		t.Fields = []*ir.Var{{Name: "unused", Type: ir.FloatType, Semantic: unusedSemantic}}
	}
	if l.structs[spec.Struct] = t; spec.Name != "" && l.level > 0 {
		l.declare(spec.Name, spec.Pos, &symbol{typ: t})
	}
	return t
}

// interpolation records how a field or a parameter passes between stages.
func (m *module) interpolation(v *ir.Var, spec *hlsl.Type, semantic string) {
	v.Semantic, v.Flat = semantic, spec.Modifiers&hlsl.NoInterpolation != 0
	if spec.Modifiers&hlsl.NoPerspective != 0 {
		m.screenWise[v] = true
	}
}

func fieldIndex(t *ir.Type, name string) int {
	return slices.IndexFunc(t.Fields, func(f *ir.Var) bool { return f.Name == name })
}

func (l *lowerer) typedef(spec *hlsl.Type, d *hlsl.Declarator) *symbol {
	if hlsl.NumericType(d.Name) != nil {
		panic(l.errorf(diag.Redeclared, d.Pos, "%s is a built-in type", diag.Quote(d.Name)))
	}
	t := l.sized(l.typ(spec), d.Dims, d.Pos)
	if spec.Struct != nil && spec.Name == "" && t.Kind == ir.StructKind {
		t.Name = d.Name
	}
	return &symbol{typ: t}
}
