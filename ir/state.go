package ir

import "strings"

// State is a pass's render state. Its words are WebGPU's.
type State struct {
	Cull       Cull       `json:"cull"` // front faces are clockwise on the screen
	DepthTest  Compare    `json:"depthTest"`
	DepthWrite bool       `json:"depthWrite"`
	DepthBias  [2]float64 `json:"depthBias,omitzero"` // by slope, and constant
	Blend      Blend      `json:"blend"`
	ColorMask  string     `json:"colorMask"` // the letters of "rgba" that are written
	Stencil    *Stencil   `json:"stencil,omitempty"`
}

// DefaultState is the state of a pass that sets none.
func DefaultState() State {
	return State{Cull: CullBack, DepthTest: LessOrEqual, DepthWrite: true, Blend: NoBlend, ColorMask: "rgba"}
}

// Cull names the faces that are not drawn.
type Cull string

const (
	CullNone  Cull = "none"
	CullFront Cull = "front"
	CullBack  Cull = "back"
)

// Compare is a depth or stencil test, with the new value on its left.
type Compare string

const (
	Never          Compare = "never"
	LessThan       Compare = "less"
	EqualTo        Compare = "equal"
	LessOrEqual    Compare = "less-equal"
	GreaterThan    Compare = "greater"
	NotEqualTo     Compare = "not-equal"
	GreaterOrEqual Compare = "greater-equal"
	Always         Compare = "always"
)

// Compares lists the tests in the order that Unity, OpenGL and WebGPU all number them.
var Compares = []Compare{Never, LessThan, EqualTo, LessOrEqual, GreaterThan, NotEqualTo, GreaterOrEqual, Always}

// Blend says how a fragment combines with the target.
type Blend struct {
	Color Equation `json:"color"`
	Alpha Equation `json:"alpha"`
}

// Equation is source times Src, combined by Op with the target times Dst.
type Equation struct {
	Src Factor  `json:"src"`
	Dst Factor  `json:"dst"`
	Op  BlendOp `json:"op"`
}

// NoBlend replaces the target.
var NoBlend = Blend{Equation{FactorOne, FactorZero, BlendAdd}, Equation{FactorOne, FactorZero, BlendAdd}}

// Factor scales one side of a blend.
type Factor string

const (
	FactorZero       Factor = "zero"
	FactorOne        Factor = "one"
	SrcColor         Factor = "src"
	OneMinusSrcColor Factor = "one-minus-src"
	SrcAlpha         Factor = "src-alpha"
	OneMinusSrcAlpha Factor = "one-minus-src-alpha"
	DstColor         Factor = "dst"
	OneMinusDstColor Factor = "one-minus-dst"
	DstAlpha         Factor = "dst-alpha"
	OneMinusDstAlpha Factor = "one-minus-dst-alpha"
	SrcAlphaSaturate Factor = "src-alpha-saturated"
)

// Factors lists the factors in WebGPU's order.
var Factors = []Factor{FactorZero, FactorOne, SrcColor, OneMinusSrcColor, SrcAlpha, OneMinusSrcAlpha,
	DstColor, OneMinusDstColor, DstAlpha, OneMinusDstAlpha, SrcAlphaSaturate}

// BlendOp combines the two sides of a blend. With min and max, both factors are one.
type BlendOp string

const (
	BlendAdd             BlendOp = "add"
	BlendSubtract        BlendOp = "subtract"
	BlendReverseSubtract BlendOp = "reverse-subtract"
	BlendMin             BlendOp = "min"
	BlendMax             BlendOp = "max"
)

// BlendOps lists the operations in the order that Unity and WebGPU number them.
var BlendOps = []BlendOp{BlendAdd, BlendSubtract, BlendReverseSubtract, BlendMin, BlendMax}

// Stencil is the stencil test and what it writes.
type Stencil struct {
	Ref       uint8       `json:"ref"`
	ReadMask  uint8       `json:"readMask"`
	WriteMask uint8       `json:"writeMask"`
	Front     StencilFace `json:"front"`
	Back      StencilFace `json:"back"`
}

// StencilFace is the stencil state of front or of back faces.
type StencilFace struct {
	Compare   Compare   `json:"compare"`
	Pass      StencilOp `json:"pass"`
	Fail      StencilOp `json:"fail"`
	DepthFail StencilOp `json:"depthFail"`
}

// NoStencil passes every fragment and writes nothing.
var NoStencil = StencilFace{Always, Keep, Keep, Keep}

// StencilOp changes a stencil value.
type StencilOp string

const (
	Keep           StencilOp = "keep"
	SetZero        StencilOp = "zero"
	Replace        StencilOp = "replace"
	IncrementClamp StencilOp = "increment-clamp"
	DecrementClamp StencilOp = "decrement-clamp"
	Invert         StencilOp = "invert"
	IncrementWrap  StencilOp = "increment-wrap"
	DecrementWrap  StencilOp = "decrement-wrap"
)

// StencilOps lists the operations in Unity's order.
var StencilOps = []StencilOp{Keep, SetZero, Replace, IncrementClamp, DecrementClamp, Invert, IncrementWrap, DecrementWrap}

// Shows reports whether a channel of the fragment's colour can change the picture.
func (s State) Shows(channel int) bool {
	return strings.Contains(s.ColorMask, "rgba"[channel:][:1]) || channel == 3 && s.ColorMask != "" && s.Blend != NoBlend
}
