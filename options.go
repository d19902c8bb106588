package shaderport

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
)

// Options choose a shader's variant and its scene. The zero value is Unity's default variant in the default scene.
type Options struct {
	parser.Options

	Scene string // a scene file; "" for <name>.scene.toml beside the shader, if there is one
	Case  string // one of its named cases

	Width, Height int      // 0 for the size of the picture that a post effect is given, or else 300x170
	Time          *float64 // in seconds; nil for 1
	Textures      map[string]image.Image
	VertexColor   *[4]float64
}

// UsageError is a mistake in the options, not in a shader.
type UsageError string

func (e UsageError) Error() string { return string(e) }

func usageErrorf(format string, args ...any) error { return UsageError(fmt.Sprintf(format, args...)) }

func (o *Options) validate(targets []Target) error {
	if _, err := parser.Encoding(o.Encoding); err != nil {
		return UsageError(err.Error())
	}
	for _, target := range targets {
		if backendOf[target] == nil {
			return usageErrorf("%q is not a target; the targets are glsl, glsl-es, wgsl and kage", target)
		}
	}
	switch {
	case o.Platform != "" && o.Platform != ir.OpenGL && o.Platform != ir.Direct3D:
		return usageErrorf("%q is not a platform; the platforms are gl and d3d", o.Platform)
	case o.Platform == ir.Direct3D && len(targets) > 0:
		return usageErrorf("%s is translated from Unity on OpenGL; only the reference can be Unity on Direct3D", targets[0])
	case o.Geometry != "" && o.Geometry != parser.FullScreen && o.Geometry != parser.OnQuad:
		return usageErrorf("%q is not a geometry; the geometries are fullscreen and quad", o.Geometry)
	}
	return nil
}

func (o *Options) namesAnything() bool {
	return len(o.Values)+len(o.Textures)+len(o.Samplers)+len(o.Keywords) > 0
}

// requireKnownNames refuses a setting or a keyword that none of the shaders has: it is most likely misspelt.
func (o *Options) requireKnownNames(shaders []*Shader) error {
	if !o.namesAnything() || len(shaders) == 0 {
		return nil
	}
	settings, keywords := map[string]bool{}, map[string]bool{}
	for _, s := range shaders {
		for _, p := range s.IR.Properties {
			settings[p.Name] = true
		}
		for _, pass := range s.IR.Passes {
			if err := o.requireFit(pass); err != nil {
				return err
			}
			for _, name := range pass.Program.Declared {
				settings[name] = true
			}
			for _, set := range pass.Keywords {
				for _, k := range set.Keywords {
					keywords[k] = true
				}
			}
		}
		for _, k := range o.Keywords {
			keywords[k] = keywords[k] || !parser.IsShaderLab(s.Path)
		}
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(o.Values)), slices.Sorted(maps.Keys(o.Textures)), slices.Sorted(maps.Keys(o.Samplers))) {
		if !settings[name] {
			return usageErrorf("there is no uniform, property or texture %q%s", name, suggestion(name, settings))
		}
	}
	for _, k := range o.Keywords {
		if !keywords[k] {
			return usageErrorf("no multi_compile or shader_feature has the keyword %q%s; -D defines a macro", k, suggestion(k, keywords))
		}
	}
	return nil
}

// requireFit refuses a setting of the wrong kind or size. A script can give any uniform a whole vector.
func (o *Options) requireFit(pass *ir.Pass) error {
	usage := pass.Program.Usage()
	for _, v := range usage.Of(ir.Uniform) {
		if o.Textures[v.Name] != nil {
			return usageErrorf("%s is a %s, not a texture", v.Name, v.Type)
		}
		if n := len(o.Values[v.Name]); n > max(v.Type.Size(), 4) {
			return usageErrorf("%s is a %s, which cannot hold %d numbers", v.Name, v.Type, n)
		}
	}
	for _, s := range usage.Samplers {
		if o.Values[s.Texture.Name] != nil {
			return usageErrorf("%s is a texture, so it takes a picture and not numbers", s.Texture.Name)
		}
	}
	return nil
}

func suggestion(name string, known map[string]bool) string {
	if hint := diag.DidYouMean(name, maps.Keys(known)); hint != "" {
		return " (" + hint + ")"
	}
	return ""
}
