package ir

import "github.com/shaderport/shaderport/diag"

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
	Pos     diag.Pos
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
