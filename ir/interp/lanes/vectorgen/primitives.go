package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// formula turns one register's worth of each operand into one of the result. Out may be any of them, so it is written last.
type formula func(a vec, b, c op, out vec)

func plain(f formula) func() formula { return func() formula { return f } }

func primitives() {
	type instruction struct {
		name string
		op   lanes.Op
		do   func(...op)
	}
	for _, k := range []instruction{{"move", lanes.Move, build.VMOVUPS}, {"sqrt", lanes.Sqrt, build.VSQRTPS}, {"toFloat", lanes.ToFloat, build.VCVTDQ2PS}} {
		kernel(k.name, k.op, 1, plain(func(a vec, _, _ op, out vec) { k.do(a, out) }))
	}
	for _, k := range []instruction{
		{"add", lanes.Add, build.VADDPS}, {"sub", lanes.Sub, build.VSUBPS}, {"mul", lanes.Mul, build.VMULPS}, {"div", lanes.Div, build.VDIVPS},
		{"intAdd", lanes.IntAdd, build.VPADDD}, {"intSub", lanes.IntSub, build.VPSUBD}, {"intMul", lanes.IntMul, build.VPMULLD},
		{"intMin", lanes.IntMin, build.VPMINSD}, {"intMax", lanes.IntMax, build.VPMAXSD},
		{"and", lanes.And, build.VANDPS}, {"or", lanes.Or, build.VORPS}, {"xor", lanes.Xor, build.VXORPS},
		{"shiftLeft", lanes.ShiftLeft, build.VPSLLVD}, {"shiftRight", lanes.ShiftRight, build.VPSRLVD}, {"shiftSigned", lanes.ShiftSigned, build.VPSRAVD},
	} {
		kernel(k.name, k.op, 2, plain(func(a vec, b, _ op, out vec) { k.do(b, a, out) }))
	}
	for mode, k := range []instruction{nearest: {name: "round", op: lanes.Round}, down: {name: "floor", op: lanes.Floor}, up: {name: "ceil", op: lanes.Ceil}, towardZero: {name: "trunc", op: lanes.Trunc}} {
		kernel(k.name, k.op, 1, plain(func(a vec, _, _ op, out vec) { round(mode, a, out) }))
	}
	for predicate, k := range []instruction{equal: {name: "equal", op: lanes.Equal}, less: {name: "less", op: lanes.Less}, lessEqual: {name: "lessEqual", op: lanes.LessEqual}} {
		kernel(k.name, k.op, 2, plain(func(a vec, b, _ op, out vec) { spread(compare(predicate, a, b), out) }))
	}
	kernel("intEqual", lanes.IntEqual, 2, plain(func(a vec, b, _ op, out vec) { spread(test(build.VPCMPEQD, b, a), out) }))
	kernel("intLess", lanes.IntLess, 2, plain(func(a vec, b, _ op, out vec) { spread(test(build.VPCMPGTD, a, load(b)), out) }))
	kernel("beyond", lanes.Beyond, 3, beyond)
	kernel("mulAdd", lanes.MulAdd, 3, plain(func(a vec, b, c op, out vec) { build.VADDPS(c, apply(build.VMULPS, b, a), out) }))
	kernel("select", lanes.Select, 3, plain(func(a vec, b, c op, out vec) { blend(signs(a), b, load(c), out) }))
	kernel("min", lanes.Min, 2, extreme(build.VMINPS))
	kernel("max", lanes.Max, 2, extreme(build.VMAXPS))
	kernel("toInt", lanes.ToInt, 1, toInt)
	kernel("toHalf", lanes.ToHalf, 1, toHalf)
	kernel("unpack", lanes.Unpack, 2, unpack)
	kernel("pack", lanes.Pack, 3, pack)
	kernel("gather", lanes.Gather, 1, gather)
	kernel("ddx", lanes.Ddx, 1, plain(func(a vec, _, _ op, out vec) { build.VSUBPS(apply(build.VMOVSLDUP, a), apply(build.VMOVSHDUP, a), out) }))
	ddy()
	kernel("hash", lanes.Hash, 3, hash)
	kernel("ontoGrid", lanes.OntoGrid, 3, ontoGrid)
	kernel("jitter", lanes.Jitter, 3, jitter)
	kernel("wild", lanes.Wild, 3, wild)
	kernel("noisyAdd", lanes.NoisyAdd, 3, noisyAdd)
	kernel("noisyMul", lanes.NoisyMul, 3, noisyMul)
}

func extreme(instruction func(...op)) func() formula {
	return plain(func(a vec, from, _ op, out vec) {
		b := load(from)
		blend(compare(unordered, b, b), a, apply(instruction, b, a), out)
	})
}

func beyond() formula {
	unsigned, zero := constant(math.MaxInt32), constant(0)
	return func(a vec, b, c op, out vec) {
		blend(test(build.VPCMPGTD, c, apply(build.VANDPS, b, unsigned)), a, zero, out)
	}
}

func toInt() formula {
	limit, largest, zero := float(1<<31), constant(math.MaxInt32), constant(0)
	return func(a vec, _, _ op, out vec) {
		saturated := blended(compare(greaterEqual, a, limit), largest, apply(build.VCVTTPS2DQ, a))
		blend(compare(ordered, a, a), saturated, zero, out)
	}
}

func toHalf() formula {
	unsigned, infinity, limit, scale, least := constant(math.MaxInt32), constant(0x7f800000), float(65520), float(8192), float(0.5)
	return func(a vec, _, _ op, out vec) {
		size := apply(build.VANDPS, unsigned, a)
		pusher := apply(build.VMAXPS, least, apply(build.VMULPS, scale, apply(build.VANDPS, infinity, a)))
		rounded := apply(build.VSUBPS, pusher, apply(build.VADDPS, pusher, size))
		build.VORPS(apply(build.VANDNPS, a, unsigned), blended(compare(greaterEqual, size, limit), infinity, rounded), out)
	}
}

func unpack() formula {
	low, scale := constant(255), float(1.0/255)
	return func(a vec, b, _ op, out vec) {
		build.VMULPS(scale, apply(build.VCVTDQ2PS, apply(build.VANDPS, low, apply(build.VPSRLVD, b, a))), out)
	}
}

func pack() formula {
	zero, one, scale, half := constant(0), float(1), float(255), float(0.5)
	return func(a vec, b, c op, out vec) {
		clamped := apply(build.VMINPS, one, apply(build.VMAXPS, zero, a)) // NaN gives the second operand, zero
		level := apply(build.VCVTTPS2DQ, apply(build.VADDPS, half, apply(build.VMULPS, scale, clamped)))
		build.VORPS(c, apply(build.VPSLLVD, b, level), out)
	}
}

// A gather instruction is slow, and neighbouring pixels mostly read one short stretch of a row of texels.
// So a register whose indices all lie within a window about its first is filled by shuffling that window.
func gather() formula {
	table, last := pointer("Table"), broadcast(field("Last"))
	window := either(8, 32)
	outside := constant(uint32(-window))
	lastStart := build.GP64()
	build.MOVLQZX(field("Last"), lastStart)
	build.SUBQ(operand.U8(window-1), lastStart)
	labels := 0
	return func(a vec, _, _ op, out vec) {
		labels++
		scattered, done := fmt.Sprint("scattered", labels), fmt.Sprint("done", labels)
		index, start := apply(build.VPMINUD, last, a).(reg.VecVirtual), build.GP64()
		build.VMOVD(index.AsX(), start.As32())
		build.SUBQ(operand.U8(either(0, 4)), start) // a little room, for a row that wavers
		build.CMPQ(start, lastStart)
		build.CMOVQGT(lastStart, start)
		build.TESTQ(start, start)
		build.JS(operand.LabelRef(scattered))
		within, first := apply(build.VPSUBD, broadcast(start.As32()), index), operand.Mem{Base: table, Index: start, Scale: 4}
		if wide {
			astray := test(build.VPTESTMD, outside, within)
			build.KORTESTW(astray, astray)
			build.JNE(operand.LabelRef(scattered))
			build.VMOVUPS(first, out)
			build.VPERMT2D(first.Offset(64), within, out)
		} else {
			build.VPTEST(outside, within)
			build.JNE(operand.LabelRef(scattered))
			build.VPERMD(first, within, out)
		}
		build.JMP(operand.LabelRef(done))

		build.Label(scattered)
		all, each := test(build.VPCMPEQD, last, last), operand.Mem{Base: table, Index: index, Scale: 4}
		build.VXORPS(last, last, out)
		if wide {
			build.VPGATHERDD(each, all, out)
		} else {
			build.VPGATHERDD(all, each, out)
			build.VORPS(index, all, all) // keeps the three registers distinct, as the gather demands
		}
		build.Label(done)
	}
}

func hash() formula {
	unsigned, operandMixer, sumMixer := constant(math.MaxInt32), constant(lanes.OperandMixer), constant(lanes.SumMixer)
	return func(a vec, b, salt op, out vec) {
		scramble := func(x op) vec {
			mixed := apply(build.VPMULLD, operandMixer, apply(build.VXORPS, salt, apply(build.VANDPS, x, unsigned)))
			return apply(build.VXORPS, mixed, apply(build.VPSRLD, operand.U8(15), mixed))
		}
		build.VPSRLD(operand.U8(32-lanes.HashBits), apply(build.VPMULLD, sumMixer, apply(build.VPADDD, scramble(a), scramble(b))), out)
	}
}

func ontoGrid() formula {
	reach, half := float(lanes.GridReach), float(0.5).(reg.VecVirtual)
	doubleHalf := apply(build.VCVTPS2PD, either(half.AsX(), half.AsY()))
	return func(a vec, b, c op, out vec) {
		inDoubles(out, []vec{a, load(b), apply(build.VMULPS, c, reach)}, func(x []vec) vec {
			steps := apply(build.VDIVPD, x[1], x[0])
			return apply(build.VSUBPD, steps, roundDoubles(down, apply(build.VADDPD, x[2], apply(build.VADDPD, doubleHalf, steps))))
		})
	}
}

func jitter() formula {
	unlessNaN := unlessNaN()
	return func(x vec, amount, random op, out vec) {
		unlessNaN(apply(build.VADDPS, apply(build.VMULPS, random, load(amount)), x), x, out)
	}
}

func wild() formula {
	pole, size := float(lanes.WildPole), constant(math.MaxInt32)
	return func(a vec, _, c op, out vec) {
		random := load(c)
		blend(compare(unordered, a, a), apply(build.VDIVPS, apply(build.VSUBPS, apply(build.VANDPS, random, size), pole), random), a, out)
	}
}

// rounded returns what gives a result its error of rounding, where it is not exact.
func rounded() func(x vec, inexact condition, random op, out vec) {
	rounding, jitter := float(lanes.Rounding), jitter()
	return func(x vec, inexact condition, random op, out vec) {
		jitter(x, productWhere(inexact, x, rounding), random, out)
	}
}

func noisyAdd() formula {
	finish := rounded()
	return func(a vec, from, c op, out vec) {
		b := load(from)
		sum := apply(build.VADDPS, b, a)
		finish(sum, or(compare(unequal, apply(build.VSUBPS, a, sum), b), compare(unequal, apply(build.VSUBPS, b, sum), a)), c, out)
	}
}

func noisyMul() formula {
	finish, zero := rounded(), constant(0)
	return func(a vec, from, c op, out vec) {
		b := load(from)
		product, lost := apply(build.VMULPS, b, a), apply(build.VMOVUPS, a)
		build.VFMSUB132PS(b, product, lost)
		finish(product, compare(unequal, lost, zero), c, out)
	}
}
