// Package lanes has the interpreter's primitives: operations on many 32-bit values at once.
// Each has a portable form, and most have twins for AVX2 and AVX-512 that give the same bits.
package lanes

//go:generate go run ./vectorgen -out kernels_amd64.s -stubs kernels_amd64.go -pkg lanes

const (
	Width  = 32 // pixels in a row of a batch
	Height = 8
	Count  = Width * Height

	// Span is how many lanes of a value that is the same in all of them must be filled.
	Span = 32
)

// Vector holds one value for each pixel of a batch, row by row. A condition is all ones or all zeros.
type Vector [Count]uint32

// Operands are what one run of a kernel works on. Dst may be any of the others, except for Ddx and Ddy.
type Operands struct {
	Dst, A, B, C *Vector
	// A lane's number is masked with these: Varying, or 0 for a value that is the same everywhere.
	MaskA, MaskB, MaskC uint8
	Lanes               int     // Count, or 1 to fold constants with a portable kernel
	Table               *uint32 // what Gather reads
	Last                uint32  // its highest index
}

// Varying is the mask of an operand with a value in each lane.
const Varying = Count - 1

// Op names a primitive.
type Op uint8

const (
	Move Op = iota
	Add
	Sub
	Mul
	Div
	MulAdd // rounds twice
	Sqrt
	Min // of a number and NaN, the number
	Max
	Floor
	Ceil
	Trunc
	Round
	Equal
	Less
	LessEqual
	ToFloat // from int
	ToInt   // truncates and saturates; NaN gives 0
	IntAdd
	IntSub
	IntMul
	IntDiv // by zero, all ones
	UintDiv
	IntMin
	IntMax
	IntEqual
	IntLess
	Beyond // A, where the size of the float B has greater bits than the int C, as NaN has than any number
	And
	Or
	Xor
	ShiftLeft // by 32 or more, zero
	ShiftRight
	ShiftSigned
	Select // B where A, else C
	Unpack // the byte of A that starts at bit B, from 0 to 1
	Pack   // C, with A as the byte that starts at bit B
	Gather // Table[A], or its last entry
	ToHalf // the nearest float of 16 bits
	Ddx
	Ddy
	Hash     // HashBits that A and B give under the salt C, whatever their order and their signs
	OntoGrid // the share of a step B that takes A to a whole number of steps, up or down as the random C says

	// These model a GPU's error, with C random between -1 and 1.
	NoisyAdd // off by up to Rounding of the result, unless that is exact
	NoisyMul
	Jitter // A, off by up to B
	Wild   // A, or if that is NaN, any number at all

	OpCount
)

// HashBits is how many bits Hash gives.
const HashBits = 12

// The odd numbers that Hash multiplies each operand by, and their sum.
const (
	OperandMixer = 0x9e3779b1
	SumMixer     = 0x85ebca6b
)

// GridReach is how far, in steps, OntoGrid's random number moves a value before it is rounded.
const GridReach = 0.49

// Rounding is the relative error allowed to an inexact sum or product.
const Rounding = 1.2e-7

// WildPole lies just past the largest random number, so that a few of Wild's are very large.
const WildPole = 1.001

// IsNoisy reports whether the primitive's C operand is random.
func (op Op) IsNoisy() bool { return op >= NoisyAdd && op < OpCount }

// Apply runs the primitive on single values.
func (op Op) Apply(scratch *[4]Vector, a, b, c uint32) uint32 {
	scratch[1][0], scratch[2][0], scratch[3][0] = a, b, c
	portable[op](&Operands{Dst: &scratch[0], A: &scratch[1], B: &scratch[2], C: &scratch[3], Lanes: 1})
	return scratch[0][0]
}
