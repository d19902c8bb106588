package unity

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	headers "github.com/shaderport/shaderport/parser/unity"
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

// maxKeywordsInSet is stated in docs/limits.md.
const maxKeywordsInSet = 256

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
	if variant.KeywordSteps() > maxKeywordsInSet {
		return original.Files.New(diag.Limit, original.Passes[0].Pos, "a Unity variant is compiled with each keyword of a set, so a set may have at most %d", maxKeywordsInSet)
	}
	p.Loaded = []*ir.Shader{variant}
	for n := 1; n < variant.KeywordSteps(); n++ {
		options := p.Request.Load
		options.Variant += n
		if other, problem := p.Variant.Load(options); other != nil {
			p.Loaded = append(p.Loaded, other)
		} else if works, _ := parser.Load(p.Path, options); works != nil {
			return problem
		}
	}
	if other := (map[Pipeline]Pipeline{URP: Builtin, Builtin: URP})[p.To]; slices.ContainsFunc(p.Loaded, other.isIncludedBy) {
		return original.Files.New(diag.UnsupportedByTarget, original.Passes[0].Pos, "this shader mixes two pipelines' headers, and its variant for %v would still include those of %v", p.To, other).
			WithHint("give each pipeline a SubShader of its own")
	}
	if !p.movesVertices() {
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

// isIncludedBy reports whether a shader read the pipeline's main header.
func (p Pipeline) isIncludedBy(shader *ir.Shader) bool {
	var last *diag.File
	for f := shader.Files.File(1); f != last; last, f = f, shader.Files.File(f.Base+diag.Pos(len(f.Text))+1) {
		if f.Library && headers.StandIn(filepath.ToSlash(f.Name)) == mainHeaders[p] {
			return true
		}
	}
	return false
}
