package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
)

func inspectCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:   "inspect FILE",
		Short: "Show a shader's properties and passes, what a host must bind, and which targets can take it",
		Example: `  shaderport inspect HeatHaze.shader
  shaderport inspect HeatHaze.shader --to wgsl
  shaderport inspect Blur.shader --pass Horizontal --format json`,
		Args: cobra.ExactArgs(1),
	}
	to := command.Flags().StringSlice("to", nil, "try only these `TARGETS`, and show their own names, offsets and bindings: "+everyTarget)
	flags := addShaderFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		shader, err := flags.load(args[0], out)
		if err != nil {
			return err
		}
		found, err := shader.Inspect(command.Context(), targets(*to)...)
		if err != nil {
			return err
		}
		if !out.isText() {
			return out.json(found)
		}
		return printInspection(out.stdout, found, len(*to) > 0)
	}
	return command
}

func printInspection(w io.Writer, found *shaderport.Inspection, byTarget bool) error {
	s := new(sheet)
	fmt.Fprintf(s, "Shader %q, in %s\n", found.Shader, diag.Printable(found.File))
	if len(found.Properties) > 0 {
		s.heading("Properties")
		s.table("  ", "", rowsOf(found.Properties, propertyRow))
	}
	for i, pass := range found.Passes {
		s.heading("Pass %s: %s", strings.TrimSpace(fmt.Sprint(pass.Pass, " ", quoted(pass.PassName))), describeMesh(pass.Mesh))
		s.table("  ", "", stateRows(pass))
		bound := false
		for _, t := range found.Targets {
			if byTarget && t.Manifests != nil {
				s.bindings(&t.Manifests[i])
				bound = true
			}
		}
		if !bound {
			s.bindings(&pass.Manifest)
		}
	}
	s.heading("Targets")
	var rows [][]string
	for _, t := range found.Targets {
		row := []string{string(t.Target), string(t.Status), ""}
		for _, d := range t.Diagnostics {
			message, _, _ := strings.Cut(d.Message, "\n")
			if d.Line > 0 {
				message = fmt.Sprintf("%s:%d: %s", d.File, d.Line, message)
			}
			row[2] = fmt.Sprintf("%s [%s]", message, d.Code)
			rows, row = append(rows, row), []string{" ", " ", ""}
		}
		if len(t.Diagnostics) == 0 {
			rows = append(rows, row)
		}
	}
	s.table("  ", "", rows)
	_, err := io.WriteString(w, s.String())
	return err
}

func propertyRow(p ir.Property) []string {
	attributes := when(p.Attributes != nil, "[%s]", strings.Join(p.Attributes, "] ["))
	return []string{p.Name, p.Type, listed(tuple(p.Default), quoted(p.Texture), span(p.Range)), strings.TrimSpace(quoted(p.Label) + " " + attributes)}
}

func describeMesh(mesh ir.Mesh) string {
	return map[ir.Mesh]string{
		ir.Quad:         "drawn on a mesh",
		ir.BlitQuad:     "a post effect, on a blit quad",
		ir.ClipTriangle: "a post effect, on a clip-space triangle",
		ir.VertexIDs:    "a post effect, on a triangle from vertex IDs",
	}[mesh]
}

func describeBlend(b ir.Blend) string {
	equation := func(e ir.Equation) string { return fmt.Sprintf("%s(%s, %s)", e.Op, e.Src, e.Dst) }
	if b == ir.NoBlend {
		return "off"
	}
	return listed(equation(b.Color), when(b.Alpha != b.Color, "alpha %s", equation(b.Alpha)))
}

func stateRows(pass shaderport.InspectedPass) [][]string {
	state := pass.State
	rows := [][]string{
		{"Light mode", pass.LightMode},
		{"Grab", when(pass.Grabs, "copy what is already drawn first")},
		{"Colour space", when(pass.Linear, "linear")},
		{"Cull", string(state.Cull)},
		{"Depth", listed(string(state.DepthTest), when(state.DepthWrite, "written"), when(state.DepthBias != [2]float64{}, "bias %s", tuple(state.DepthBias[:])))},
		{"Blend", describeBlend(state.Blend)},
		{"Colour mask", when(state.ColorMask != "rgba", "%s", cmp.Or(state.ColorMask, "none"))},
	}
	if s := state.Stencil; s != nil {
		face := func(f ir.StencilFace) string {
			return fmt.Sprintf("%s (pass %s, fail %s, depth fail %s)", f.Compare, f.Pass, f.Fail, f.DepthFail)
		}
		masks := fmt.Sprintf("ref %d, read mask %d, write mask %d", s.Ref, s.ReadMask, s.WriteMask)
		rows = append(rows, []string{"Stencil", listed(masks, face(s.Front), when(s.Back != s.Front, "back faces %s", face(s.Back)))})
	}
	for i, set := range pass.Keywords {
		var words []string
		for _, keyword := range set.Keywords {
			words = append(words, cmp.Or(when(keyword == set.Active, "[%s]", cmp.Or(keyword, "_")), keyword, "_"))
		}
		rows = append(rows, []string{cmp.Or(when(i == 0, "Keywords"), " "), strings.Join(words, " ")})
	}
	rows = append(rows, []string{"Variants", when(pass.VariantCount > 1, "%d", pass.VariantCount)})
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}

// bindings prints what a host must give a pass. A target's manifest also says where.
func (s *sheet) bindings(m *backends.Manifest) {
	placed, suffix := m.Target != "", when(m.Target != "", " in %s", m.Target)
	s.table("    ", "Vertex inputs"+suffix, rowsOf(m.Attributes, func(a backends.Attribute) []string {
		return []string{a.Name, typeName("float", 1, a.Components, 0), a.Semantic, when(placed, "location %d", a.Location)}
	}))
	s.table("    ", "Uniforms"+suffix+when(m.UniformBytes > 0, ", %d bytes", m.UniformBytes), rowsOf(m.Uniforms, uniformRow))
	s.table("    ", "Textures"+suffix, rowsOf(m.Textures, func(t backends.Texture) []string {
		sampling := parser.Sampling{SamplerState: t.SamplerState, Mipmaps: t.Mipmaps}
		return []string{
			t.Name, when(t.Name != t.Setting, "%s", t.Setting), string(t.Dimension), string(t.Role), sampling.String(),
			listed(when(placed, "binding %d", t.Binding), when(t.SamplerBinding > 0, "sampler %d", t.SamplerBinding),
				string(t.Encoding), when(t.SRGB, "sRGB"), when(t.Default != "", "default %q", t.Default)),
		}
	}))
	if e := m.Ebitengine; e != nil {
		s.table("    ", "Ebitengine", [][]string{{"Output", string(e.Output)}, {"Blend", describeBlend(e.Blend)}})
	}
}

func uniformRow(u backends.Uniform) []string {
	var layout string
	if l := u.Layout; l != nil {
		layout = listed(fmt.Sprint("offset ", l.Offset), when(l.RowStride > 0, "row stride %d", l.RowStride), when(l.ElementStride > 0, "element stride %d", l.ElementStride))
	}
	value := listed(cmp.Or(tuple(u.Default), "0"), span(u.Range))
	if u.InverseOf != "" {
		value = "engine: the inverse of " + u.InverseOf
	} else if u.Engine != "" {
		feed, _, _ := strings.Cut(u.Engine, ", or ")
		value = "engine: " + feed
	}
	return []string{u.Name, when(u.Name != u.Setting, "%s", u.Setting), typeName(u.Scalar, u.Rows, u.Columns, u.Length), layout, value}
}

func typeName(scalar string, rows, columns, length int) string {
	return scalar + when(rows > 1, "%dx", rows) + when(columns > 1, "%d", columns) + when(length > 0, "[%d]", length)
}
