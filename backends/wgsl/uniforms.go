package wgsl

import (
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
)

// field returns a field's or a uniform's name within its struct.
func (f *file) field(v *ir.Var) string { return strings.TrimPrefix(f.Field(v), "uniforms.") }

func (f *file) structure(name string, doc []string, fields []*ir.Var) {
	f.Gap()
	f.Comments(doc)
	f.Write("struct ", name, " ")
	f.Braces(func() {
		for _, v := range fields {
			f.Documented(v, func() { f.Line(f.attributes[v], f.field(v), ": ", f.Type(v.Type), ",") })
		}
	})
	f.Line()
}

func (f *file) uniforms(vars []*ir.Var) {
	if len(vars) > 0 {
		name := f.Declare(new(int), "Uniforms")
		f.structure(name, nil, vars)
		f.Gap()
		f.Line("@group(0) @binding(0) var<uniform> uniforms: ", name, ";")
	} else {
		f.Gap()
	}
	offset := 0
	for _, v := range vars {
		size, align := measure(v.Type)
		layout := &backends.Layout{Offset: roundUp(offset, align)}
		t := v.Type
		if t.Kind == ir.ArrayKind {
			layout.ElementStride, t = size/t.Len, t.Elem
		}
		u := f.manifest.AddUniform(f.field(v), v, f.shader)
		if u.Layout = layout; u.Rows > 1 {
			size, _ := measure(t)
			layout.RowStride = size / u.Rows
		}
		offset = layout.Offset + size
	}
	f.manifest.UniformBytes = roundUp(offset, 16)
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// measure returns a type's size and alignment in bytes.
func measure(t *ir.Type) (size, align int) {
	if t.Width() > 0 {
		return 4 * t.Cols, [...]int{1: 4, 2: 8, 3: 16, 4: 16}[t.Cols]
	}
	size, align = measure(t.Part(0))
	return t.Parts() * roundUp(size, align), align
}
