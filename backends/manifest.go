package backends

import (
	"cmp"
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// ManifestVersion changes when a field changes its meaning or goes away.
const ManifestVersion = 1

// Manifest is the JSON beside a translation. docs/targets.md describes it.
type Manifest struct {
	Version      int             `json:"version"`
	Shader       string          `json:"shader"`
	Target       string          `json:"target,omitempty"`
	Pass         int             `json:"pass"`
	PassName     string          `json:"passName,omitempty"`
	LightMode    string          `json:"lightMode,omitempty"`
	Kind         Kind            `json:"kind"`
	Mesh         ir.Mesh         `json:"mesh"`
	Grabs        bool            `json:"grabs,omitempty"`  // a GrabPass comes before it
	Linear       bool            `json:"linear,omitempty"` // the target must be sRGB
	State        ir.State        `json:"state"`
	Keywords     []ir.KeywordSet `json:"keywords,omitempty"`
	Properties   []ir.Property   `json:"properties,omitempty"` // the shader's, whether or not this pass uses them
	Attributes   []Attribute     `json:"attributes,omitempty"`
	Uniforms     []Uniform       `json:"uniforms,omitempty"`
	UniformBytes int             `json:"uniformBytes,omitempty"` // the size of WGSL's buffer
	Textures     []Texture       `json:"textures,omitempty"`
	Ebitengine   *Ebitengine     `json:"ebitengine,omitempty"`

	// These name files beside the manifest, so only a conversion fills them in.
	Files    []string      `json:"files,omitempty"`
	Passes   []PassLink    `json:"passes,omitempty"`
	Variants []VariantLink `json:"variants,omitempty"`
}

// Kind is what a pass was taken for.
type Kind string

const (
	PostEffect Kind = "post-effect"
	OnMesh     Kind = "mesh"
)

// KindOf returns what a pass was taken for.
func KindOf(pass *ir.Pass) Kind {
	if pass.Mesh.FullScreen() {
		return PostEffect
	}
	return OnMesh
}

// PassLink leads to the manifest of one of a shader's passes.
type PassLink struct {
	Pass     int    `json:"pass"`
	Name     string `json:"name,omitempty"`
	Manifest string `json:"manifest"`
}

// VariantLink leads to the manifest of one of a pass's variants.
type VariantLink struct {
	Keywords []string `json:"keywords"` // those that are on
	Manifest string   `json:"manifest"`
}

// Attribute is a vertex input, of floats.
type Attribute struct {
	Name       string `json:"name"`
	Semantic   string `json:"semantic"`
	Location   int    `json:"location"`
	Components int    `json:"components"`
}

// Uniform is one uniform of the translation.
type Uniform struct {
	Name    string    `json:"name"`
	Setting string    `json:"setting"`         // its name in Unity
	First   int       `json:"first,omitempty"` // where its numbers start among the setting's
	Scalar  string    `json:"scalar"`          // float, int, uint or bool
	Rows    int       `json:"rows"`
	Columns int       `json:"columns"`
	Length  int       `json:"length,omitempty"` // of an array
	Layout  *Layout   `json:"layout,omitempty"`
	Label   string    `json:"label,omitempty"`
	Default []float64 `json:"default,omitempty"`
	Range   []float64 `json:"range,omitempty"`
	Engine  string    `json:"engine,omitempty"` // what Unity feeds it with
	// InverseOf names the engine's matrix that this one is the inverse of.
	InverseOf string `json:"inverseOf,omitempty"`
	SRGB      bool   `json:"srgb,omitempty"` // Unity decodes the material's first three numbers on their way here
}

// Layout places a uniform in a buffer, in bytes.
type Layout struct {
	Offset        int `json:"offset"`
	RowStride     int `json:"rowStride,omitempty"`
	ElementStride int `json:"elementStride,omitempty"`
}

// Bits returns the uniform's numbers, given its setting's: row after row, with a bool as 0 or 1.
func (u *Uniform) Bits(setting []float64) []uint32 {
	numbers := make([]float64, max(u.Length, 1)*u.Rows*u.Columns)
	copy(numbers, setting[min(u.First, len(setting)):])
	scalar := map[string]ir.Scalar{"bool": ir.Bool, "int": ir.Int, "uint": ir.Uint, "float": ir.Float}[u.Scalar]
	bits := scalar.EncodeAll(numbers)
	for i := range bits {
		if scalar == ir.Bool {
			bits[i] &= 1
		}
	}
	return bits
}

// Texture is a texture with one way of sampling it.
type Texture struct {
	Name      string       `json:"name"`
	Setting   string       `json:"setting"`
	Dimension ir.Dimension `json:"dimension"`
	Role      ir.Role      `json:"role"`
	ir.SamplerState
	Mipmaps bool     `json:"mipmaps,omitempty"`
	SRGB    bool     `json:"srgb,omitempty"`
	Default string   `json:"default,omitempty"` // Unity's stand-in for a texture that is not set
	StandIn [4]uint8 `json:"standIn"`           // the straight RGBA of one texel to bind when there is nothing else
	Label   string   `json:"label,omitempty"`
	// Binding is GLSL's suggested unit, WGSL's binding with the sampler at the next, or Kage's image.
	Binding        int      `json:"binding"`
	SamplerBinding int      `json:"samplerBinding,omitempty"` // WGSL's
	Encoding       Encoding `json:"encoding,omitempty"`
}

// Encoding says what an Ebitengine image's bytes hold.
type Encoding string

const (
	Premultiplied Encoding = "premultiplied"
	Straight      Encoding = "straight"
	PackedDepth   Encoding = "packed-depth" // 24 bits in red, green and blue, the highest first
)

// Ebitengine says how to draw a Kage shader.
type Ebitengine struct {
	Output Encoding `json:"output"`
	Blend  ir.Blend `json:"blend"` // the colour mask is folded into it
	// DrawOrder means that the pass tests depth, so whatever stands in front must be drawn after it.
	DrawOrder bool `json:"drawOrder,omitempty"`
}

// NewManifest fills in what is the same for every target.
func NewManifest(target string, shader *ir.Shader, pass *ir.Pass) Manifest {
	return Manifest{
		Version: ManifestVersion, Shader: shader.Name, Target: target,
		Pass: pass.Index, PassName: pass.Name, LightMode: pass.LightMode, Kind: KindOf(pass), Mesh: pass.Mesh, Grabs: pass.Grabs,
		Linear: shader.Linear, State: pass.State, Keywords: pass.Keywords, Properties: shader.Properties,
	}
}

// ActiveKeywords lists the keywords that are on.
func (m *Manifest) ActiveKeywords() []string { return ActiveKeywords(m.Keywords) }

// ActiveKeywords lists the keywords that are on, each once.
func ActiveKeywords(sets []ir.KeywordSet) []string {
	on := []string{}
	for _, set := range sets {
		if set.Active != "" && !slices.Contains(on, set.Active) {
			on = append(on, set.Active)
		}
	}
	return on
}

// SameSets reports whether two variants choose from the same sets of keywords.
func SameSets(a, b []ir.KeywordSet) bool {
	return slices.EqualFunc(a, b, func(x, y ir.KeywordSet) bool { return slices.Equal(x.Keywords, y.Keywords) })
}

// Describe returns a pass's manifest for no target: with Unity's own names, and no layout.
func Describe(shader *ir.Shader, pass *ir.Pass) Manifest {
	m, usage := NewManifest("", shader, pass), pass.Program.Usage()
	m.Properties = nil
	for _, v := range pass.Program.Vertex.Inputs {
		if !v.IsSystem() {
			m.AddAttribute(v.Name, v)
		}
	}
	for _, v := range usage.Of(ir.Uniform) {
		m.AddUniform(v.Name, v, shader)
	}
	for i, s := range usage.Samplers {
		m.AddTexture(s.Texture.Name, s, i, shader).SamplerState = s.SamplerState
	}
	return m
}

// AddAttribute describes a vertex input, and returns its location.
func (m *Manifest) AddAttribute(name string, v *ir.Var) int {
	m.Attributes = append(m.Attributes, Attribute{name, v.Semantic, len(m.Attributes), v.Type.Cols})
	return len(m.Attributes) - 1
}

var inverses = map[string]string{
	ir.WorldToObject:            ir.ObjectToWorld,
	"unity_MatrixInvV":          "unity_MatrixV",
	"unity_MatrixInvP":          "unity_CameraProjection",
	"unity_CameraInvProjection": "unity_CameraProjection",
	"unity_WorldToCamera":       "unity_CameraToWorld",
}

// AddUniform describes a uniform.
func (m *Manifest) AddUniform(name string, v *ir.Var, shader *ir.Shader) *Uniform {
	u := Uniform{Name: name, Setting: v.Source.Name, First: v.Source.Offset, Engine: ir.EngineValue(v.Source.Name)}
	u.InverseOf, u.SRGB = inverses[u.Setting], shader.AsFed(u.Setting, []float64{0.5})[0] != 0.5
	t := v.Source.Type
	if numbers := shader.Default(v.Source); numbers != nil {
		u.Default = v.Numbers(numbers)[:t.Size()]
	}
	if t.Kind == ir.ArrayKind {
		u.Length, t = t.Len, t.Elem
	}
	if u.Scalar, u.Rows, u.Columns = t.Scalar.String(), t.Rows, t.Cols; t.Scalar.IsFloat() {
		u.Scalar = ir.Float.String()
	}
	if p := shader.Property(v.Source.Name); p != nil {
		u.Label, u.Range = p.Label, p.Range
	}
	m.Uniforms = append(m.Uniforms, u)
	return &m.Uniforms[len(m.Uniforms)-1]
}

// AddTexture describes a texture. Generated code does the mirroring of mirror-once, so the host clamps.
func (m *Manifest) AddTexture(name string, s *ir.Sampler, binding int, shader *ir.Shader) *Texture {
	t := Texture{
		Name: name, Setting: s.Texture.Name, Dimension: s.Texture.Dim, Role: s.Texture.Role,
		SamplerState: s.SamplerState, Mipmaps: s.Texture.Mipmaps, SRGB: s.Texture.SRGB, Binding: binding,
	}
	for axis, wrap := range t.Wrap {
		if wrap == ir.MirrorOnce {
			t.Wrap[axis] = ir.ClampEdge
		}
	}
	if p := shader.Property(t.Setting); p != nil {
		t.Default, t.Label = cmp.Or(p.Texture, "gray"), p.Label
	}
	if t.StandIn = standIn(t); m.Target == "wgsl" {
		t.SamplerBinding = binding + 1
	}
	m.Textures = append(m.Textures, t)
	return &m.Textures[len(m.Textures)-1]
}

// standIn gives a material's texture the texel of Unity's built-in one, and the scene's that of an empty scene.
func standIn(t Texture) [4]uint8 {
	switch {
	case t.Role == ir.SceneDepth || t.Default == "white":
		return [4]uint8{255, 255, 255, 255}
	case t.Role == ir.SceneNormals || t.Default == "bump":
		return [4]uint8{128, 128, 255, 255}
	case t.Default == "black":
		return [4]uint8{}
	case t.Default == "red":
		return [4]uint8{255, 0, 0, 0}
	}
	return [4]uint8{128, 128, 128, 128}
}
