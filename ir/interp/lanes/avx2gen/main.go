// Command avx2gen writes the AVX2 kernels of package lanes.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/shaderport/shaderport/ir/interp/lanes"
)

type (
	op  = operand.Op
	ymm = reg.VecVirtual

	// step turns eight lanes of each operand into eight of the result. It may overwrite a.
	step func(a ymm, b, c op) ymm
)

// Predicates of VCMPPS.
const (
	equal        = 0
	less         = 1
	lessEqual    = 2
	unordered    = 3
	ordered      = 7
	greaterEqual = 13
)

func main() {
	build.Package("github.com/shaderport/shaderport/ir/interp/lanes")

	kernel("move", 1, plain(func(a ymm, _, _ op) ymm { return a }))
	for _, k := range []struct {
		name string
		do   func(...op)
	}{
		{"add", build.VADDPS}, {"sub", build.VSUBPS}, {"mul", build.VMULPS}, {"div", build.VDIVPS},
		{"intAdd", build.VPADDD}, {"intSub", build.VPSUBD}, {"intMul", build.VPMULLD},
		{"intMin", build.VPMINSD}, {"intMax", build.VPMAXSD}, {"intEqual", build.VPCMPEQD},
		{"and", build.VANDPS}, {"or", build.VORPS}, {"xor", build.VXORPS},
		{"shiftLeft", build.VPSLLVD}, {"shiftRight", build.VPSRLVD}, {"shiftSigned", build.VPSRAVD},
	} {
		kernel(k.name, 2, plain(func(a ymm, b, _ op) ymm { return apply(k.do, b, a) }))
	}
	for mode, name := range []string{"round", "floor", "ceil", "trunc"} {
		kernel(name, 1, plain(func(a ymm, _, _ op) ymm { build.VROUNDPS(operand.U8(8|mode), a, a); return a }))
	}
	for predicate, name := range []string{equal: "equal", less: "less", lessEqual: "lessEqual"} {
		kernel(name, 2, plain(func(a ymm, b, _ op) ymm { return compare(predicate, a, b) }))
	}
	kernel("mulAdd", 3, plain(func(a ymm, b, c op) ymm { return apply(build.VADDPS, c, apply(build.VMULPS, b, a)) }))
	kernel("sqrt", 1, plain(func(a ymm, _, _ op) ymm { return apply(build.VSQRTPS, a) }))
	kernel("toFloat", 1, plain(func(a ymm, _, _ op) ymm { return apply(build.VCVTDQ2PS, a) }))
	kernel("intLess", 2, plain(func(a ymm, b, _ op) ymm { return apply(build.VPCMPGTD, a, load(b)) }))
	kernel("select", 3, plain(func(a ymm, b, c op) ymm { return blend(a, b, load(c)) }))
	kernel("min", 2, extreme(build.VMINPS))
	kernel("max", 2, extreme(build.VMAXPS))
	kernel("toInt", 1, toInt)
	kernel("unpack", 2, unpack)
	kernel("pack", 3, pack)
	kernel("gather", 1, gather)
	kernel("jitter", 3, plain(func(a ymm, b, c op) ymm { return jitter(a, load(b), c) }))
	kernel("wild", 3, wild)
	kernel("noisyAdd", 3, noisyAdd)
	kernel("noisyMul", 3, noisyMul)
	anyLane()
	build.Generate()
}

// kernel writes the loop around a step. Prepare runs once before the loop.
func kernel(name string, operands int, prepare func() step) {
	const spanBytes = 4 * lanes.Span
	build.TEXT(name+"AVX2", build.NOSPLIT, "func(o *Operands)")
	build.Pragma("noescape")
	o := build.Dereference(build.Param("o"))
	dst := build.Load(o.Field("Dst"), build.GP64())
	var sources, strides [3]reg.Register
	for i, field := range []string{"A", "B", "C"}[:operands] {
		sources[i] = build.Load(o.Field(field), build.GP64())
		strides[i] = build.Load(o.Field("Mask"+field), build.GP64())
		build.ANDQ(operand.U32(spanBytes), strides[i])
	}
	do := prepare()
	end := build.GP64()
	build.LEAQ(operand.Mem{Base: dst, Disp: 4 * lanes.Count}, end)

	build.Label("span")
	for offset := 0; offset < spanBytes; offset += 32 {
		at := func(base reg.Register) op { return operand.Mem{Base: base, Disp: offset} }
		build.VMOVUPS(do(load(at(sources[0])), at(sources[1]), at(sources[2])), at(dst))
	}
	for i := range operands {
		build.ADDQ(strides[i], sources[i])
	}
	build.ADDQ(operand.U32(spanBytes), dst)
	build.CMPQ(dst, end)
	build.JNE(operand.LabelRef("span"))
	build.VZEROUPPER()
	build.RET()
}

func plain(s step) func() step { return func() step { return s } }

// apply runs an instruction, whose operands are in Go's reversed order, into a new register.
func apply(instruction func(...op), operands ...op) ymm {
	result := build.YMM()
	instruction(append(operands, result)...)
	return result
}

func load(from op) ymm { return apply(build.VMOVUPS, from) }

func compare(predicate int, a ymm, b op) ymm { return apply(build.VCMPPS, operand.U8(predicate), b, a) }

func blend(condition ymm, yes op, no ymm) ymm {
	result := build.YMM()
	build.VBLENDVPS(condition, yes, no, result)
	return result
}

func constant(bits uint32) ymm {
	scalar, low := build.GP32(), build.XMM()
	build.MOVL(operand.U32(bits), scalar)
	build.VMOVD(scalar, low)
	return apply(build.VPBROADCASTD, low)
}

func extreme(instruction func(...op)) func() step {
	return plain(func(a ymm, from, _ op) ymm {
		b := load(from)
		return blend(compare(unordered, b, b), a, apply(instruction, b, a))
	})
}

func toInt() step {
	limit := constant(math.Float32bits(1 << 31))
	return func(a ymm, _, _ op) ymm {
		saturated := apply(build.VXORPS, compare(greaterEqual, a, limit), apply(build.VCVTTPS2DQ, a))
		return apply(build.VANDPS, compare(ordered, a, a), saturated)
	}
}

func unpack() step {
	low, scale := constant(255), constant(math.Float32bits(1.0/255))
	return func(a ymm, b, _ op) ymm {
		return apply(build.VMULPS, scale, apply(build.VCVTDQ2PS, apply(build.VANDPS, low, apply(build.VPSRLVD, b, a))))
	}
}

func pack() step {
	zero, one, scale, half := constant(0), constant(math.Float32bits(1)), constant(math.Float32bits(255)), constant(math.Float32bits(0.5))
	return func(a ymm, b, c op) ymm {
		clamped := apply(build.VMINPS, one, apply(build.VMAXPS, zero, a)) // NaN gives the second operand, zero
		level := apply(build.VCVTTPS2DQ, apply(build.VADDPS, half, apply(build.VMULPS, scale, clamped)))
		return apply(build.VORPS, c, apply(build.VPSLLVD, b, level))
	}
}

func gather() step {
	o := build.Dereference(build.Param("o"))
	table, low := build.Load(o.Field("Table"), build.GP64()), build.XMM()
	build.VMOVD(build.Load(o.Field("Last"), build.GP32()), low)
	last := apply(build.VPBROADCASTD, low)
	return func(a ymm, _, _ op) ymm {
		index := apply(build.VPMINUD, last, a)
		all, result := apply(build.VPCMPEQD, last, last), apply(build.VXORPS, last, last)
		build.VPGATHERDD(all, operand.Mem{Base: table, Index: index, Scale: 4}, result)
		build.VORPS(index, all, all) // keeps the three registers distinct, as the gather demands
		return result
	}
}

func jitter(x, amount ymm, random op) ymm {
	moved := apply(build.VADDPS, apply(build.VMULPS, random, amount), x)
	return blend(compare(ordered, moved, moved), moved, x)
}

func wild() step {
	pole, size := constant(math.Float32bits(lanes.WildPole)), constant(math.MaxInt32)
	return func(a ymm, _, c op) ymm {
		number := apply(build.VDIVPS, apply(build.VSUBPS, apply(build.VANDPS, c, size), pole), load(c))
		return blend(compare(unordered, a, a), number, a)
	}
}

func noisyAdd() step {
	rounding := constant(math.Float32bits(lanes.Rounding))
	return func(a ymm, b, c op) ymm {
		sum := apply(build.VADDPS, b, a)
		exact := apply(build.VANDPS, compare(equal, apply(build.VSUBPS, a, sum), b), compare(equal, apply(build.VSUBPS, b, sum), a))
		return jitter(sum, apply(build.VANDNPS, apply(build.VMULPS, rounding, sum), exact), c)
	}
}

func noisyMul() step {
	rounding, zero := constant(math.Float32bits(lanes.Rounding)), constant(0)
	return func(a ymm, b, c op) ymm {
		product := apply(build.VMULPS, b, a)
		build.VFMSUB132PS(b, product, a)
		return jitter(product, apply(build.VANDNPS, apply(build.VMULPS, rounding, product), compare(equal, a, zero)), c)
	}
}

func anyLane() {
	build.TEXT("anyAVX2", build.NOSPLIT, "func(v *Vector) bool")
	build.Pragma("noescape")
	v := operand.Mem{Base: build.Load(build.Param("v"), build.GP64())}
	union := load(v)
	for offset := 32; offset < 4*lanes.Count; offset += 32 {
		build.VORPS(v.Offset(offset), union, union)
	}
	found := build.GP8()
	build.VTESTPS(union, union)
	build.SETNE(found)
	build.Store(found, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}
