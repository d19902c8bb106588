package lanes

import (
	"math"
	"math/rand/v2"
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
	isFloat := op >= Add && op <= Round || op.IsNoisy()
	return a == b || isFloat && math.IsNaN(f64(a)) && math.IsNaN(f64(b))
}

func TestKernelsGiveTheSameBits(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	table := randomVector(source)
	for op := range OpCount {
		for round := range 200 {
			o := Operands{A: randomVector(source), B: randomVector(source), C: randomVector(source), Lanes: Count, Table: &table[0], Last: 30}
			for i, mask := range []*uint8{&o.MaskA, &o.MaskB, &o.MaskC} {
				if v := []*Vector{o.A, o.B, o.C}[i]; round>>i&1 == 0 {
					*mask = Varying
				} else {
					for lane := range Span {
						v[lane] = v[0]
					}
				}
			}
			var want, got Vector
			o.Dst = &want
			op.Portable()(&o)
			o.Dst = &got
			op.Fastest()(&o)
			for i := range want {
				if n := uint8(i); !sameBits(op, want[i], got[i]) {
					t.Fatalf("op %d on %#x, %#x, %#x: the portable kernel gives %#x and the fastest %#x", op, o.A[n&o.MaskA], o.B[n&o.MaskB], o.C[n&o.MaskC], want[i], got[i])
				}
			}
		}
	}
}

func TestAnySeesEveryLane(t *testing.T) {
	for _, any := range []func(*Vector) bool{Any, anyPortable} {
		if any(new(Vector)) {
			t.Error("an empty mask has a lane")
		}
		for lane := range Count {
			var v Vector
			if v[lane] = math.MaxUint32; !any(&v) {
				t.Errorf("lane %d is missed", lane)
			}
		}
	}
}
