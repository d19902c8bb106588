package wgsl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/printer"
	"github.com/shaderport/shaderport/ir"
)

// field returns the last part of a variable's name.
func (f *file) field(v *ir.Var) string { return f.Name(v)[strings.IndexByte(f.Name(v), '.')+1:] }

func (f *file) structure(name string, fields []*ir.Var, attributes func(*ir.Var) string) {
	f.Gap()
	f.Write("struct ", name, " ")
	f.Braces(func() {
		for _, v := range fields {
			f.Documented(v, func() { f.Line(attributes(v), f.field(v), ": ", f.Type(v.Type), ",") })
		}
	})
	f.Line()
}

func (f *file) uniforms(vars []*ir.Var) {
	if len(vars) > 0 {
		name := f.Declare(new(int), "Uniforms")
		f.structure(name, vars, func(*ir.Var) string { return "" })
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

var builtins = map[string]string{ir.Position: "position", ir.VertexID: "vertex_index", ir.FrontFacing: "front_facing", ir.Depth: "frag_depth"}

// interfaces prints the structs that the entry points take and give, and returns their names.
func (f *file) interfaces(p *ir.Program) (vertexIn, vertexOut, fragmentIn, fragmentOut string) {
	varyings := slices.DeleteFunc(slices.Clone(p.Fragment.Inputs), (*ir.Var).IsSystem)
	varying := func(v *ir.Var) string {
		location := "@location(" + strconv.Itoa(slices.IndexFunc(varyings, func(o *ir.Var) bool { return o.Semantic == v.Semantic })) + ") "
		if v.Flat {
			return location + "@interpolate(flat) "
		}
		return location
	}
	vertexIn = f.ports("VertexInput", "in", p.Vertex.Inputs, func(v *ir.Var) string {
		return "@location(" + strconv.Itoa(f.manifest.AddAttribute(f.field(v), v)) + ") "
	})
	vertexOut = f.ports("VertexOutput", "out", p.Vertex.Outputs, varying)
	fragmentIn = f.ports("FragmentInput", "in", p.Fragment.Inputs, varying)
	fragmentOut = f.ports("FragmentOutput", "out", p.Fragment.Outputs, func(*ir.Var) string { return "@location(0) " })
	return vertexIn, vertexOut, fragmentIn, fragmentOut
}

func (f *file) ports(wanted, variable string, vars []*ir.Var, location func(*ir.Var) string) string {
	if len(vars) == 0 {
		return ""
	}
	fields := printer.NewNamer(isKeyword)
	for _, v := range vars {
		f.Alias(v, variable+"."+fields.Declare(v, v.Name))
	}
	name := f.Declare(new(int), wanted)
	f.structure(name, vars, func(v *ir.Var) string {
		if builtin := builtins[v.Semantic]; builtin != "" {
			return "@builtin(" + builtin + ") "
		}
		return location(v)
	})
	return name
}
