// Package backends says what every back end gives: source files, and the manifest that tells a host how to bind them.
package backends

import (
	"cmp"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// Backend translates one pass. The translation is nil if the diagnostics include an error.
type Backend func(*ir.Shader, *ir.Pass) (*Translation, diag.List)

// Translation is one pass in one target's language.
type Translation struct {
	Files    []File
	Manifest Manifest
}

// File is one source file. Its name is the shader's, with this extension.
type File struct {
	Extension string
	Text      string
	Origins   []Origin
}

// Origin says which statement or declaration a line came from.
type Origin struct {
	Line int // from 0
	Pos  diag.Pos
}

// Source returns the text of the file with an extension.
func (t *Translation) Source(extension string) string {
	for _, f := range t.Files {
		if f.Extension == extension {
			return f.Text
		}
	}
	return ""
}

// ManifestVersion changes when a field changes its meaning or goes away.
const ManifestVersion = 1

// Manifest is the JSON beside a translation. docs/targets.md describes it.
type Manifest struct {
	Version      int             `json:"version"`
	Shader       string          `json:"shader"`
	Target       string          `json:"target"`
	Pass         int             `json:"pass"`
	PassName     string          `json:"passName,omitempty"`
	Mesh         ir.Mesh         `json:"mesh"`
	Linear       bool            `json:"linear,omitempty"` // the target must be sRGB
	State        ir.State        `json:"state"`
	Keywords     []ir.KeywordSet `json:"keywords,omitempty"`
	Attributes   []Attribute     `json:"attributes,omitempty"`
	Uniforms     []Uniform       `json:"uniforms,omitempty"`
	UniformBytes int             `json:"uniformBytes,omitempty"` // the size of WGSL's buffer
	Textures     []Texture       `json:"textures,omitempty"`
	Ebitengine   *Ebitengine     `json:"ebitengine,omitempty"`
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
	Mipmaps bool   `json:"mipmaps,omitempty"`
	SRGB    bool   `json:"srgb,omitempty"`
	Default string `json:"default,omitempty"` // Unity's stand-in for a texture that is not set
	// Binding is GLSL's suggested unit, WGSL's binding with the sampler at the next, or Kage's image.
	Binding  int      `json:"binding"`
	Encoding Encoding `json:"encoding,omitempty"`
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
		Pass: pass.Index, PassName: pass.Name, Mesh: pass.Mesh, Linear: shader.Linear, State: pass.State, Keywords: pass.Keywords,
	}
}

// AddAttribute describes a vertex input, and returns its location.
func (m *Manifest) AddAttribute(name string, v *ir.Var) int {
	m.Attributes = append(m.Attributes, Attribute{name, v.Semantic, len(m.Attributes), v.Type.Cols})
	return len(m.Attributes) - 1
}

// AddUniform describes a uniform.
func (m *Manifest) AddUniform(name string, v *ir.Var, shader *ir.Shader) *Uniform {
	u := Uniform{Name: name, Setting: v.Source.Name, First: v.Source.Offset, Engine: ir.EngineValue(v.Source.Name)}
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
		t.Default = cmp.Or(p.Texture, "gray")
	}
	m.Textures = append(m.Textures, t)
	return &m.Textures[len(m.Textures)-1]
}

// Refusal is the error for something in a pass that a target cannot express.
func Refusal(shader *ir.Shader, pass *ir.Pass, pos diag.Pos, format string, args ...any) *diag.Diagnostic {
	if !shader.Files.Authored(pos) {
		pos = pass.Pos
	}
	return shader.Files.New(diag.UnsupportedByTarget, pos, format, args...)
}

// CheckLimits refuses a pass with more textures or uniforms than every device of a target has room for.
func CheckLimits(shader *ir.Shader, pass *ir.Pass, usage *ir.Usage, target string, textures, vectors int) *diag.Diagnostic {
	if len(usage.Samplers) > textures {
		return Refusal(shader, pass, usage.Samplers[textures].Texture.Pos, "%s has room for %d textures, and this pass uses %d", target, textures, len(usage.Samplers))
	}
	used := 0
	for _, v := range usage.Of(ir.Uniform) {
		rows := v.Type.Rows
		if v.Type.Kind == ir.ArrayKind {
			rows = v.Type.Len * v.Type.Elem.Rows
		}
		if used += rows; used > vectors {
			return Refusal(shader, pass, v.Pos, "%s has room for %d vectors of uniforms, and this one goes past that", target, vectors).
				WithHint("put the data in a texture")
		}
	}
	return nil
}
