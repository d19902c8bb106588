package ir

// Op is what an expression does.
type Op uint8

const (
	Const     Op = iota // a scalar
	Load                // a variable
	Field               // of a struct
	Index               // of a vector, a matrix or an array, by an int or a uint
	Swizzle             // of a vector
	Construct           // a vector from scalars and vectors; anything else from its members
	Splat               // a scalar in every component
	Convert             // to another kind of number, never to bool
	Call                // of a function with no effects, except in an Invoke
	Select              // condition, then, else; the condition is a scalar or as wide as the others
	Product             // HLSL's mul, where one operand is a square matrix
	Transpose           // of a square matrix

	// Operators work by component on scalars and vectors of one type. Add and Sub also take square matrices.
	Neg
	Not
	Complement
	Add
	Sub
	Mul
	Div
	Rem // of integers, with the sign of the dividend
	And
	Or
	BitAnd
	BitOr
	BitXor
	ShiftLeft // by an int or a uint below 32
	ShiftRight
	Equals
	NotEquals
	Less
	LessEquals
	Greater
	GreaterEquals

	// Texture operations. Coordinates start at the bottom left.
	Sample      // coordinates
	SampleLevel // coordinates, level
	SampleBias  // coordinates, bias
	SampleGrad  // coordinates, their two derivatives
	Texel       // whole coordinates inside the texture, whole level; all floats
	TextureSize // whole level; a float2, or a float3 with the depth or the number of layers

	// Intrinsics: see the table.
	Abs
	Acos
	All
	Any
	AsFloat
	Asin
	AsUint
	Atan
	Atan2
	Ceil
	Clamp
	Cos
	Cosh
	CountBits
	Cross
	Ddx
	Ddy
	Degrees
	Distance
	Dot
	Exp
	Exp2
	F16ToF32
	F32ToF16
	FaceForward
	FirstBitHigh
	FirstBitLow
	Floor
	Fmod
	Frac
	Fwidth
	Inexact
	IsFinite
	IsInf
	IsNaN
	Ldexp
	Length
	Lerp
	Log
	Log10
	Log2
	Mad
	Max
	Min
	Normalize
	Pow
	Radians
	Rcp
	Reflect
	Refract
	ReverseBits
	Round
	Rsqrt
	Saturate
	Sign
	Sin
	Sinh
	SmoothStep
	Sqrt
	Step
	Tan
	Tanh
	Trunc

	opCount
)

func (op Op) IsUnary() bool      { return op >= Neg && op <= Complement }
func (op Op) IsBinary() bool     { return op >= Add && op <= GreaterEquals }
func (op Op) IsComparison() bool { return op >= Equals && op <= GreaterEquals }
func (op Op) IsTexture() bool    { return op >= Sample && op <= TextureSize }
func (op Op) IsIntrinsic() bool  { return op >= Abs }

// IsAccess reports whether the operation is a constant, a variable, or a part of a value.
func (op Op) IsAccess() bool { return op <= Swizzle }

// IsArithmetic reports whether the operation is one of + - * /.
func (op Op) IsArithmetic() bool { return op >= Add && op <= Div }

// IsBitwise reports whether the operation is one of & | ^.
func (op Op) IsBitwise() bool { return op >= BitAnd && op <= BitXor }

// IsShift reports whether the operation is << or >>.
func (op Op) IsShift() bool { return op == ShiftLeft || op == ShiftRight }

// IsFiltered reports whether the operation reads a texture through its sampler.
func (op Op) IsFiltered() bool { return op >= Sample && op <= SampleGrad }

// OnlyMoves reports whether the operation reads or regroups values, and computes none.
func (op Op) OnlyMoves() bool { return op <= Splat }

// IsPeriodic reports whether the operation keeps only the low digits of a large argument, and so magnifies its error.
func (op Op) IsPeriodic() bool {
	return op == Frac || op == Fmod || op == Sin || op == Cos || op == Tan
}

// IsDerivative reports whether the operation looks at neighbouring pixels.
func (op Op) IsDerivative() bool {
	return op == Ddx || op == Ddy || op == Fwidth || op == Sample || op == SampleBias
}

var opNames = [Abs]string{
	"const", "load", "field", "index", "swizzle", "construct", "splat", "convert", "call", "select", "mul", "transpose",
	"-", "!", "~", "+", "-", "*", "/", "%", "&&", "||", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=",
	"Sample", "SampleLevel", "SampleBias", "SampleGrad", "Texel", "TextureSize",
}

// String returns an operator's symbol, or any other operation's name.
func (op Op) String() string {
	if op.IsIntrinsic() {
		return op.Intrinsic().Name
	}
	return opNames[op]
}
