package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These helpers hide how the two instruction sets differ. Operands are in Go's reversed order.

type (
	op  = operand.Op
	vec = reg.Register
	// condition is a vector's signs on AVX2, and a mask register on AVX-512.
	condition = reg.Register
)

// Predicates of VCMPPS.
const (
	equal        = 0
	less         = 1
	lessEqual    = 2
	unordered    = 3
	unequal      = 4
	ordered      = 7
	greaterEqual = 13
)

func fresh() vec { return either(build.YMM, build.ZMM)() }

// apply runs an instruction into a new register.
func apply(instruction func(...op), operands ...op) vec {
	result := fresh()
	instruction(append(operands, result)...)
	return result
}

func load(from op) vec {
	if r, ok := from.(vec); ok {
		return r
	}
	return apply(build.VMOVUPS, from)
}

func broadcast(scalar op) vec {
	low := build.XMM()
	build.VMOVD(scalar, low)
	return apply(build.VPBROADCASTD, low)
}

func constant(bits uint32) vec {
	scalar := build.GP32()
	build.MOVL(operand.U32(bits), scalar)
	return broadcast(scalar)
}

func float(x float32) vec { return constant(math.Float32bits(x)) }

// masked is for an instruction that writes all of its result despite a mask, which avo would take to read it too.
func masked(opcode string) func(...op) {
	return func(operands ...op) {
		last := len(operands) - 1
		build.Instruction(&ir.Instruction{Opcode: opcode, Operands: operands, Inputs: operands[:last], Outputs: operands[last:]})
	}
}

// test runs an instruction that compares.
func test(instruction func(...op), operands ...op) condition {
	c := either[condition](build.YMM(), build.K())
	instruction(append(operands, c)...)
	return c
}

func compare(predicate int, a vec, b op) condition {
	return test(build.VCMPPS, operand.U8(predicate), b, a)
}

func or(a, b condition) condition {
	return test(either(build.VORPS, func(x ...op) { build.KORW(x[0], x[1], x[2]) }), a, b)
}

// productWhere is zero where a condition does not hold.
func productWhere(c condition, a, b vec) vec {
	if wide {
		product := fresh()
		build.VMULPS_Z(b, a, c, product)
		return product
	}
	return apply(build.VANDPS, c, apply(build.VMULPS, b, a))
}

// unlessNaN returns what gives x, or where that is NaN, another value.
func unlessNaN() func(x, other, out vec) {
	if !wide {
		return func(x, other, out vec) { blend(compare(ordered, x, x), x, other, out) }
	}
	const keepForNaN = 0x11111100 // a digit for each class of number, of which the two lowest are NaN
	table := constant(keepForNaN)
	return func(x, other, out vec) {
		build.VMOVUPS(other, out)
		build.VFIXUPIMMPS(operand.U8(0), table, x, out)
	}
}

func signs(v vec) condition {
	if !wide {
		return v
	}
	c := build.K()
	build.VPMOVD2M(v, c)
	return c
}

// spread gives all ones where a comparison held.
func spread(c condition, out vec) {
	if wide {
		build.VPMOVM2D(c, out)
	} else {
		build.VMOVUPS(c, out)
	}
}

func blend(c condition, yes op, no, out vec) {
	if wide {
		masked("VBLENDMPS")(yes, no, c, out)
	} else {
		build.VBLENDVPS(c, yes, no, out)
	}
}

func blended(c condition, yes op, no vec) vec {
	out := fresh()
	blend(c, yes, no, out)
	return out
}

// Modes of rounding, as the instructions number them.
const (
	nearest = iota
	down
	up
	towardZero
)

func quietly(mode int) op { return operand.U8(8 | mode) }

func round(mode int, a, out vec) {
	if wide {
		build.VRNDSCALEPS(quietly(mode), a, out)
	} else {
		build.VROUNDPS(quietly(mode), a, out)
	}
}

func roundDoubles(mode int, a vec) vec {
	out := fresh()
	if wide {
		build.VRNDSCALEPD(quietly(mode), a, out)
	} else {
		build.VROUNDPD(quietly(mode), a, out)
	}
	return out
}

// inDoubles applies a formula to each half of the operands, widened to 64 bits, and narrows its results.
func inDoubles(out vec, operands []vec, do func(x []vec) vec) {
	var halves [2]reg.VecVirtual
	for i := range halves {
		var doubles []vec
		for _, v := range operands {
			half := either(build.XMM, build.YMM)()
			if wide {
				build.VEXTRACTF32X8(operand.U8(i), v, half)
			} else {
				build.VEXTRACTF128(operand.U8(i), v, half)
			}
			doubles = append(doubles, apply(build.VCVTPS2PD, half))
		}
		halves[i] = either(build.XMM, build.YMM)()
		either(build.VCVTPD2PSY, build.VCVTPD2PS)(do(doubles), halves[i])
	}
	if wide {
		build.VINSERTF32X8(operand.U8(0), halves[0], operands[0], out)
		build.VINSERTF32X8(operand.U8(1), halves[1], out, out)
	} else {
		build.VINSERTF128(operand.U8(0), halves[0], operands[0], out)
		build.VINSERTF128(operand.U8(1), halves[1], out, out)
	}
}
