package ir

import (
	"math"
	"slices"

	"github.com/shaderport/shaderport/diag"
)

// Expr is a pure expression. It never changes once built, so trees may share nodes.
type Expr struct {
	Op Op
	// Macro counts from 1 in Program.Macros, if the author wrote a macro's name here. It is only a hint.
	Macro uint16
	Imm   uint32 // a Const's bits, a Field's index, or a Swizzle's components in two bits each
	Pos   diag.Pos
	Type  *Type
	Args  []*Expr
	ref   any
}

// Var returns the variable that a Load reads.
func (e *Expr) Var() *Var { return e.ref.(*Var) }

// Func returns the function that a Call calls.
func (e *Expr) Func() *Func { return e.ref.(*Func) }

// Sampler returns what a texture operation reads.
func (e *Expr) Sampler() *Sampler { return e.ref.(*Sampler) }

// Spelling returns a Const as its author wrote it, less any suffix, or "".
func (e *Expr) Spelling() string {
	text, _ := e.ref.(string)
	return text
}

// Lane returns the component that a Swizzle puts in place i.
func (e *Expr) Lane(i int) int { return int(e.Imm >> (2 * i) & 3) }

// colorLetters marks a Swizzle that its author spelled with r, g, b and a.
const colorLetters = 1 << 8

// InColorLetters returns e, spelled with r, g, b and a if it is a Swizzle.
func (e *Expr) InColorLetters() *Expr {
	if e.Op != Swizzle {
		return e
	}
	c := *e
	c.Imm |= colorLetters
	return &c
}

// IsInColorLetters reports whether e is a Swizzle that is spelled with r, g, b and a.
func (e *Expr) IsInColorLetters() bool { return e.Op == Swizzle && e.Imm&colorLetters != 0 }

// Lanes returns all the components that a Swizzle picks.
func (e *Expr) Lanes() []int {
	lanes := make([]int, e.Type.Cols)
	for i := range lanes {
		lanes[i] = e.Lane(i)
	}
	return lanes
}

// Number returns the value of a Const.
func (e *Expr) Number() float64 { return e.Type.Scalar.Decode(e.Imm) }

// Decode reads the bits of a number of this kind. True is any value but zero.
func (s Scalar) Decode(bits uint32) float64 {
	switch s {
	case Bool:
		return float64(min(bits, 1))
	case Int:
		return float64(int32(bits))
	case Uint:
		return float64(bits)
	}
	return float64(math.Float32frombits(bits))
}

// Encode returns the bits of x as a number of this kind. True is all ones, which makes it a mask.
func (s Scalar) Encode(x float64) uint32 {
	switch {
	case s.IsFloat():
		return math.Float32bits(float32(x))
	case s == Bool && x != 0:
		return math.MaxUint32
	}
	return uint32(int64(x))
}

// At returns a copy of e at another position.
func (e *Expr) At(pos diag.Pos) *Expr {
	c := *e
	c.Pos = pos
	return &c
}

// With returns a copy of e with another type and other arguments.
func (e *Expr) With(t *Type, args ...*Expr) *Expr {
	c := withArgs(*e, args)
	c.Type = t
	return c
}

// IsPath reports whether e names a variable or a part of one.
func (e *Expr) IsPath() bool { return e.Root() != nil }

// Root returns the variable that the path e leads into, or nil if e is no path.
func (e *Expr) Root() *Var {
	for e.Op == Field || e.Op == Index || e.Op == Swizzle {
		e = e.Args[0]
	}
	if e.Op != Load {
		return nil
	}
	return e.Var()
}

// IsCheap reports whether e can be written several times without cost or clutter.
func (e *Expr) IsCheap() bool {
	switch e.Op {
	case Const, Load:
		return true
	case Field, Index, Swizzle, Splat:
		return !slices.ContainsFunc(e.Args, func(a *Expr) bool { return !a.IsCheap() })
	}
	return false
}

// IsZero reports whether e spells the zero value of its type.
func (e *Expr) IsZero() bool {
	return !e.Contains(func(e *Expr) bool { return e.Op != Construct && e.Op != Splat && (e.Op != Const || e.Imm != 0) })
}

// Equal reports whether a and b are the same expression.
func Equal(a, b *Expr) bool {
	sameImm := a.Imm == b.Imm || a.Op == Swizzle && a.Imm^b.Imm == colorLetters
	return a == b || a.Op == b.Op && sameImm && a.ref == b.ref && Same(a.Type, b.Type) && slices.EqualFunc(a.Args, b.Args, Equal)
}

// EncodeAll applies Encode to each number.
func (s Scalar) EncodeAll(numbers []float64) []uint32 {
	bits := make([]uint32, len(numbers))
	for i, x := range numbers {
		bits[i] = s.Encode(x)
	}
	return bits
}
