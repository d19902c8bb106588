package lower

import (
	"fmt"
	"sync"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// builtin is a function of HLSL's own.
type builtin struct {
	counts   uint8 // bit n is set if it takes n arguments
	writes   uint8 // bit i is set if it writes to argument i
	textures bool  // its first argument is a texture
	lower    func(l *lowerer, args arguments) *ir.Expr
}

func (b builtin) takes(n int) bool { return b.counts>>n&1 != 0 }

func taking(n int, lower func(*lowerer, arguments) *ir.Expr) builtin {
	return builtin{counts: 1 << n, lower: lower}
}

var builtins func() map[string]builtin

func init() { builtins = sync.OnceValue(makeBuiltins) }

func makeBuiltins() map[string]builtin {
	all := make(map[string]builtin, 128)
	for op := range ir.Intrinsics() {
		all[op.String()] = taking(len(op.Intrinsic().Params), func(l *lowerer, a arguments) *ir.Expr { return l.intrinsic(op, a.Pos, a.values...) })
	}
	// A coarse derivative is allowed to be a fine one.
	all["ddx_fine"], all["ddx_coarse"], all["ddy_fine"], all["ddy_coarse"] = all["ddx"], all["ddx"], all["ddy"], all["ddy"]
	all["sign"] = taking(1, (*lowerer).sign)
	all["asint"] = taking(1, func(l *lowerer, a arguments) *ir.Expr { return l.reinterpret(a, ir.Int) })
	all["asuint"] = taking(1, func(l *lowerer, a arguments) *ir.Expr { return l.reinterpret(a, ir.Uint) })
	all["asfloat"] = taking(1, func(l *lowerer, a arguments) *ir.Expr { return l.reinterpret(a, ir.Float) })
	all["mul"] = taking(2, func(l *lowerer, a arguments) *ir.Expr { return l.product(a.values[0], a.values[1], a.Pos) })
	all["transpose"] = taking(1, (*lowerer).transpose)
	all["determinant"] = taking(1, (*lowerer).determinant)
	all["clip"] = taking(1, (*lowerer).clip)
	all["sincos"] = builtin{counts: 1 << 3, writes: 0b110, lower: (*lowerer).sincos}
	all["modf"] = builtin{counts: 1 << 2, writes: 0b10, lower: (*lowerer).modf}
	all["frexp"] = builtin{counts: 1 << 2, writes: 0b10, lower: (*lowerer).frexp}
	all["lit"] = defined(3, "float4 lit(float l, float h, float m) { return float4(1, max(l, 0), l < 0 || h < 0 ? 0 : pow(h, m), 1); }")
	all["dst"] = defined(2, "float4 dst(float4 a, float4 b) { return float4(1, a.y * b.y, a.z, b.w); }")
	all["D3DCOLORtoUBYTE4"] = defined(1, "int4 toBytes(float4 color) { return color.zyxw * 255.001953; }")
	// Only texture shaders ever had noise; in a pixel shader it is zero.
	all["noise"] = taking(1, func(*lowerer, arguments) *ir.Expr { return ir.Zero(ir.FloatType) })
	addTextureFunctions(all)
	return all
}

// defined makes a builtin with one signature from its HLSL.
func defined(n int, source string) builtin {
	return taking(n, func(l *lowerer, a arguments) *ir.Expr {
		f := Support(source, nil)
		for i, p := range f.Params {
			if t := a.values[i].Type; t.Kind != ir.ScalarKind && t.Width() != p.Type.Cols {
				panic(l.errorf(diag.BadCall, a.Pos, "%s cannot be called with %s", diag.Quote(a.Text), a))
			}
		}
		return l.callSupport(f, a.Pos, a.values...)
	})
}

func (l *lowerer) callSupport(f *ir.Func, pos diag.Pos, args ...*ir.Expr) *ir.Expr {
	for i, p := range f.Params {
		args[i] = l.convert(args[i], p.Type)
	}
	return l.invoke(f, args, pos)
}

func (l *lowerer) builtin(b builtin, args arguments) *ir.Expr {
	wrong := !b.takes(len(args.values))
	for i, v := range args.values {
		wrong = wrong || (v == nil) != (i == 0 && b.textures) || v != nil && !v.Type.IsNumeric()
	}
	if wrong {
		panic(l.errorf(diag.BadCall, args.Pos, "%s cannot be called with %s", diag.Quote(args.Text), args))
	}
	return b.lower(l, args)
}

// intrinsic types an operation by its row in the table.
func (l *lowerer) intrinsic(op ir.Op, pos diag.Pos, args ...*ir.Expr) *ir.Expr {
	in := op.Intrinsic()
	t := l.common(in.Name, pos, args[:in.Shaped()]...)
	switch in.Takes {
	case ir.Floats:
		if !t.Scalar.IsFloat() {
			t = t.With(ir.Float)
		}
	case ir.Numbers:
		t = t.With(max(t.Scalar, ir.Int))
	case ir.Integers:
		t = t.With(min(max(t.Scalar, ir.Int), ir.Uint))
	case ir.Uints:
		t = t.With(ir.Uint)
	case ir.Bools:
		return l.reduce(op, l.convert(args[0], t.With(ir.Bool)))
	}
	for _, a := range args {
		if kind := a.Type.Kind; kind != t.Kind && a.Type.Size() > 1 && t.Size() > 1 && (!isLine(a.Type) || !isLine(t)) || kind == ir.MatrixKind && in.Shape != ir.ByComponent {
			panic(l.errorf(diag.BadCall, pos, "%s cannot take %s here", diag.Quote(in.Name), a.Type))
		}
	}
	if in.Shape == ir.ByComponent {
		return l.byComponent(t, args, func(args []*ir.Expr) *ir.Expr {
			if op == ir.Pow {
				return l.power(args[0], args[1], pos)
			} else if op == ir.Abs && t.Scalar == ir.Uint {
				return args[0]
			}
			return &ir.Expr{Op: op, Type: in.ResultType(args[0].Type.With(t.Scalar)), Args: args, Pos: pos}
		})
	}
	if in.Shape == ir.Spatial {
		t = ir.Vec(t.Scalar, 3)
	}
	for i := range args {
		args[i] = l.convert(args[i], in.ParamType(i, t))
	}
	if op == ir.Dot && (t.Cols == 1 || !t.Scalar.IsFloat()) {
		return l.sumOfComponents(ir.Binary(ir.Mul, args[0], args[1]))
	}
	if t.Cols == 1 { // not every target takes scalars here
		return l.callSupport(Support(in.Definition(t), nil), pos, args...)
	}
	return &ir.Expr{Op: op, Type: in.ResultType(t), Args: args, Pos: pos}
}

func (l *lowerer) sumOfComponents(v *ir.Expr) *ir.Expr {
	if v.Type.Cols == 1 {
		return v
	}
	return chain(ir.Add, scalars(l.out.Share("terms", v)))
}

func chain(op ir.Op, operands []*ir.Expr) *ir.Expr {
	result := operands[0]
	for _, e := range operands[1:] {
		result = ir.Binary(op, result, e)
	}
	return result
}

// reduce lowers any or all.
func (l *lowerer) reduce(op ir.Op, conditions *ir.Expr) *ir.Expr {
	switch conditions.Type.Width() {
	case 0:
		return chain(map[ir.Op]ir.Op{ir.Any: ir.Or, ir.All: ir.And}[op], scalars(l.share(conditions)))
	case 1:
		return retyped(conditions, ir.BoolType)
	}
	return ir.New(op, ir.BoolType, conditions)
}

func (l *lowerer) sign(a arguments) *ir.Expr {
	x := a.values[0]
	if s := x.Type.Scalar; s == ir.Bool || s == ir.Uint {
		return l.convert(l.convert(x, x.Type.With(ir.Bool)), x.Type.With(ir.Int))
	}
	return l.convert(l.intrinsic(ir.Sign, a.Pos, x), x.Type.With(ir.Int))
}

func (l *lowerer) reinterpret(a arguments, as ir.Scalar) *ir.Expr {
	x := a.values[0]
	switch from := x.Type.Scalar; {
	case from == ir.Bool:
		panic(l.errorf(diag.BadCall, a.Pos, "%s cannot take %s", diag.Quote(a.Text), x.Type))
	case from.IsFloat() && !as.IsFloat():
		x = l.intrinsic(ir.AsUint, a.Pos, x)
	case as.IsFloat() && !from.IsFloat():
		x = l.intrinsic(ir.AsFloat, a.Pos, x)
	}
	return l.convert(x, x.Type.With(as))
}

func (l *lowerer) clip(a arguments) *ir.Expr {
	negative := l.binary("<", a.Pos, a.values[0], ir.Zero(ir.FloatType))
	at := ir.At{Pos: a.Pos}
	l.out.Add(&ir.If{At: at, Cond: l.reduce(ir.Any, negative), Then: ir.Block{&ir.Discard{At: at}}})
	l.fn.Effects = true
	return nothing
}

// input returns the first argument in a form that stays the same while the others are written.
func (l *lowerer) input(a arguments, name string) *ir.Expr {
	x := a.values[0]
	if disturbs(storesTo(a.values[1:]), x) {
		return l.out.Hold(name, x)
	}
	return l.out.Share(name, x)
}

func (l *lowerer) sincos(a arguments) *ir.Expr {
	angle, cosine := l.input(a, "angle"), l.steadied(a.values[2], a.values[1])
	l.store(a.values[1], l.intrinsic(ir.Sin, a.Pos, angle), a.Pos)
	l.store(cosine, l.intrinsic(ir.Cos, a.Pos, angle), a.Pos)
	return nothing
}

func (l *lowerer) modf(a arguments) *ir.Expr {
	x := l.input(a, "value")
	l.store(a.values[1], l.intrinsic(ir.Trunc, a.Pos, x), a.Pos)
	return l.binary("-", a.Pos, x, l.intrinsic(ir.Trunc, a.Pos, x))
}

func (l *lowerer) frexp(a arguments) *ir.Expr {
	x := l.input(a, "value")
	const source = "T exponentOf(T x) { return x == 0 ? 0 : F(asuint(x) >> 23 & 255) - 126; }"
	exponent := l.out.Hold("exponent", l.callSupport(Support(ir.Generic(ir.Vec(ir.Float, x.Type.Cols), source), nil), a.Pos, x))
	l.store(a.values[1], exponent, a.Pos)
	return l.intrinsic(ir.Ldexp, a.Pos, x, negated(exponent))
}

func (l *lowerer) determinant(a arguments) *ir.Expr {
	m := a.values[0]
	if m.Type.Kind == ir.VectorKind {
		panic(l.errorf(diag.BadCall, a.Pos, "determinant needs a matrix, not %s", m.Type))
	}
	n := min(m.Type.Rows, m.Type.Cols)
	if n == 1 {
		return l.convert(m, ir.FloatType)
	}
	body := [...]string{
		2: "m[0].x * m[1].y - m[0].y * m[1].x",
		3: "dot(m[0], cross(m[1], m[2]))",
		4: `m[0].x * dot(m[1].yzw, cross(m[2].yzw, m[3].yzw)) - m[0].y * dot(m[1].xzw, cross(m[2].xzw, m[3].xzw)) +
			m[0].z * dot(m[1].xyw, cross(m[2].xyw, m[3].xyw)) - m[0].w * dot(m[1].xyz, cross(m[2].xyz, m[3].xyz))`,
	}[n]
	return l.callSupport(Support(fmt.Sprintf("float determinant%d(float%[1]dx%[1]d m) { return %s; }", n, body), nil), a.Pos, m)
}
