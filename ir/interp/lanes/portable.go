package lanes

import (
	"math"
	"unsafe"
)

// each is small enough to be inlined together with f, which makes every kernel a plain loop.
func (o *Operands) each(f func(a, b, c uint32) uint32) {
	for i := range o.Lanes {
		n := uint8(i)
		o.Dst[n] = f(o.A[n&o.MaskA], o.B[n&o.MaskB], o.C[n&o.MaskC])
	}
}

const signBit = 1 << 31

func f32(bits uint32) float32 { return math.Float32frombits(bits) }
func f64(bits uint32) float64 { return float64(f32(bits)) }
func bits(x float32) uint32   { return math.Float32bits(x) }

func mask(b bool) uint32 {
	if b {
		return math.MaxUint32
	}
	return 0
}

func choose(b bool, yes, no uint32) uint32 {
	if b {
		return yes
	}
	return no
}

// The conversions to float32 in this file keep Go from fusing a product into the sum after it.

func jitter(x, amount, random float32) uint32 {
	moved := x + float32(amount*random)
	return choose(moved == moved, bits(moved), bits(x))
}

func rounded(x float32, exact bool, random float32) uint32 {
	return jitter(x, f32(bits(x*Rounding)&^mask(exact)), random)
}

func toInt(x float32) uint32 {
	switch {
	case x != x:
		return 0
	case x >= 1<<31:
		return math.MaxInt32
	}
	return uint32(int32(max(x, math.MinInt32)))
}

func toHalf(x uint32) uint32 {
	size := f32(x &^ signBit)
	if size >= 65520 {
		return x&signBit | bits(float32(math.Inf(1)))
	}
	// Adding a number 2^13 times as large pushes the spare bits out, rounding to even.
	pusher := max(f32(x&0x7f800000)*8192, 0.5)
	return x&signBit | bits(size+pusher-pusher)
}

func scramble(x, salt uint32) uint32 {
	x = (x&^signBit ^ salt) * OperandMixer
	return x ^ x>>15
}

// For a step of 0 it is NaN, which moves nothing.
func ontoGrid(x, step uint32, random float32) uint32 {
	steps := f64(x) / f64(step)
	return bits(float32(math.Floor(steps+0.5+float64(GridReach*random)) - steps))
}

var portable = [OpCount]func(*Operands){
	Move: func(o *Operands) { o.each(func(a, _, _ uint32) uint32 { return a }) },
	Add:  func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return bits(f32(a) + f32(b)) }) },
	Sub:  func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return bits(f32(a) - f32(b)) }) },
	Mul:  func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return bits(f32(a) * f32(b)) }) },
	Div:  func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return bits(f32(a) / f32(b)) }) },
	MulAdd: func(o *Operands) {
		o.each(func(a, b, c uint32) uint32 { return bits(float32(f32(a)*f32(b)) + f32(c)) })
	},
	Sqrt: func(o *Operands) { o.each(func(a, _, _ uint32) uint32 { return bits(float32(math.Sqrt(f64(a)))) }) },
	Min: func(o *Operands) {
		o.each(func(a, b, _ uint32) uint32 { return choose(f32(a) < f32(b) || math.IsNaN(f64(b)), a, b) })
	},
	Max: func(o *Operands) {
		o.each(func(a, b, _ uint32) uint32 { return choose(f32(a) > f32(b) || math.IsNaN(f64(b)), a, b) })
	},
	Floor: func(o *Operands) { o.each(func(a, _, _ uint32) uint32 { return bits(float32(math.Floor(f64(a)))) }) },
	Ceil:  func(o *Operands) { o.each(func(a, _, _ uint32) uint32 { return bits(float32(math.Ceil(f64(a)))) }) },
	Trunc: func(o *Operands) { o.each(func(a, _, _ uint32) uint32 { return bits(float32(math.Trunc(f64(a)))) }) },
	Round: func(o *Operands) {
		o.each(func(a, _, _ uint32) uint32 { return bits(float32(math.RoundToEven(f64(a)))) })
	},
	Equal:     func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return mask(f32(a) == f32(b)) }) },
	Less:      func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return mask(f32(a) < f32(b)) }) },
	LessEqual: func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return mask(f32(a) <= f32(b)) }) },
	ToFloat:   func(o *Operands) { o.each(func(a, _, _ uint32) uint32 { return bits(float32(int32(a))) }) },
	ToInt:     func(o *Operands) { o.each(func(a, _, _ uint32) uint32 { return toInt(f32(a)) }) },
	IntAdd:    func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return a + b }) },
	IntSub:    func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return a - b }) },
	IntMul:    func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return a * b }) },
	IntDiv: func(o *Operands) {
		o.each(func(a, b, _ uint32) uint32 { return uint32(int32(a)/int32(choose(b == 0, 1, b))) | mask(b == 0) })
	},
	UintDiv:  func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return a/max(b, 1) | mask(b == 0) }) },
	IntMin:   func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return uint32(min(int32(a), int32(b))) }) },
	IntMax:   func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return uint32(max(int32(a), int32(b))) }) },
	IntEqual: func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return mask(a == b) }) },
	IntLess:  func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return mask(int32(a) < int32(b)) }) },
	Beyond: func(o *Operands) {
		o.each(func(a, b, c uint32) uint32 { return a & mask(int32(b&^signBit) > int32(c)) })
	},
	And:         func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return a & b }) },
	Or:          func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return a | b }) },
	Xor:         func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return a ^ b }) },
	ShiftLeft:   func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return a << b }) },
	ShiftRight:  func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return a >> b }) },
	ShiftSigned: func(o *Operands) { o.each(func(a, b, _ uint32) uint32 { return uint32(int32(a) >> b) }) },
	Select:      func(o *Operands) { o.each(func(a, b, c uint32) uint32 { return choose(int32(a) < 0, b, c) }) },
	Unpack: func(o *Operands) {
		o.each(func(a, b, _ uint32) uint32 { return bits(float32(a>>b&255) * (1.0 / 255)) })
	},
	Pack: func(o *Operands) {
		o.each(func(a, b, c uint32) uint32 {
			return c | uint32(float32(min(f32(choose(f32(a) > 0, a, 0)), 1)*255)+0.5)<<b
		})
	},
	Gather: func(o *Operands) {
		table := unsafe.Slice(o.Table, o.Last+1)
		o.each(func(a, _, _ uint32) uint32 { return table[min(a, o.Last)] })
	},
	ToHalf: func(o *Operands) { o.each(func(a, _, _ uint32) uint32 { return toHalf(a) }) },
	Ddx:    func(o *Operands) { difference(o, 1) },
	Ddy:    func(o *Operands) { difference(o, Width) },
	Hash: func(o *Operands) {
		o.each(func(a, b, c uint32) uint32 { return (scramble(a, c) + scramble(b, c)) * SumMixer >> (32 - HashBits) })
	},
	OntoGrid: func(o *Operands) { o.each(func(a, b, c uint32) uint32 { return ontoGrid(a, b, f32(c)) }) },
	NoisyAdd: func(o *Operands) {
		o.each(func(a, b, c uint32) uint32 {
			sum := f32(a) + f32(b)
			return rounded(sum, sum-f32(a) == f32(b) && sum-f32(b) == f32(a), f32(c))
		})
	},
	NoisyMul: func(o *Operands) {
		o.each(func(a, b, c uint32) uint32 {
			product := float32(f32(a) * f32(b))
			return rounded(product, float32(f64(a)*f64(b)-float64(product)) == 0, f32(c))
		})
	},
	Wild: func(o *Operands) {
		o.each(func(a, _, c uint32) uint32 {
			return choose(math.IsNaN(f64(a)), bits(f32(c)/(WildPole-f32(c&^signBit))), a)
		})
	},
	Jitter: func(o *Operands) { o.each(func(a, b, c uint32) uint32 { return jitter(f32(a), f32(b), f32(c)) }) },
}

// difference subtracts the two pixels of each quad that are step lanes apart.
func difference(o *Operands, step uint8) {
	for i := range o.Lanes {
		n := uint8(i)
		o.Dst[n] = bits(f32(o.A[(n|step)&o.MaskA]) - f32(o.A[n&^step&o.MaskA]))
	}
}
