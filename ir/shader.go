package ir

import (
	"strconv"

	"github.com/shaderport/shaderport/diag"
)

// Shader is one variant of a shader file.
type Shader struct {
	Name       string
	Properties []Property
	Passes     []*Pass
	PassCount  int  // in the SubShader, whether or not they were chosen
	Linear     bool // the project's colour space: the target is sRGB, and blending is linear
	Platform   Platform
	Files      *diag.Files
}

// Property returns the property of that name, or nil.
func (s *Shader) Property(name string) *Property {
	for i := range s.Properties {
		if s.Properties[i].Name == name {
			return &s.Properties[i]
		}
	}
	return nil
}

// Platform is the graphics API whose conventions the shader sees.
type Platform string

const (
	OpenGL   Platform = "gl"
	Direct3D Platform = "d3d"
)

// Property is a value or a texture that a material sets.
type Property struct {
	Name       string    `json:"name"`
	Label      string    `json:"label"`
	Type       string    `json:"type"` // in lower case, as ShaderLab names it
	Default    []float64 `json:"default,omitempty"`
	Texture    string    `json:"texture,omitempty"` // Unity's stand-in: white, black, gray, bump or red
	Range      []float64 `json:"range,omitempty"`
	Attributes []string  `json:"attributes,omitempty"`
}

// Pass is one draw.
type Pass struct {
	Index     int // among the passes of its SubShader, as scripts count them
	Name      string
	LightMode string
	Pos       diag.Pos
	Mesh      Mesh
	Grabs     bool // a GrabPass comes before it, so it sees what earlier passes drew
	State     State
	Keywords  []KeywordSet
	Program   *Program
}

// Label is how messages and file names tell the pass from others.
func (p *Pass) Label() string { return strconv.Itoa(p.Index) }

// KeywordSet is one multi_compile or shader_feature line. "" stands for none of its keywords.
type KeywordSet struct {
	Keywords []string `json:"keywords"`
	Active   string   `json:"active"`
}
