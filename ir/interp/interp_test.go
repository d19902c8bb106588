package interp_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/ir/interp/lanes"
	"github.com/shaderport/shaderport/parser/lower"
)

// compile returns a machine for the last function of some HLSL, whose parameters and result are scalars.
func compile(source string, noise bool) (m *interp.Machine, inputs []*lanes.Vector, result func(lane int) uint32) {
	f := lower.Support(source, nil)
	b := interp.NewBuilder(interp.Options{Support: lower.Support, Files: new(diag.Files), Noise: noise})
	var args [][]interp.Value
	for range f.Params {
		args = append(args, []interp.Value{b.Input()})
	}
	output := b.Call(f, args...)[0]
	m = b.Finish(output).NewMachine()
	for _, a := range args {
		if inputs = append(inputs, m.Input(a[0])); inputs[len(inputs)-1] == nil {
			inputs[len(inputs)-1] = new(lanes.Vector)
		}
	}
	return m, inputs, m.Output(output).At
}

func TestFloatIntrinsicsAgreeWithGo(t *testing.T) {
	one := func(f func(float64) float64) func(x, _ float64) float64 {
		return func(x, _ float64) float64 { return f(x) }
	}
	for _, c := range []struct {
		formula   string
		want      func(x, y float64) float64
		low, high float64
		tolerance float64 // relative to the result, or to 1 if that is larger
	}{
		{"sin(x)", one(math.Sin), -1000, 1000, 3e-7},
		{"cos(x)", one(math.Cos), -1000, 1000, 3e-7},
		{"sin(x)", one(math.Sin), -1e5, 1e5, 1e-5},
		{"tan(x)", one(math.Tan), -1.5, 1.5, 2e-6},
		{"asin(x)", one(math.Asin), -1, 1, 4e-7},
		{"acos(x)", one(math.Acos), -1, 1, 4e-7},
		{"atan(x)", one(math.Atan), -20, 20, 3e-7},
		{"atan2(x, y)", math.Atan2, -5, 5, 3e-7},
		{"exp2(x)", one(math.Exp2), -100, 100, 3e-7},
		{"exp(x)", one(math.Exp), -10, 10, 2e-6},
		{"log2(x)", one(math.Log2), 1e-6, 1000, 3e-7},
		{"log(x)", one(math.Log), 0.1, 4, 3e-7},
		{"log10(x)", one(math.Log10), 0.1, 1e6, 3e-7},
		{"pow(x, y)", math.Pow, 0.01, 6, 3e-6},
		{"sinh(x)", one(math.Sinh), -5, 5, 1e-6},
		{"cosh(x)", one(math.Cosh), -5, 5, 1e-6},
		{"tanh(x)", one(math.Tanh), -200, 200, 3e-7},
		{"rsqrt(x)", func(x, _ float64) float64 { return 1 / math.Sqrt(x) }, 0.01, 100, 3e-7},
		{"fmod(x, 2)", func(x, _ float64) float64 { return math.Mod(x, 2) }, -50, 50, 0},
		{"frac(x)", func(x, _ float64) float64 { return x - math.Floor(x) }, -50, 50, 1e-7},
		{"round(x)", one(math.RoundToEven), -50, 50, 0},
		{"degrees(x)", func(x, _ float64) float64 { return x * 180 / math.Pi }, -7, 7, 2e-7},
		{"radians(x)", func(x, _ float64) float64 { return x * math.Pi / 180 }, -400, 400, 2e-7},
		{"ldexp(x, y)", func(x, y float64) float64 { return x * math.Exp2(y) }, -8, 8, 4e-7},
		{"length(float2(x, y))", math.Hypot, -9, 9, 2e-7},
		{"(float)(uint)x", one(math.Trunc), 0, 4e9, 0},
		{"f16tof32(f32tof16(x))", func(x, _ float64) float64 { return x }, -1000, 1000, 1e-3},
	} {
		m, in, result := compile(fmt.Sprintf("float f(float x, float y) { return %s; }", c.formula), false)
		source := rand.New(rand.NewPCG(2, 2))
		for range 40 {
			for lane := range lanes.Count {
				for _, v := range in {
					v[lane] = ir.Float.Encode(c.low + source.Float64()*(c.high-c.low))
				}
			}
			m.Run()
			for lane := range lanes.Count {
				x, y := ir.Float.Decode(in[0][lane]), ir.Float.Decode(in[1][lane])
				if got, want := ir.Float.Decode(result(lane)), c.want(x, y); !(math.Abs(got-want) <= c.tolerance*max(1, math.Abs(want))) {
					t.Fatalf("%s at %v, %v is %v, not %v", c.formula, x, y, got, want)
				}
			}
		}
	}
}

func TestBitIntrinsicsAgreeWithGo(t *testing.T) {
	for formula, want := range map[string]func(x uint32) int{
		"countbits(x)":    bits.OnesCount32,
		"reversebits(x)":  func(x uint32) int { return int(bits.Reverse32(x)) },
		"firstbithigh(x)": func(x uint32) int { return bits.Len32(x) - 1 },
		"firstbitlow(x)":  func(x uint32) int { return (bits.TrailingZeros32(x)+1)%33 - 1 },
		"x / 7 + x % 7":   func(x uint32) int { return int(x/7 + x%7) },
	} {
		m, in, result := compile(fmt.Sprintf("uint f(uint x) { return %s; }", formula), false)
		source := rand.New(rand.NewPCG(3, 3))
		for lane := range lanes.Count {
			in[0][lane] = source.Uint32() >> source.IntN(33) << source.IntN(20)
		}
		m.Run()
		for lane, x := range in[0] {
			if result(lane) != uint32(want(x)) {
				t.Fatalf("%s at %#x is %#x, not %#x", formula, x, result(lane), want(x))
			}
		}
	}
}

func TestHalvesKeepTheirSpecialValues(t *testing.T) {
	widen, half, widened := compile("uint f(uint x) { return asuint(f16tof32(x)); }", false)
	narrow, single, narrowed := compile("uint f(uint x) { return f32tof16(asfloat(x)); }", false)
	for short, long := range map[uint32]uint32{
		0x8000: 0x80000000, 0x0001: 0x33800000, 0x3c00: 0x3f800000, 0x7bff: 0x477fe000, 0x7c00: 0x7f800000, 0xfc00: 0xff800000, 0x7fff: 0x7fffe000,
	} {
		half[0][0], single[0][0] = short, long
		widen.Run()
		narrow.Run()
		if widened(0) != long || narrowed(0) != short {
			t.Errorf("%#x widens to %#x, and %#x narrows to %#x", short, widened(0), long, narrowed(0))
		}
	}
}

func TestLanesLeaveALoopOneByOne(t *testing.T) {
	m, in, result := compile("int collatz(int n) { int steps = 0; while (n > 1) { steps++; if (n % 2 == 0) { n /= 2; continue; } n = 3 * n + 1; } return steps; }", false)
	for lane := range lanes.Count {
		in[0][lane] = uint32(lane)
	}
	if allocations := testing.AllocsPerRun(3, func() { m.Run() }); allocations > 0 {
		t.Errorf("a run allocates %v times", allocations)
	}
	for lane := range lanes.Count {
		steps := 0
		for n := lane; n > 1; steps++ {
			n = []int{n / 2, 3*n + 1}[n%2]
		}
		if int(result(lane)) != steps {
			t.Fatalf("lane %d took %d steps, not %d", lane, result(lane), steps)
		}
	}
}

func TestNoiseSparesExactResults(t *testing.T) {
	for formula, moves := range map[string]bool{"x * 4 + 1": false, "x / 2": false, "x * 0.1": true, "x / 3": true, "sin(x)": true, "floor(x)": false} {
		m, in, result := compile(fmt.Sprintf("float f(float x) { return %s; }", formula), true)
		seen := map[uint32]bool{}
		for lane := range lanes.Count {
			in[0][lane] = math.Float32bits(3)
		}
		m.Run()
		for lane := range lanes.Count {
			seen[result(lane)] = true
		}
		if len(seen) > 1 != moves {
			t.Errorf("%s takes %d values under noise", formula, len(seen))
		}
	}
}
