package unity

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/parser/edit"
)

// Options returns those that load the variant in the original's place, in the same case as the given ones load that.
func (v *Variant) Options(o parser.Options) parser.Options {
	overlay := maps.Clone(v.overlay)
	for path, text := range o.Overlay {
		if _, replaced := overlay[path]; !replaced {
			overlay[path] = text
		}
	}
	o.Overlay, o.Encoding, o.Pass = overlay, "", ""
	if v.dropsPasses {
		o.SubShader = 0
	}
	if o.Values, o.Samplers = Rename(v, o.Values), Rename(v, o.Samplers); v.FullScreen {
		o.Geometry = parser.FullScreen
	} else if v.Reshaped {
		o.Geometry = parser.OnQuad
	}
	return o
}

// Load reads the variant afresh, in the same case as the options load the original.
func (v *Variant) Load(options parser.Options) (*ir.Shader, *diag.Diagnostic) {
	loaded, diagnostics := parser.Load(v.request.Path, v.Options(options))
	if loaded != nil {
		return loaded, nil
	}
	original, cause := v.request.Original, diagnostics[slices.IndexFunc(diagnostics, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error })]
	return nil, original.Files.New(diag.UnsupportedByTarget, original.Passes[0].Pos, "this shader is written in a way that cannot be rewritten for %v: %s", v.request.To, cause.Message).
		WithHint("in the variant, the line would read: " + strings.TrimSpace(cause.Source))
}

// NameOf returns the variant's name for one of the original's uniforms or textures.
func (v *Variant) NameOf(name string) string { return cmp.Or(v.Renamed[name], name) }

// Assumes reports whether the variant's pass has a constant in the place of a uniform that its pipeline never changes.
func (v *Variant) Assumes(uniform string, pass *ir.Pass) bool {
	name := v.NameOf(uniform)
	return ir.NeutralValue(uniform) != nil && !slices.ContainsFunc(pass.Program.Usage().Globals, func(u *ir.Var) bool { return u.Name == name }) ||
		v.FullScreen && name == "_BlitScaleBias"
}

// Rename returns settings under the names that they have in a variant.
func Rename[T any](v *Variant, settings map[string]T) map[string]T {
	renamed := make(map[string]T, len(settings))
	for name, setting := range settings {
		if _, moves := v.Renamed[name]; !moves {
			renamed[name] = setting
		}
	}
	for name, to := range v.Renamed {
		if setting, ok := settings[name]; ok {
			renamed[to] = setting
		}
	}
	return renamed
}

// compile reads the variant afresh, so that convert never writes one that cannot work.
func (p *port) compile() *diag.Diagnostic {
	p.overlay = map[string]string{p.Path: p.Text}
	for _, include := range p.Includes {
		p.overlay[filepath.Join(p.Root, include.Path)] = include.Text
	}
	original := p.Original
	p.request = &p.Request
	variant, problem := p.Variant.Load(p.Request.Load)
	if variant == nil {
		return problem
	}
	if p.IR = variant; !p.movesVertices() {
		return nil
	}
	for i, pass := range variant.Passes {
		for _, v := range ir.Reach(pass.Program.Fragment.Main).Of(ir.Uniform) {
			if isDrawMatrix(v.Name) {
				return refuseMatrix(original.Files, original.Passes[i].Pos, v.Name)
			}
		}
	}
	return nil
}

// isDrawMatrix tells those that depend on the mesh from the camera's own.
func isDrawMatrix(name string) bool {
	return name == ir.Projection || name == ir.ObjectToWorld || name == "unity_WorldToObject" || strings.HasPrefix(name, "unity_Matrix")
}

func refuseMatrix(files *diag.Files, pos diag.Pos, name string) *diag.Diagnostic {
	return files.New(diag.UnsupportedByTarget, pos, "this reads %s, which holds something else for the variant's mesh", diag.Quote(name)).
		WithHint("use the camera's own matrices, such as unity_CameraToWorld and unity_CameraInvProjection")
}

// requireNoDrawMatrix follows a vertex function's calls, once its projection has been replaced.
func (f *feeding) requireNoDrawMatrix(body edit.Range, seen map[string]bool) {
	for t := range body.Tokens() {
		if name := f.drawMatrixBehind(t, seen); name != "" {
			panic(refuseMatrix(f.Files, t.Pos, name))
		}
	}
}

func (f *feeding) drawMatrixBehind(t *edit.Token, seen map[string]bool) string {
	if !t.IsName() || seen[t.Text] {
		return ""
	} else if seen[t.Text] = true; isDrawMatrix(t.Text) || t.Text == "_Object2World" || t.Text == "_World2Object" {
		return t.Text
	}
	d, _ := f.library.find(t.Text)
	if f.own[t.Text] {
		d.items = nil
		for _, item := range f.items() {
			if item.Name != nil && item.Name.Text == t.Text {
				d.items = append(d.items, item)
			}
		}
	}
	for _, item := range d.items {
		if item.Body.Before == nil {
			continue
		}
		for inner := range item.Body.Tokens() {
			if name := f.drawMatrixBehind(inner, seen); name != "" {
				return name
			}
		}
	}
	return ""
}

// requireEvenVaryings refuses a vertex function that would give other values between other vertices.
func (p *port) requireEvenVaryings() {
	for _, pass := range p.Original.Passes {
		if pass.Mesh == ir.VertexIDs || p.To == Builtin && p.FullScreen && pass.Mesh == ir.BlitQuad {
			continue
		}
		vertex := &pass.Program.Vertex
		b := interp.NewBuilder(interp.Options{Support: pass.Program.Support, Files: pass.Program.Files})
		for _, v := range vertex.Inputs {
			base, perUV := pass.Mesh.Attribute(v.Semantic)
			values := b.Constants(ir.Float.EncodeAll(base[:v.Type.Cols]))
			for i := 0; perUV != 0 && i < min(len(values), 2); i++ {
				values[i] = b.Input()
			}
			b.Bind(v, values)
		}
		b.Run(vertex, interp.True)
		pos := pass.Pos
		if funcs := ir.Reach(vertex.Main).Funcs; len(funcs) > 1 && p.Original.Files.Authored(funcs[len(funcs)-2].Pos) {
			pos = funcs[len(funcs)-2].Pos
		}
		for _, v := range vertex.Outputs {
			if !v.IsSystem() && pass.Program.Fragment.Input(v.Semantic) == nil {
				continue
			}
			reads, _ := b.Reads(b.Read(v))
			moves := v.Semantic == ir.Position && slices.ContainsFunc(slices.Collect(maps.Keys(reads)), func(u *ir.Var) bool {
				return u.Class == ir.Uniform && ir.EngineValue(u.Name) == "" && ir.NeutralValue(u.Name) == nil || strings.Contains(u.Name, "Time")
			})
			if moves || !b.Affine(b.Read(v)) {
				panic(p.Original.Files.New(diag.UnsupportedByTarget, pos, "this vertex function treats the corners of its mesh one by one, and the variant's mesh has other corners").
					WithHint("do that work in the fragment function, from the uv"))
			}
		}
	}
}
