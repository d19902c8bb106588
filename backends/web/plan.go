// Package web wraps the GLSL ES and WGSL translations of a shader in an ES module that draws them on a canvas, and in
// a page for tuning them. The scripts know nothing of scenes: they follow a Plan. runtime/types.js has its twin.
package web

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
)

// Plan is one variant of a shader, and the draws that make its picture.
type Plan struct {
	Size    [2]int             `json:"size"` // that the camera is set up for
	Values  map[string]Numbers `json:"values"`
	Fixed   []string           `json:"fixed,omitempty"` // the values that chose the keywords or the render state; only in a module
	Gamma   []string           `json:"gamma,omitempty"` // the values that are decoded from sRGB
	Targets map[string]Target  `json:"targets"`
	Steps   []Step             `json:"steps"`
	Passes  []Pass             `json:"passes"`
}

// Target is a render texture. By default it has the canvas's size.
type Target struct {
	Scale float64 `json:"scale,omitempty"`
	Size  [2]int  `json:"size,omitzero"`
	SRGB  bool    `json:"srgb,omitempty"`
}

// Step is one draw.
type Step struct {
	Pass     int                `json:"pass"` // among the plan's
	Target   string             `json:"target"`
	Copies   []Copy             `json:"copies,omitempty"` // made first
	Depth    Depth              `json:"depth,omitempty"`
	Inputs   map[string]string  `json:"inputs"`           // the picture or the target behind each texture
	Values   map[string]Numbers `json:"values,omitempty"` // these win over the plan's
	Defaults map[string]Numbers `json:"defaults"`         // for every uniform
}

const aliasMark = " as "

// Alias names a second picture for a texture. Only a page tells them apart: a module's user gives one for both.
func Alias(picture, kind string) string { return picture + aliasMark + kind }

// withoutAliases returns the steps as a module has them.
func (p *Plan) withoutAliases() []Step {
	steps := slices.Clone(p.Steps)
	for i := range steps {
		steps[i].Inputs = maps.Clone(steps[i].Inputs)
		for texture, input := range steps[i].Inputs {
			if _, isTarget := p.Targets[input]; !isTarget {
				steps[i].Inputs[texture], _, _ = strings.Cut(input, aliasMark)
			}
		}
	}
	return steps
}

// Copy stretches a picture or a target over a target. From "", it clears.
type Copy struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Depth says how a step's depth buffer starts. With none, it is as the last draw left it.
type Depth string

const (
	ClearDepth Depth = "clear"
	SceneDepth Depth = "scene"
)

// Pass is what is the same wherever a pass is drawn.
type Pass struct {
	Name     string               `json:"name"`
	Mesh     ir.Mesh              `json:"mesh"`
	State    ir.State             `json:"state"`
	Vertices map[string][]Numbers `json:"vertices"` // by semantic
	Indices  []uint16             `json:"indices"`
	Programs map[string]Program   `json:"programs"` // by API
}

// Program is a translation, with the part of its manifest that binds it.
type Program struct {
	Attributes   []backends.Attribute `json:"attributes"`
	Uniforms     []backends.Uniform   `json:"uniforms"`
	UniformBytes int                  `json:"uniformBytes,omitempty"`
	Textures     []backends.Texture   `json:"textures"`
	Sources      map[string]string    `json:"sources"` // by extension
}

// NewPass joins the two translations of a pass, on a mesh with the given attributes.
func NewPass(glsl, wgsl *backends.Translation, attribute func(semantic string, vertex int) [4]float64) Pass {
	m := &glsl.Manifest
	uvs, indices := m.Mesh.Shape()
	p := Pass{
		Name: strings.TrimSpace("Pass " + strconv.Itoa(m.Pass) + " " + m.PassName), Mesh: m.Mesh, State: m.State, Indices: indices,
		Vertices: map[string][]Numbers{}, Programs: map[string]Program{"webgl2": newProgram(glsl), "webgpu": newProgram(wgsl)},
	}
	for _, program := range p.Programs {
		for _, a := range program.Attributes {
			p.Vertices[a.Semantic] = make([]Numbers, len(uvs))
			for vertex := range uvs {
				value := attribute(a.Semantic, vertex)
				p.Vertices[a.Semantic][vertex] = value[:]
			}
		}
	}
	return p
}

func newProgram(t *backends.Translation) Program {
	m := &t.Manifest
	p := Program{
		Attributes: append([]backends.Attribute{}, m.Attributes...), Textures: append([]backends.Texture{}, m.Textures...),
		Uniforms: []backends.Uniform{}, UniformBytes: m.UniformBytes, Sources: map[string]string{},
	}
	for _, u := range m.Uniforms {
		p.Uniforms = append(p.Uniforms, backends.Uniform{
			Name: u.Name, Setting: u.Setting, First: u.First, Scalar: u.Scalar, Rows: u.Rows, Columns: u.Columns, Length: u.Length, Layout: u.Layout,
		})
	}
	for _, f := range t.Files {
		p.Sources[strings.TrimPrefix(f.Extension, ".")] = f.Text
	}
	return p
}

// Numbers are a setting's. Unlike a plain slice, they have a JSON form when they are nil or not finite.
type Numbers []float64

func (numbers Numbers) MarshalJSON() ([]byte, error) {
	words := make([]string, len(numbers))
	for i, x := range numbers {
		switch {
		case math.IsNaN(x):
			words[i] = `"NaN"` // which a typed array takes for one
		case math.Abs(x) > math.MaxFloat32:
			words[i] = strconv.Itoa(int(math.Copysign(1, x))) + "e999"
		case x == math.Trunc(x) && math.Abs(x) <= math.MaxUint32:
			words[i] = strconv.FormatFloat(x, 'f', -1, 64)
		default:
			words[i] = strconv.FormatFloat(x, 'g', -1, 32)
		}
	}
	return []byte("[" + strings.Join(words, ",") + "]"), nil
}
