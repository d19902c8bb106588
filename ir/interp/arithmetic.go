package interp

import (
	"math"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

const (
	signBit = 1 << 31
	// divisionError is the relative error allowed to a quotient or a square root.
	divisionError = 3e-7
)

func (b *Builder) noisy() bool { return b.Noise && b.quiet == 0 }

// errs reports whether an operation on two values gets noise.
func (b *Builder) errs(x, y Value) bool {
	return b.noisy() && !(b.Grain && b.isConstant(x) && b.isConstant(y))
}

// Exactly builds code that gets no noise.
func (b *Builder) Exactly(code func()) {
	b.quiet++
	code()
	b.quiet--
}

// Jitter returns x, which under noise is off by up to amount, as the Machine's Mix scales it.
func (b *Builder) Jitter(x, amount Value) Value {
	if !b.errs(x, amount) {
		return x
	}
	return b.op2(lanes.Jitter, x, amount)
}

func (b *Builder) bounded(x, amount Value) Value {
	if !b.errs(x, amount) || amount == Zero {
		return x
	}
	return b.intern(node{op: lanes.Jitter, a: x, b: amount, imm: steady})
}

func (b *Builder) approximate(x Value) Value {
	if !b.errs(x, x) {
		return x
	}
	return b.intern(node{op: lanes.Jitter, a: x, b: b.op2(lanes.Mul, x, b.Float(divisionError)), imm: quotient})
}

func (b *Builder) add(x, y Value) Value {
	if b.errs(x, y) {
		return b.op2(lanes.NoisyAdd, x, y)
	}
	return b.op2(lanes.Add, x, y)
}

func (b *Builder) mul(x, y Value) Value {
	if b.errs(x, y) {
		return b.op2(lanes.NoisyMul, x, y)
	}
	return b.op2(lanes.Mul, x, y)
}

func (b *Builder) flipSign(x Value) Value { return b.op2(lanes.Xor, x, b.Bits(signBit)) }

// Arithmetic adds, subtracts, multiplies or divides floats.
func (b *Builder) Arithmetic(op ir.Op, x, y Value) Value {
	v, _ := b.floatOp(op, ir.Float, x, y)
	return v
}

func (b *Builder) floatOp(op ir.Op, _ ir.Scalar, x, y Value) (Value, bool) {
	switch op {
	case ir.Neg:
		return b.flipSign(x), true
	case ir.Abs:
		return b.and(x, b.Bits(signBit-1)), true
	case ir.Add:
		return b.add(x, y), true
	case ir.Sub:
		if b.noisy() {
			return b.add(x, b.flipSign(y)), true
		}
		return b.op2(lanes.Sub, x, y), true
	case ir.Mul:
		return b.mul(x, y), true
	case ir.Div:
		const mantissa = 1<<23 - 1
		if bits, ok := b.Constant(y); ok && bits&mantissa == 0 { // a power of two has an exact reciprocal
			return b.mul(x, b.Float(1/math.Float32frombits(bits))), true
		}
		return b.approximate(b.op2(lanes.Div, x, y)), true
	case ir.Sqrt:
		return b.approximate(b.op1(lanes.Sqrt, x)), true
	}
	primitive, ok := exactOps[op]
	if !ok {
		return 0, false
	}
	switch op {
	case ir.Min, ir.Max:
		x, y = b.Decide(x), b.Decide(y)
	case ir.Ddx, ir.Ddy:
		return b.derivative(b.op1(primitive, x)), true
	}
	return b.op2(primitive, x, y), true
}

var exactOps = map[ir.Op]lanes.Op{
	ir.Min: lanes.Min, ir.Max: lanes.Max, ir.Floor: lanes.Floor, ir.Ceil: lanes.Ceil, ir.Trunc: lanes.Trunc, ir.Round: lanes.Round,
	ir.Ddx: lanes.Ddx, ir.Ddy: lanes.Ddy,
}

func (b *Builder) integerOp(op ir.Op, s ir.Scalar, x, y Value) (Value, bool) {
	signed := func(yes, no lanes.Op) lanes.Op {
		if s == ir.Int {
			return yes
		}
		return no
	}
	switch op {
	case ir.Neg:
		return b.op2(lanes.IntSub, Zero, x), true
	case ir.Abs:
		return b.choose(b.less(s, x, Zero), b.op2(lanes.IntSub, Zero, x), x), true
	case ir.Add:
		return b.op2(lanes.IntAdd, x, y), true
	case ir.Sub:
		return b.op2(lanes.IntSub, x, y), true
	case ir.Mul:
		return b.op2(lanes.IntMul, x, y), true
	case ir.Div:
		return b.op2(signed(lanes.IntDiv, lanes.UintDiv), x, y), true
	case ir.Rem:
		rest := b.op2(lanes.IntSub, x, b.op2(lanes.IntMul, y, b.op2(signed(lanes.IntDiv, lanes.UintDiv), x, y)))
		return b.or(rest, b.op2(lanes.IntEqual, y, Zero)), true
	case ir.Min:
		return b.choose(b.less(s, x, y), x, y), true
	case ir.Max:
		return b.choose(b.less(s, x, y), y, x), true
	case ir.ShiftLeft:
		return b.op2(lanes.ShiftLeft, x, y), true
	case ir.ShiftRight:
		return b.op2(signed(lanes.ShiftSigned, lanes.ShiftRight), x, y), true
	}
	return 0, false
}

func (b *Builder) less(s ir.Scalar, x, y Value) Value {
	switch {
	case s.IsFloat():
		return b.op2(lanes.Less, x, y)
	case s == ir.Uint:
		x, y = b.flipSign(x), b.flipSign(y)
	}
	return b.op2(lanes.IntLess, x, y)
}

func (b *Builder) compare(op ir.Op, s ir.Scalar, x, y Value) Value {
	switch op {
	case ir.NotEquals:
		return b.not(b.compare(ir.Equals, s, x, y))
	case ir.Less:
		return b.less(s, x, y)
	case ir.Greater:
		return b.less(s, y, x)
	case ir.GreaterEquals:
		return b.compare(ir.LessEquals, s, y, x)
	case ir.LessEquals:
		if s.IsFloat() {
			return b.op2(lanes.LessEqual, x, y)
		}
		return b.not(b.less(s, y, x))
	}
	if s.IsFloat() {
		return b.op2(lanes.Equal, x, y)
	}
	return b.op2(lanes.IntEqual, x, y)
}

// drawnTo returns y, or in some runs x if the two are computed fractions that nearly meet. Numbers that noise
// carries past each other can be equal on a GPU, but one run in thousands would happen to show it.
func (b *Builder) drawnTo(x, y Value, comparison ir.Op) Value {
	if x == y || b.isConstant(x) || b.isConstant(y) {
		return y
	}
	reach := b.Float(1.0 / 16384) // where neither x < y nor y < x holds
	if comparison == ir.Equals || comparison == ir.NotEquals {
		reach = b.Float(1.0 / 256)
	}
	size := func(v Value) Value { return b.and(v, b.Bits(signBit-1)) }
	near := b.op2(lanes.Less, size(b.op2(lanes.Sub, x, y)), b.op2(lanes.Mul, size(x), reach))
	spared := b.op2(lanes.Equal, b.intern(node{op: lanes.Jitter, a: x, b: x, imm: tie}), x)
	whole := b.op2(lanes.Equal, b.op1(lanes.Floor, x), x)
	return b.choose(b.and(near, b.not(b.or(spared, whole))), x, y)
}

func (b *Builder) convert(x Value, from, to ir.Scalar) Value {
	switch {
	case from == ir.Bool:
		return b.and(x, b.Bits(to.Encode(1)))
	case from.IsFloat() && to == ir.Int:
		return b.op1(lanes.ToInt, b.Decide(x))
	case from.IsFloat():
		x = b.Decide(x)
		half := b.Float(signBit)
		high := b.flipSign(b.op1(lanes.ToInt, b.op2(lanes.Sub, x, half)))
		return b.choose(b.op2(lanes.LessEqual, half, x), high, b.op1(lanes.ToInt, b.op2(lanes.Max, x, Zero)))
	case !to.IsFloat():
		return x
	case from == ir.Int:
		return b.op1(lanes.ToFloat, x)
	}
	// Both halves convert exactly, so their sum rounds once.
	high := b.op1(lanes.ToFloat, b.op2(lanes.ShiftRight, x, b.Bits(16)))
	return b.op2(lanes.Add, b.op2(lanes.Mul, high, b.Float(1<<16)), b.op1(lanes.ToFloat, b.and(x, b.Bits(1<<16-1))))
}
