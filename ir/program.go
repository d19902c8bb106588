package ir

import (
	"sync/atomic"

	"github.com/shaderport/shaderport/diag"
)

// Class says where a variable lives.
type Class uint8

const (
	Local Class = iota
	Param
	OutParam   // starts as zero
	InOutParam // copied in and copied back
	Ignored    // an out argument that nothing reads, and nothing declares
	Uniform    // a scalar, a vector, a square matrix, or an array of one of those
	Static     // a global that starts as zero in each invocation
	Constant   // a global that stands for its Value, which may read uniforms
	Input      // of a stage: a scalar or a vector, read only by Main
	Output     // of a stage, likewise, and written only by Main
)

func (c Class) IsOut() bool    { return c == OutParam || c == InOutParam }
func (c Class) IsGlobal() bool { return c >= Uniform }

// Var is a variable, a parameter or a struct's field. Names need not be unique.
type Var struct {
	Name     string
	Type     *Type
	Class    Class
	Flat     bool // an input or output that is not interpolated
	Folds    bool // a Constant whose Value reads no uniform and calls no function
	ReadOnly bool // a local that its author declared const
	Pos      diag.Pos
	Value    *Expr    // of a Constant
	Semantic string   // of an Input or Output, in upper case and with its index
	Source   Source   // of a Uniform
	Doc      []string // the comments above a global or a field
	Remark   string   // the comment after it
}

// Source says which of a setting's numbers a uniform holds. A struct or a nested array is several uniforms.
type Source struct {
	Name    string
	Offset  int
	Type    *Type     // the uniform's, before any back end changed it
	Default []float64 // of the whole setting
}

// The semantics that the pipeline itself reads or writes. Any other is a vertex attribute or a varying.
const (
	Position    = "SV_POSITION"
	Target      = "SV_TARGET"
	Depth       = "SV_DEPTH"
	FrontFacing = "SV_ISFRONTFACE"
	VertexID    = "SV_VERTEXID"
)

// The attributes that every mesh has.
const (
	MeshPosition = "POSITION0"
	MeshUV       = "TEXCOORD0"
	MeshColor    = "COLOR0"
)

// IsSystem reports whether the pipeline itself reads or writes the input or output.
func (v *Var) IsSystem() bool { return len(v.Semantic) > 3 && v.Semantic[:3] == "SV_" }

// Func is a function. None calls itself, and one with a result returns on every path.
type Func struct {
	Name    string
	Params  []*Var
	Result  *Type
	Body    Block
	Effects bool // it has out parameters, writes a global or discards, so only an Invoke may call it
	Pos     diag.Pos
	Order   int // where it stands in the source, from 1; 0 for support code
	Doc     []string

	digested atomic.Value // the latest *digest
}

// Stage is the vertex or the fragment stage. Main moves Inputs into the author's entry point, and its results to Outputs.
type Stage struct {
	Main            *Func
	Inputs, Outputs []*Var
}

// Input returns the input with the semantic, or nil.
func (s *Stage) Input(semantic string) *Var { return find(s.Inputs, semantic) }

// Output returns the output with the semantic, or nil.
func (s *Stage) Output(semantic string) *Var { return find(s.Outputs, semantic) }

func find(vars []*Var, semantic string) *Var {
	for _, v := range vars {
		if v.Semantic == semantic {
			return v
		}
	}
	return nil
}

// Program is the code of one pass. Each varying that Fragment reads is an output of Vertex, of the same type.
type Program struct {
	Vertex, Fragment Stage
	Files            *diag.Files
	Support          Compiler
	Declared         []string // every uniform and texture in the source, used or not
	Macros           []*Var   // the #defines that could be Constants
	Notice           []string // the comment that the shader's file starts with
}

// Compiler turns HLSL of our own into IR, and returns its last function. In that HLSL, "tex" is the sampler,
// if one is given. The result may be shared: Clone it before changing it.
type Compiler func(source string, tex *Sampler) *Func

// Usage lists everything that both stages use.
func (p *Program) Usage() *Usage { return Reach(p.Vertex.Main, p.Fragment.Main) }

// Using is Usage, less the functions that hold none of the operations.
func (p *Program) Using(ops ...Op) *Usage {
	return reach(func(d *digest) bool { return d.has(ops) }, p.Vertex.Main, p.Fragment.Main)
}

// Clone returns a copy whose statements and constants can be changed.
func (p *Program) Clone() *Program {
	c := *p
	mains := Clone(p.Vertex.Main, p.Fragment.Main)
	c.Vertex.Main, c.Fragment.Main = mains[0], mains[1]
	return &c
}
