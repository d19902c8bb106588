package lanes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var edges = []float32{0, 1, -1, 0.5, -0.5, 1.5, 2.5, 255, 1e-40, 3e38, -3e38, 1 << 31, -1 << 31, 1 << 24,
	float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN()), float32(math.Copysign(0, -1))}

func randomVector(source *rand.Rand) *Vector {
	v := new(Vector)
	for i := range v {
		v[i] = [...]uint32{source.Uint32(), source.Uint32N(40), bits(edges[source.IntN(len(edges))]), bits(source.Float32()*2 - 1), math.MaxUint32}[source.IntN(5)]
	}
	return v
}

// Which NaN an operation gives depends on the order of its operands, which Go does not promise.
func sameBits(op Op, a, b uint32) bool {
	isFloat := op >= Add && op <= Round || op >= ToHalf && op != Hash
	return a == b || isFloat && math.IsNaN(f64(a)) && math.IsNaN(f64(b))
}

func eachSet(t *testing.T, test func(*testing.T, *instructionSet)) {
	for _, set := range instructionSets() {
		t.Run(set.name, func(t *testing.T) { test(t, set) })
	}
}

func TestKernelsGiveTheSameBits(t *testing.T) {
	eachSet(t, func(t *testing.T, set *instructionSet) {
		source := rand.New(rand.NewPCG(1, 1))
		table := randomVector(source)
		for op := range OpCount {
			for round := range 256 {
				o := Operands{A: randomVector(source), B: randomVector(source), C: randomVector(source), Lanes: Count, Table: &table[0], Last: source.Uint32N(Count)}
				for lane := 0; op == Gather && round%3 == 0 && lane < Count; lane++ { // neighbours that read neighbours
					o.A[lane] = uint32(lane-10) + source.Uint32N(uint32(round/8+1))
				}
				for i, mask := range []*uint8{&o.MaskA, &o.MaskB, &o.MaskC} {
					if v := []*Vector{o.A, o.B, o.C}[i]; round>>i&1 == 0 {
						*mask = Varying
					} else {
						copy(v[:], slices.Repeat(v[:1], Span))
					}
				}
				var want, got, passed Vector
				o.Dst = &want
				portable[op](&o)

				// Each operand in turn comes from the step before.
				steps := []Step{{Op: Nothing}, {Op: op, Operands: o}, {Op: Stop}}
				s := &steps[1]
				if n := round >> 3 & 3; n < 3 {
					operand, mask := []**Vector{&s.A, &s.B, &s.C}[n], []*uint8{&s.MaskA, &s.MaskB, &s.MaskC}[n]
					steps[0] = Step{Op: Move, Fleeting: true, Operands: Operands{Dst: &passed, A: *operand, B: table, C: table, MaskA: *mask, Lanes: Count}}
					*operand, *mask = &passed, Varying
				}
				s.Dst = &got
				link(steps, set).Run(0)
				for i := range want {
					if n := uint8(i); !sameBits(op, want[i], got[i]) {
						t.Fatalf("op %d on %#x, %#x, %#x gives %#x, and %#x in the portable kernel", op, o.A[n&o.MaskA], o.B[n&o.MaskB], o.C[n&o.MaskC], got[i], want[i])
					}
				}
			}
		}
	})
}

func TestSteeringSeesEveryLane(t *testing.T) {
	eachSet(t, func(t *testing.T, set *instructionSet) {
		var condition Vector
		o := Operands{A: &condition, MaskA: Varying}
		code := link([]Step{{Op: Skip, Operands: o, Jump: 2}, {Op: Stop}, {Op: Watch, Operands: o}, {Op: Stop}}, set)
		if at := code.Run(0); at != 3 {
			t.Errorf("with no lane, the code stops at step %d", at)
		}
		for lane := range Count {
			condition = Vector{}
			if condition[lane] = math.MaxUint32; code.Run(0) != 1 || code.Run(2) != 2 {
				t.Errorf("lane %d is missed", lane)
			}
		}
		code.Mute(2)
		if code.Run(2) != 3 {
			t.Error("a step that was muted still stops")
		}
	})
}
