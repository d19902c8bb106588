package ir

import (
	"iter"
	"strings"
)

// Intrinsic is one row of the table that drives type checking, the interpreter, the back ends and their tests.
type Intrinsic struct {
	Name   string
	Params string // one letter each
	Takes  Domain
	Shape  Shape
	Gives  Result

	// Each target's name for it, or "" where the target needs Body. Digits after a colon are the
	// arguments that may, all together, stay scalar beside vectors. Angle brackets take the result's type.
	GLSL, WGSL, Kage string

	// Body defines it in HLSL, with T the arguments' type, and B, I, U and F that shape in bool, int, uint
	// and float. Only the interpreter's primitives, which all targets have, go without.
	Body string

	// Slack is how far an honest GPU may be from Body, as an HLSL expression of the parameters and the result r.
	// Where it is "", the error is that of Body's own operations.
	Slack string
}

// Domain says which kinds of number an intrinsic computes in. Others are converted.
type Domain uint8

const (
	Floats Domain = iota
	Numbers
	Integers
	Uints
	Bools
)

// Shape says how an intrinsic treats the components of its arguments.
type Shape uint8

const (
	ByComponent Shape = iota
	Reduction         // vectors to a scalar
	Geometric         // vectors to a vector; a last parameter named "s" is a scalar
	Spatial           // float3s to a float3
)

// Result says which kind of number an intrinsic returns.
type Result uint8

const (
	Alike Result = iota
	GivesBool
	GivesUint
	GivesFloat
)

var intrinsics = [opCount]Intrinsic{
	Abs: {Name: "abs", Params: "x", Takes: Numbers, GLSL: "abs", WGSL: "abs", Kage: "abs"},
	Acos: {Name: "acos", Params: "x", GLSL: "acos", WGSL: "acos", Kage: "acos", Slack: "4e-4",
		Body: "return atan2(sqrt((1 - x) * (1 + x)), x);"},
	All: {Name: "all", Params: "x", Takes: Bools, Shape: Reduction, GLSL: "all", WGSL: "all"},
	Any: {Name: "any", Params: "x", Takes: Bools, Shape: Reduction, GLSL: "any", WGSL: "any"},
	AsFloat: {Name: "asfloat", Params: "x", Takes: Uints, Gives: GivesFloat, GLSL: "uintBitsToFloat", WGSL: "bitcast<>",
		Body: `F exponent = x >> 23 & 255;
			F size = exponent == 0 ? 0 : (1 + F(x & 0x7fffff) / 8388608) * exp2(exponent - 127);
			return I(x) < 0 ? -size : size;`},
	Asin: {Name: "asin", Params: "x", GLSL: "asin", WGSL: "asin", Kage: "asin", Slack: "4e-4",
		Body: "return atan2(x, sqrt((1 - x) * (1 + x)));"},
	AsUint: {Name: "asuint", Params: "x", Gives: GivesUint, GLSL: "floatBitsToUint", WGSL: "bitcast<>",
		Body: `T size = abs(x);
			T exponent = floor(log2(size));
			exponent += T(size >= exp2(exponent + 1)) - T(size < exp2(exponent));
			U bits = U(I(exponent) + 126 << 23) + U(I(size * exp2(-exponent) * 8388608));
			return (size == 0 ? 0u : bits) | U(x < 0) << 31;`},
	Atan: {Name: "atan", Params: "x", GLSL: "atan", WGSL: "atan", Kage: "atan", Slack: "2e-5",
		Body: "return atan2(x, 1);"},
	Atan2: {Name: "atan2", Params: "yx", GLSL: "atan", WGSL: "atan2", Kage: "atan2", Slack: "2e-5",
		Body: `T low = min(abs(x), abs(y)), high = max(abs(x), abs(y));
			B past = low > high * 0.41421356;
			T t = (past ? low - high : low) / (past ? low + high : high), q = t * t;
			T a = t + t * q * (-0.33333333 + q * (0.2 + q * (-0.14285714 + q * (0.11111111 + q * (-0.09090909 + q * (0.0764 - q * 0.0508))))));
			a = high == 0 ? 0 : past ? a + 0.78539816 : a;
			a = abs(y) > abs(x) ? 1.57079633 - a : a;
			a = x < 0 ? 3.14159265 - a : a;
			return y != y ? y : x != x ? x : y < 0 ? -a : a;`},
	Ceil:  {Name: "ceil", Params: "x", GLSL: "ceil", WGSL: "ceil", Kage: "ceil"},
	Clamp: {Name: "clamp", Params: "xab", Takes: Numbers, GLSL: "clamp:12", WGSL: "clamp", Kage: "clamp:12", Body: "return min(max(x, a), b);"},
	Cos: {Name: "cos", Params: "x", GLSL: "cos", WGSL: "cos", Kage: "cos", Slack: "min(5e-7 + 2e-7 * abs(x), 1)",
		Body: "T k = floor(x * 0.31830989) + 0.5; U odd = U(I(k + 0.5)) << 31;" + sineOfRemainder},
	Cosh: {Name: "cosh", Params: "x", GLSL: "cosh", WGSL: "cosh", Body: "return (exp(x) + exp(-x)) * 0.5;"},
	CountBits: {Name: "countbits", Params: "x", Takes: Uints, WGSL: "countOneBits",
		Body: `x -= x >> 1 & 0x55555555;
			x = (x & 0x33333333) + (x >> 2 & 0x33333333);
			return (x + (x >> 4) & 0x0f0f0f0f) * 0x01010101 >> 24;`},
	Cross: {Name: "cross", Params: "ab", Shape: Spatial, GLSL: "cross", WGSL: "cross", Kage: "cross",
		Body: "return a.yzx * b.zxy - a.zxy * b.yzx;"},
	Ddx:      {Name: "ddx", Params: "x", GLSL: "dFdx", WGSL: "dpdx", Kage: "dfdx"},
	Ddy:      {Name: "ddy", Params: "x", GLSL: "dFdy", WGSL: "dpdy", Kage: "dfdy"},
	Degrees:  {Name: "degrees", Params: "x", GLSL: "degrees", WGSL: "degrees", Body: "return x * 57.29578;"},
	Distance: {Name: "distance", Params: "ab", Shape: Reduction, GLSL: "distance", WGSL: "distance", Kage: "distance", Body: "return length(a - b);"},
	Dot:      {Name: "dot", Params: "ab", Takes: Numbers, Shape: Reduction, GLSL: "dot", WGSL: "dot", Kage: "dot"},
	Exp:      {Name: "exp", Params: "x", GLSL: "exp", WGSL: "exp", Kage: "exp", Body: "return exp2(x * 1.44269504);"},
	Exp2: {Name: "exp2", Params: "x", GLSL: "exp2", WGSL: "exp2", Kage: "exp2", Slack: "x == floor(x) ? 0 : r * 4e-7",
		Body: `T c = min(max(x, -127), 128), k = round(c), f = c - k;
			T p = 1 + f * (0.69314718 + f * (0.24022651 + f * (0.05550411 + f * (0.009618129 + f * (0.001333356 + f * (1.540353e-4 + f * 1.525273e-5))))));
			return x == x ? p * asfloat(I(k) + 127 << 23) : x;`},
	F16ToF32: {Name: "f16tof32", Params: "x", Takes: Uints, Gives: GivesFloat,
		Body: `F exponent = x >> 10 & 31, fraction = F(x & 1023) / 1024;
			F size = exponent == 0 ? fraction / 16384 : (1 + fraction) * exp2(exponent - 15);
			size = exponent == 31 ? asfloat(0x7f800000 | (x & 1023) << 13) : size;
			return (x & 0x8000) != 0 ? -size : size;`},
	F32ToF16: {Name: "f32tof16", Params: "x", Gives: GivesUint,
		Body: `U bits = asuint(abs(x));
			U size = abs(x) < 6.103515625e-5 ? U(abs(x) * 16777216) : min((bits >> 13) - 0x1c000, 0x7bff);
			size = isnan(x) ? 0x7fff : isinf(x) ? 0x7c00 : size;
			return size | asuint(x) >> 31 << 15;`},
	FaceForward: {Name: "faceforward", Params: "nig", Shape: Geometric, GLSL: "faceforward", WGSL: "faceForward", Kage: "faceforward",
		Body: "return dot(i, g) < 0 ? n : -n;"},
	FirstBitHigh: {Name: "firstbithigh", Params: "x", Takes: Integers, WGSL: "firstLeadingBit",
		Body: `U bits = x < 0 ? ~x : x;
			bits |= bits >> 1;
			bits |= bits >> 2;
			bits |= bits >> 4;
			bits |= bits >> 8;
			return countbits(bits | bits >> 16) - 1;`},
	FirstBitLow: {Name: "firstbitlow", Params: "x", Takes: Integers, WGSL: "firstTrailingBit",
		Body: "return x == 0 ? ~0u : countbits(~x & x - 1);"},
	Floor:    {Name: "floor", Params: "x", GLSL: "floor", WGSL: "floor", Kage: "floor"},
	Fmod:     {Name: "fmod", Params: "xy", Body: "return x - y * trunc(x / y);"},
	Frac:     {Name: "frac", Params: "x", GLSL: "fract", WGSL: "fract", Kage: "fract", Body: "return x - floor(x);"},
	Fwidth:   {Name: "fwidth", Params: "x", GLSL: "fwidth", WGSL: "fwidth", Kage: "fwidth", Body: "return abs(ddx(x)) + abs(ddy(x));"},
	Inexact:  {Name: "__inexact", Params: "xe", Body: "return x;"}, // x, give or take e on a GPU
	IsFinite: {Name: "isfinite", Params: "x", Gives: GivesBool, Body: "return abs(x) <= 3.4028234e38;"},
	IsInf:    {Name: "isinf", Params: "x", Gives: GivesBool, GLSL: "isinf", Body: "return abs(x) > 3.4028234e38;"},
	IsNaN:    {Name: "isnan", Params: "x", Gives: GivesBool, GLSL: "isnan", Body: "return !(x < 1 || x > 0);"},
	Ldexp:    {Name: "ldexp", Params: "xe", Body: "return x * exp2(e);"},
	Length:   {Name: "length", Params: "x", Shape: Reduction, GLSL: "length", WGSL: "length", Kage: "length", Body: "return sqrt(dot(x, x));"},
	Lerp:     {Name: "lerp", Params: "abt", GLSL: "mix:2", WGSL: "mix:2", Kage: "mix:2", Slack: "1.2e-7 * (abs(a * (1 - t)) * T(t != 0) + abs(b * t) * T(t != 1))", Body: "return a + (b - a) * t;"},
	Log:      {Name: "log", Params: "x", GLSL: "log", WGSL: "log", Kage: "log", Body: "return log2(x) * 0.69314718;"},
	Log10:    {Name: "log10", Params: "x", Body: "return log2(x) * 0.30103;"},
	Log2: {Name: "log2", Params: "x", GLSL: "log2", WGSL: "log2", Kage: "log2", Slack: "x == 1 ? 0 : 5e-7 + 3e-7 * abs(r)",
		Body: `I k = asint(x) - 0x3f3504f3 >> 23;
			T m = asfloat(asint(x) - (k << 23)), t = (m - 1) / (m + 1), q = t * t;
			T r = k + t * (2.88539008 + q * (0.96179669 + q * (0.57707802 + q * (0.41219858 + q * 0.3365))));
			r = x < asfloat(0x7f800000) ? r : x;
			return x < 0 ? asfloat(0x7fc00000) : x == 0 ? asfloat(0xff800000) : r;`},
	Mad:       {Name: "mad", Params: "abc", Takes: Numbers, Body: "return a * b + c;"},
	Max:       {Name: "max", Params: "ab", Takes: Numbers, GLSL: "max:1", WGSL: "max", Kage: "max:1"},
	Min:       {Name: "min", Params: "ab", Takes: Numbers, GLSL: "min:1", WGSL: "min", Kage: "min:1"},
	Normalize: {Name: "normalize", Params: "x", Shape: Geometric, GLSL: "normalize", WGSL: "normalize", Kage: "normalize", Body: "return x * rsqrt(dot(x, x));"},
	Pow:       {Name: "pow", Params: "xy", GLSL: "pow", WGSL: "pow", Kage: "pow", Body: "return exp2(log2(x) * y);"},
	Radians:   {Name: "radians", Params: "x", GLSL: "radians", WGSL: "radians", Body: "return x * 0.017453292;"},
	Rcp:       {Name: "rcp", Params: "x", Body: "return 1 / x;"},
	Reflect:   {Name: "reflect", Params: "in", Shape: Geometric, GLSL: "reflect", WGSL: "reflect", Kage: "reflect", Body: "return i - 2 * dot(i, n) * n;"},
	Refract: {Name: "refract", Params: "ins", Shape: Geometric, GLSL: "refract", WGSL: "refract", Kage: "refract",
		Body: `float cosine = dot(i, n), k = 1 - s * s * (1 - cosine * cosine);
			return k < 0 ? 0 : s * i - (s * cosine + sqrt(k)) * n;`},
	ReverseBits: {Name: "reversebits", Params: "x", Takes: Uints, WGSL: "reverseBits",
		Body: `T reversed = 0;
			for (int bit = 0; bit < 32; bit++) reversed |= (x >> bit & 1) << 31 - bit;
			return reversed;`},
	Round: {Name: "round", Params: "x", GLSL: "roundEven", WGSL: "round",
		Body: `// Ties go to the even neighbour.
			T below = floor(x), rest = x - below;
			T tie = step(rest, 0.5) * step(frac(below * 0.5), 0.25);
			return below + step(0.5, rest) * (1 - tie);`},
	Rsqrt:    {Name: "rsqrt", Params: "x", GLSL: "inversesqrt", WGSL: "inverseSqrt", Kage: "inversesqrt", Body: "return 1 / sqrt(x);"},
	Saturate: {Name: "saturate", Params: "x", WGSL: "saturate", Body: "return clamp(x, 0, 1);"},
	Sign:     {Name: "sign", Params: "x", Takes: Numbers, GLSL: "sign", WGSL: "sign", Kage: "sign", Body: "return T(x > 0) - T(x < 0);"},
	Sin: {Name: "sin", Params: "x", GLSL: "sin", WGSL: "sin", Kage: "sin", Slack: "x == 0 ? 0 : min(5e-7 + 2e-7 * abs(x), 1)",
		Body: "T k = round(x * 0.31830989); U odd = U(I(k)) << 31;" + sineOfRemainder},
	Sinh: {Name: "sinh", Params: "x", GLSL: "sinh", WGSL: "sinh", Body: "return (exp(x) - exp(-x)) * 0.5;"},
	SmoothStep: {Name: "smoothstep", Params: "abx", GLSL: "smoothstep:01", WGSL: "smoothstep", Kage: "smoothstep:01",
		Body: "T t = saturate((x - a) / (b - a)); return t * t * (3 - 2 * t);"},
	Sqrt: {Name: "sqrt", Params: "x", GLSL: "sqrt", WGSL: "sqrt", Kage: "sqrt"},
	Step: {Name: "step", Params: "ex", GLSL: "step:0", WGSL: "step", Kage: "step:0", Body: "return x >= e;"},
	Tan:  {Name: "tan", Params: "x", GLSL: "tan", WGSL: "tan", Kage: "tan", Body: "return sin(x) / cos(x);"},
	// Drivers' own tanh overflows to NaN on large arguments.
	Tanh:  {Name: "tanh", Params: "x", Body: "T e = exp(2 * clamp(x, -10, 10)); return (e - 1) / (e + 1);"},
	Trunc: {Name: "trunc", Params: "x", GLSL: "trunc", WGSL: "trunc", Body: "return sign(x) * floor(abs(x));"},
}

// sineOfRemainder takes k times pi from x, in pieces short enough for exact products, and sums the series.
const sineOfRemainder = `
	T t = x + k * -3.140625 + k * -9.67502593994140625e-4 + k * -1.509957990978376432e-7;
	t = abs(t) > 1.6 ? 0 : t;
	T q = t * t;
	T r = t + t * q * (-0.16666667 + q * (0.008333333 + q * (-1.984127e-4 + q * (2.755560e-6 + q * -2.4080e-8))));
	return asfloat(asuint(r) ^ odd);`

// Intrinsic returns the table's row for op.
func (op Op) Intrinsic() *Intrinsic { return &intrinsics[op] }

// Intrinsics yields every operation in the table.
func Intrinsics() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for op := Abs; op < opCount && yield(op); op++ {
		}
	}
}

// Shaped returns how many parameters have the type that the intrinsic works on. Any other is a scalar.
func (in *Intrinsic) Shaped() int {
	if in.Shape == Geometric {
		return len(strings.TrimSuffix(in.Params, "s"))
	}
	return len(in.Params)
}

// ParamType returns the type of parameter i when the intrinsic works on type t.
func (in *Intrinsic) ParamType(i int, t *Type) *Type {
	if i >= in.Shaped() {
		return Vec(t.Scalar, 1)
	}
	return t
}

// ResultType returns what the intrinsic gives when it works on type t.
func (in *Intrinsic) ResultType(t *Type) *Type {
	if in.Shape == Reduction {
		return Vec(t.Scalar, 1)
	}
	return t.With([...]Scalar{t.Scalar, Bool, Uint, Float}[in.Gives])
}

// Definition returns the intrinsic as an HLSL function on type t.
func (in *Intrinsic) Definition(t *Type) string {
	return Generic(t, in.ResultType(t).String()+" "+in.Name+"_("+in.params(t)+") {\n"+in.Body+"\n}")
}

// SlackDefinition returns Slack as an HLSL function of the parameters and the result.
func (in *Intrinsic) SlackDefinition(t *Type) string {
	return Generic(t, "T slack("+in.params(t)+", T r) { return "+in.Slack+"; }")
}

func (in *Intrinsic) params(t *Type) string {
	params := make([]string, len(in.Params))
	for i := range params {
		params[i] = in.ParamType(i, t).String() + " " + in.Params[i:i+1]
	}
	return strings.Join(params, ", ")
}

// Generic declares the type names T, B, I, U and F, for a scalar or vector t, before some HLSL.
func Generic(t *Type, source string) string {
	var b strings.Builder
	for i, s := range []Scalar{t.Scalar, Bool, Int, Uint, Float} {
		b.WriteString("typedef " + Vec(s, t.Cols).String() + " " + "TBIUF"[i:i+1] + ";")
	}
	return b.String() + "\n" + source
}
