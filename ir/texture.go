package ir

import (
	"math"
	"strings"

	"github.com/shaderport/shaderport/diag"
)

// Dimension is the shape of a texture.
type Dimension string

const (
	Texture2D    Dimension = "2d"
	Texture3D    Dimension = "3d"
	TextureCube  Dimension = "cube" // six layers: +x, -x, +y, -y, +z, -z
	TextureArray Dimension = "2d-array"
)

// Coords returns the type of the coordinates that sample a texture.
func (d Dimension) Coords() *Type {
	if d == Texture2D {
		return Float2
	}
	return Float3
}

// Gradient returns the type of those coordinates' derivatives.
func (d Dimension) Gradient() *Type {
	if d == TextureArray {
		return Float2
	}
	return d.Coords()
}

// Role says who supplies a texture.
type Role string

const (
	MaterialTexture Role = "material"
	SpriteTexture   Role = "sprite"      // the main texture of a shader that is no post effect
	SourceTexture   Role = "source"      // the picture that a post effect works on
	SceneColor      Role = "scene-color" // what is already drawn: a GrabPass or the opaque texture
	SceneDepth      Role = "scene-depth"
	SceneNormals    Role = "scene-normals"
)

// IsScreen reports whether the texture covers the screen.
func (r Role) IsScreen() bool { return r != MaterialTexture && r != SpriteTexture }

// Texture is a texture that the host binds.
type Texture struct {
	Name    string
	Dim     Dimension
	Role    Role
	Mipmaps bool
	SRGB    bool // its colours are decoded to linear as they are read
	Pos     diag.Pos
	Doc     string // as for a Var, but in one string, so that a Texture can be compared
	Remark  string
}

// DocLines returns the lines of the comment above the texture.
func (t *Texture) DocLines() []string {
	return strings.FieldsFunc(t.Doc, func(r rune) bool { return r == '\n' })
}

// Filter says how texels are blended.
type Filter string

const (
	Point     Filter = "point"
	Bilinear  Filter = "bilinear" // within the nearest mipmap
	Trilinear Filter = "trilinear"
)

// Wrap says what lies outside a texture.
type Wrap string

const (
	Repeat     Wrap = "repeat"
	ClampEdge  Wrap = "clamp"
	Mirror     Wrap = "mirror"
	MirrorOnce Wrap = "mirror-once"
)

// SamplerState is a filter and a wrap mode for each axis.
type SamplerState struct {
	Filter Filter  `json:"filter"`
	Wrap   [3]Wrap `json:"wrap"`
}

// Sampler is a texture paired with one way of sampling it.
type Sampler struct {
	Texture *Texture
	Name    string // of the SamplerState variable; "" for the texture's own
	Pos     diag.Pos
	SamplerState
}

// Label tells the pair from any other in its program.
func (s *Sampler) Label() string {
	if s.Name == "" {
		return s.Texture.Name
	}
	return s.Texture.Name + "_" + s.Name
}

// ToLinear decodes an sRGB channel. Past 1, Unity goes on with a plain power.
func ToLinear(c float64) float64 {
	switch {
	case c <= 0.04045:
		return c / 12.92
	case c > 1:
		return math.Pow(c, 2.2)
	}
	return math.Pow((c+0.055)/1.055, 2.4)
}

// The same curve, both ways, in HLSL.
const (
	DecodeSRGB = "float4 toLinear(float4 c) { return float4(lerp(c.rgb / 12.92, pow((c.rgb + 0.055) / 1.055, 2.4), step(0.04045, c.rgb)), c.a); }"
	EncodeSRGB = `float4 toSRGB(float4 c) {
		c = saturate(c);
		return float4(lerp(c.rgb * 12.92, 1.055 * pow(max(c.rgb, 1e-3), 1 / 2.4) - 0.055, step(0.0031308, c.rgb)), c.a);
	}`
)
