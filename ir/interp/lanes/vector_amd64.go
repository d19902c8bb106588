package lanes

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

var avx2 = [OpCount]Kernel{
	Move: moveAVX2, Add: addAVX2, Sub: subAVX2, Mul: mulAVX2, Div: divAVX2, MulAdd: mulAddAVX2, Sqrt: sqrtAVX2,
	Min: minAVX2, Max: maxAVX2, Floor: floorAVX2, Ceil: ceilAVX2, Trunc: truncAVX2, Round: roundAVX2,
	Equal: equalAVX2, Less: lessAVX2, LessEqual: lessEqualAVX2, ToFloat: toFloatAVX2, ToInt: toIntAVX2,
	IntAdd: intAddAVX2, IntSub: intSubAVX2, IntMul: intMulAVX2, IntMin: intMinAVX2, IntMax: intMaxAVX2,
	IntEqual: intEqualAVX2, IntLess: intLessAVX2, And: andAVX2, Or: orAVX2, Xor: xorAVX2,
	ShiftLeft: shiftLeftAVX2, ShiftRight: shiftRightAVX2, ShiftSigned: shiftSignedAVX2,
	Select: selectAVX2, Unpack: unpackAVX2, Pack: packAVX2, Gather: gatherAVX2,
	NoisyAdd: noisyAddAVX2, NoisyMul: noisyMulAVX2, Jitter: jitterAVX2, Wild: wildAVX2,
}

func vectorKernel(op Op) Kernel {
	if !hasAVX2 {
		return nil
	}
	return avx2[op]
}

// Any reports whether a condition holds in any lane.
func Any(v *Vector) bool {
	if hasAVX2 {
		return anyAVX2(v)
	}
	return anyPortable(v)
}
