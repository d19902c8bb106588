package shaderport

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"regexp"
	"slices"
	"sync"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/scenefile"
)

// Options choose a shader's variant and its scene. What they set lies over the scene file.
// With neither, it is Unity's default variant in the default scene.
type Options struct {
	parser.Options

	Scene string // a scene file; "" for <name>.scene.toml beside the shader, if there is one
	Case  string // one of its named cases

	Width, Height int      // 0 for the size of the picture that a post effect is given, or else 300x170
	Time          *float64 // in seconds; nil for 1
	Textures      map[string]image.Image
	VertexColor   *[4]float64
	ColorSpace    ColorSpace // "" for the scene file's, or else gamma

	// Only a scene file sets these.
	camera scene.Camera
	chain  []scene.Step
}

// ColorSpace is a Unity project's.
type ColorSpace string

const (
	GammaSpace  ColorSpace = "gamma"
	LinearSpace ColorSpace = "linear"
)

// UsageError is a mistake in the options, not in a shader.
type UsageError string

func (e UsageError) Error() string { return string(e) }

func usageErrorf(format string, args ...any) error { return UsageError(fmt.Sprintf(format, args...)) }

// clone returns options that share only pictures and files with these. Values, Textures and Samplers are never nil.
func (o Options) clone() Options {
	o.IncludeDirs, o.Keywords, o.Defines = slices.Clone(o.IncludeDirs), slices.Clone(o.Keywords), slices.Clone(o.Defines)
	o.Values, o.Textures, o.Samplers, o.Overlay = merged(o.Values), merged(o.Textures), merged(o.Samplers), maps.Clone(o.Overlay)
	for name, numbers := range o.Values {
		o.Values[name] = slices.Clone(numbers)
	}
	if o.Time != nil {
		o.Time = new(*o.Time)
	}
	if o.VertexColor != nil {
		o.VertexColor = new(*o.VertexColor)
	}
	return o
}

func (o *Options) validate(targets []Target) error {
	if _, err := parser.Encoding(o.Encoding); err != nil {
		return UsageError(err.Error())
	}
	for _, target := range targets {
		if err := target.validate(); err != nil {
			return err
		}
	}
	switch {
	case o.Time != nil && (math.IsNaN(*o.Time) || math.IsInf(*o.Time, 0)):
		return usageErrorf("the time must be a number of seconds, not %v", *o.Time)
	case o.ColorSpace != "" && o.ColorSpace != GammaSpace && o.ColorSpace != LinearSpace:
		return usageErrorf("%q is not a colour space; the colour spaces are gamma and linear", o.ColorSpace)
	case o.Variant < 0:
		return usageErrorf("a variant counts from 0, so it cannot be %d", o.Variant)
	case o.Platform != "" && o.Platform != ir.OpenGL && o.Platform != ir.Direct3D:
		return usageErrorf("%q is not a platform; the platforms are gl and d3d", o.Platform)
	case o.Platform == ir.Direct3D && slices.ContainsFunc(targets, func(t Target) bool { return !t.isUnity() }):
		return usageErrorf("%s is translated from Unity on OpenGL; only the reference can be Unity on Direct3D", slices.DeleteFunc(slices.Clone(targets), Target.isUnity)[0])
	case o.Geometry != "" && o.Geometry != parser.FullScreen && o.Geometry != parser.OnQuad:
		return usageErrorf("%q is not a geometry; the geometries are fullscreen and quad", o.Geometry)
	}
	return nil
}

var definition = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_]\w*(\([\w, ]*\))?(=.*)?$`) })

// validateSources refuses what reading a shader would trip over. Once one is loaded, its files are free to go.
func (o *Options) validateSources() error {
	if o.Scene != "" && !o.Tree().Has(o.Scene) {
		return usageErrorf("there is no scene file %s", o.Scene)
	}
	for _, dir := range o.IncludeDirs {
		if info, err := o.Tree().Stat(dir); err != nil || !info.IsDir() {
			return usageErrorf("-I %s: there is no such folder", dir)
		}
	}
	for _, define := range o.Defines {
		if !definition().MatchString(define) {
			return usageErrorf("-D %s: expected NAME or NAME=VALUE", define)
		}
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
	var known scenefile.Vocabulary
	anyKeyword := false
	for _, s := range shaders {
		known.Learn(s.IR)
		anyKeyword = anyKeyword || !parser.IsShaderLab(s.Path)
		if err := o.requireFit(scenefile.SlotsOf(s.IR)); err != nil {
			return UsageError(err.Error())
		}
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(o.Values)), slices.Sorted(maps.Keys(o.Textures)), slices.Sorted(maps.Keys(o.Samplers))) {
		if !known.Settings[name] {
			return usageErrorf("there is no uniform, property or texture %q%s", name, suggestion(name, known.Settings))
		}
	}
	for _, k := range o.Keywords {
		if !known.Keywords[k] && !anyKeyword {
			return usageErrorf("no multi_compile or shader_feature has the keyword %q%s; -D defines a macro", k, suggestion(k, known.Keywords))
		}
	}
	return nil
}

// requireFit refuses a setting of the wrong kind or size.
func (o *Options) requireFit(slots scenefile.Slots) (err error) {
	for _, name := range slices.Sorted(maps.Keys(o.Textures)) {
		err = cmp.Or(err, slots.Fit(name, nil))
	}
	for _, name := range slices.Sorted(maps.Keys(o.Values)) {
		if numbers := o.Values[name]; numbers != nil {
			err = cmp.Or(err, slots.Fit(name, numbers))
		}
	}
	return err
}

func suggestion(name string, known map[string]bool) string {
	if hint := diag.DidYouMean(name, maps.Keys(known)); hint != "" {
		return " (" + hint + ")"
	}
	return ""
}
