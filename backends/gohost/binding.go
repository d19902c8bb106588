package gohost

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
)

// binding is one parameter struct, and the Draw method that serves all of its variants.
type binding struct {
	variants []Variant
	fields   []*field
	choices  []choice
	steps    []step
	source   *backends.Texture // the texture that Draw's src is, if any
	disagree bool
}

// field is a parameter.
type field struct {
	key, name       string
	setting, goType string
	value           string // its default, unless that is zero
	doc             string // follows its name
}

// step is the statement in Draw that sets one texture or uniform.
type step struct{ sets, code string }

// bind reports false if the variants give one name two meanings.
func bind(variants []Variant) (*binding, bool) {
	b := &binding{variants: variants}
	first := &variants[0].Manifest
	for _, v := range variants {
		m := &v.Manifest
		b.disagree = b.disagree || !backends.SameSets(m.Keywords, first.Keywords)
		for i := range m.Textures {
			b.bindTexture(&m.Textures[i])
		}
	}
	for _, v := range variants {
		for _, u := range v.Manifest.Uniforms {
			b.bindUniform(&v.Manifest, u)
		}
	}
	place := func(f *field) uint { // as in Unity's inspector, and then those that only scripts set
		return uint(slices.IndexFunc(first.Properties, func(p ir.Property) bool { return p.Name == f.setting || p.Name+"_ST" == f.setting }))
	}
	slices.SortStableFunc(b.fields, func(x, y *field) int { return cmp.Compare(place(x), place(y)) })
	if !b.disagree {
		b.choices = b.findChoices()
	}
	return b, !b.disagree
}

// declare adds a field, unless it is there, and returns the expression that reads it.
func (b *binding) declare(f field) string {
	if known := b.field(f.key); known != nil {
		b.disagree = b.disagree || known.goType != f.goType || known.value != f.value
		return "p." + known.name
	}
	f.name = firstFree(exported(f.name, "Value"), "_", func(name string) bool {
		return name == "Draw" || name == "Keywords" || slices.ContainsFunc(b.fields, func(o *field) bool { return o.name == name })
	})
	b.fields = append(b.fields, &f)
	return "p." + f.name
}

func (b *binding) field(key string) *field {
	if i := slices.IndexFunc(b.fields, func(f *field) bool { return f.key == key }); i >= 0 {
		return b.fields[i]
	}
	return nil
}

func (b *binding) do(sets, format string, args ...any) {
	s := step{sets, fmt.Sprintf(format, args...)}
	if i := slices.IndexFunc(b.steps, func(o step) bool { return o.sets == sets }); i < 0 {
		b.steps = append(b.steps, s)
	} else if b.steps[i] != s {
		b.disagree = true
	}
}

func (b *binding) imageField(setting, doc string) string {
	return b.declare(field{key: setting, name: setting, setting: setting, goType: "*ebiten.Image", doc: doc})
}

func (b *binding) bindTexture(t *backends.Texture) {
	if b.source == nil && t.Encoding == backends.Premultiplied {
		b.source = t
	}
	image := "src"
	if t.Role != ir.SourceTexture && (b.source == nil || b.source.Setting != t.Setting) {
		image = b.imageField(t.Setting, describeTexture(t))
	}
	if t.Role == ir.SceneColor {
		b.do("texture "+t.Setting, "d.bindScreen(%q, %s)", t.Setting, image)
		return
	}
	method, texel, cube := "bind", t.StandIn, ""
	if t.Encoding == backends.Premultiplied {
		method = "bindSprite"
		for c := range 3 {
			texel[c] = uint8((int(texel[c])*int(texel[3]) + 127) / 255)
		}
	}
	if t.Dimension == ir.TextureCube {
		cube = ", cube: true"
	}
	b.do("texture "+t.Setting, "d.%s(%q, %s, standIn{texel: [4]uint8{%d, %d, %d, %d}%s})", method, t.Setting, image, texel[0], texel[1], texel[2], texel[3], cube)
}

func (b *binding) bindUniform(m *backends.Manifest, u backends.Uniform) {
	scalar, width := scalarType(u), u.Rows*u.Columns
	if value := b.engineValue(m, u); value != "" && scalar != "bool" {
		b.do(u.Name, "feedUniform[%s](&d, %q, %d, %s)", scalar, u.Name, max(u.Length, 1)*width, value)
		return
	}
	f := field{key: fmt.Sprint(u.Setting, "+", u.First), name: u.Setting, setting: u.Setting, goType: goType(u), value: defaultValue(m, u)}
	part := slices.ContainsFunc(m.Uniforms, func(o backends.Uniform) bool { return o.Setting == u.Setting && o.First > 0 })
	if f.doc = describeUniform(m, u, part); part {
		f.name = u.Name
	}
	switch value := b.declare(f); {
	case u.Length > 0 && width > 1:
		b.do(u.Name, "setArray[%s](&d, %q, %s[:])", scalar, u.Name, value)
	default:
		setter := "setUniform"
		if isDecoded(u) {
			setter = "setColor"
		}
		if u.Length > 0 || width > 1 {
			value += "[:]..."
		}
		b.do(u.Name, "%s(&d, %q, %s)", setter, u.Name, value)
	}
}

// engineCalls says what in _support gives each of the engine's values.
var engineCalls = map[string]string{
	"_Time":                  "d.time()",
	"_SinTime":               "d.sinTime()",
	"_CosTime":               "d.cosTime()",
	"_TimeParameters":        "d.timeParameters()",
	"unity_DeltaTime":        "d.deltaTime()",
	ir.ScreenParams:          "d.screenParams()",
	"_ScaledScreenParams":    "d.screenParams()",
	"_ScreenSize":            "d.screenSize(dst)",
	"_BlitTextureSize":       "d.screenSize(dst)",
	"_ProjectionParams":      "d.projectionParams()",
	"_ZBufferParams":         "d.zBufferParams()",
	"unity_OrthoParams":      "d.orthoParams()",
	"_WorldSpaceCameraPos":   "d.cameraPosition()",
	ir.ObjectToWorld:         "d.objectToWorld()",
	"unity_MatrixV":          "d.view()",
	ir.Projection:            "d.projection()",
	ir.ViewProjection:        "d.viewProjection()",
	"unity_MatrixInvVP":      "d.cameraProjection().times(d.cameraView()).inverse()",
	"unity_CameraProjection": "d.cameraProjection()",
	"unity_CameraToWorld":    "d.cameraToWorld()",
}

// engineValue returns the expression for what Unity feeds a uniform with, or "" if it is a parameter.
func (b *binding) engineValue(m *backends.Manifest, u backends.Uniform) string {
	if u.InverseOf != "" {
		return engineCalls[u.InverseOf] + ".inverse()"
	}
	if texture, ok := strings.CutSuffix(u.Setting, "_TexelSize"); ok {
		return "d.texelSize(" + b.measured(m, texture) + ")"
	}
	if texture, ok := strings.CutSuffix(u.Setting, ir.LayersSuffix); ok && b.field(texture) != nil {
		return "d.layerCount(" + b.measured(m, texture) + ")"
	}
	return engineCalls[u.Setting]
}

// measured returns the image that has a texture's size, though the pass may never sample it.
func (b *binding) measured(m *backends.Manifest, texture string) string {
	switch p := property(m, texture); {
	case b.field(texture) != nil:
		return "p." + b.field(texture).name
	case slices.Contains([]string{"_MainTex", "_BaseMap", "_BlitTexture", "_SourceTex"}, texture):
		return "src"
	case p != nil && p.Default == nil:
		return b.imageField(texture, "is the texture "+title(texture, p.Label)+", of which the pass reads only the size. If it is nil, that is dst's.")
	}
	return "dst"
}

func property(m *backends.Manifest, name string) *ir.Property {
	return (&ir.Shader{Properties: m.Properties}).Property(name)
}
