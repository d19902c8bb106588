package shaderport

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/parser/lower"
)

// awkward has negatives, zeros, ties and equal neighbours.
var awkward = map[ir.Scalar][]float64{
	ir.Float: {0, 0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 1, -1, 0.25, -0.75, 3, 3, -7.25, 0},
	ir.Int:   {0, 1, -1, 7, -7, 2, 2, -128, 255, 65536, -3},
	ir.Uint:  {0, 1, 0x3f800000, 0xc0200000, 0x3c00, 0xb800, 7, 7, 0x40490fdb},
	ir.Bool:  {0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 1},
}

var scalarsOf = map[ir.Domain][]ir.Scalar{
	ir.Floats: {ir.Float}, ir.Numbers: {ir.Float, ir.Int, ir.Uint}, ir.Integers: {ir.Int, ir.Uint}, ir.Uints: {ir.Uint}, ir.Bools: {ir.Bool},
}

// undefined reports whether HLSL or a target promises nothing for these arguments of one component.
func undefined(op ir.Op, x []float64) bool {
	switch op {
	case ir.Clamp:
		return x[1] > x[2]
	case ir.SmoothStep:
		return x[0] == x[1]
	case ir.Pow:
		return x[0] <= 0
	case ir.Atan2:
		return x[0] == 0 && x[1] <= 0
	case ir.Fmod: // at a whole quotient, the last bit of a division decides
		return x[1] == 0 || math.Mod(x[0], x[1]) == 0 && math.Abs(x[1]) == 3
	case ir.AsFloat:
		return x[0] > 0 && x[0] < 1<<23 // too small to be a normal float
	}
	return false
}

// intrinsicCase is one call, with a vec4's worth of numbers for each argument and for the result.
type intrinsicCase struct {
	args    [][]float64
	want    []float64
	call    string // with literals
	defined bool
}

func literal(t *ir.Type, numbers []float64) string {
	return "(" + t.String() + ")" + ir.Value(t, t.Scalar.EncodeAll(numbers)).String()
}

func newIntrinsicCase(op ir.Op, t *ir.Type, n int) intrinsicCase {
	in, pool := op.Intrinsic(), awkward[t.Scalar]
	c := intrinsicCase{defined: true}
	var args []string
	for i := range in.Params {
		numbers := make([]float64, 4)
		for lane := range numbers {
			numbers[lane] = pool[(n*(i+1)+lane+3*i)%len(pool)]
		}
		c.args, args = append(c.args, numbers), append(args, literal(in.ParamType(i, t), numbers))
	}
	result := in.ResultType(t)
	b := interp.NewBuilder(interp.Options{Support: lower.Support, Files: new(diag.Files)})
	c.call = fmt.Sprintf("%s(%s)", op, strings.Join(args, ", "))
	c.want = make([]float64, 4)
	for lane, v := range b.Call(lower.Support(fmt.Sprintf("%s f() { return %s; }", result, c.call), nil)) {
		var x []float64
		for _, a := range c.args {
			x = append(x, a[lane])
		}
		bits, _ := b.Constant(v)
		c.want[lane] = result.Scalar.Decode(bits)
		c.defined = c.defined && !math.IsNaN(c.want[lane]) && !math.IsInf(c.want[lane], 0) && !undefined(op, x)
	}
	return c
}

// TestIntrinsics runs every overload of every intrinsic on every target, with uniforms and with literals as arguments.
// The interpreter's own values are held to Go's in its package.
func TestIntrinsics(t *testing.T) {
	for op := range ir.Intrinsics() {
		if op.IsDerivative() || op == ir.Inexact { // testdata/drawn has the derivatives
			continue
		}
		for _, s := range scalarsOf[op.Intrinsic().Takes] {
			t.Run(op.String()+"/"+s.String(), func(t *testing.T) {
				t.Parallel()
				testIntrinsic(t, op, s)
			})
		}
	}
}

func testIntrinsic(t *testing.T, op ir.Op, s ir.Scalar) {
	const cases, literalCases = 16, 3
	in := op.Intrinsic()
	result := in.ResultType(ir.Vec(s, 4)).Scalar
	options := values(map[string][]float64{})
	options.Width, options.Height = cases, 4
	var all [4][cases]intrinsicCase
	var source strings.Builder
	fmt.Fprintf(&source, "%s4 args[%d]; %s4 wants[%d]; bool defined[%[4]d];\n", s, 4*cases*len(in.Params), result, 4*cases)
	if result.IsFloat() {
		source.WriteString("#define NEAR(got, want) all(abs(got - want) <= 1e-3 * (1 + abs(want)))\n")
	} else {
		source.WriteString("#define NEAR(got, want) all(got == want)\n")
	}
	fmt.Fprintf(&source, "float4 main(float4 p : SV_Position) : SV_Target {\nint x = p.x, y = p.y, n = y * %d + x; bool holds = true;\n", cases)
	for row := range all {
		typ := ir.Vec(s, row+1)
		if in.Shape == ir.Spatial {
			typ = ir.Vec(s, 3)
		}
		want := "wants[n]." + "xyzw"[:in.ResultType(typ).Cols]
		var uniforms []string
		for i := range in.Params {
			uniforms = append(uniforms, fmt.Sprintf("args[n * %d + %d].%s", len(in.Params), i, "xyzw"[:in.ParamType(i, typ).Cols]))
		}
		fmt.Fprintf(&source, "if (y == %d) holds = NEAR(%s(%s), %s);\n", row, op, strings.Join(uniforms, ", "), want)
		for n := range all[row] {
			c := newIntrinsicCase(op, typ, n)
			all[row][n] = c
			for _, numbers := range c.args {
				options.Values["args"] = append(options.Values["args"], numbers...)
			}
			options.Values["wants"] = append(options.Values["wants"], c.want...)
			options.Values["defined"] = append(options.Values["defined"], map[bool]float64{true: 1}[c.defined])
			if n%(cases/literalCases) == 0 { // undefined ones too: they must still compile
				fmt.Fprintf(&source, "if (n == %d) holds = holds && NEAR(%s, %s);\n", row*cases+n, c.call, want)
			}
		}
	}
	source.WriteString("return holds || !defined[n];\n}\n")
	requireWhite(t, mustLoad(t, testkit.Write(t, "intrinsic.hlsl", source.String()), options), func(x, y int) string {
		return fmt.Sprintf("%s of width %d on %v, which is %v,", op, y+1, all[y][x].args, all[y][x].want)
	})
}
