package faults

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// orderMatters lists the operations whose first two operands have one type, and cannot change places.
var orderMatters = []ir.Op{
	ir.Sub, ir.Div, ir.Less, ir.LessEquals, ir.Greater, ir.GreaterEquals,
	ir.Atan2, ir.Cross, ir.Fmod, ir.Lerp, ir.Pow, ir.Reflect, ir.SmoothStep, ir.Step,
}

// mistake returns e with a fault of that kind in its outermost operation, or nil if there is no place for one.
func mistake(p *ir.Program, kind Kind, e *ir.Expr) *ir.Expr {
	samples := e.Op.IsFiltered()
	samplesFlat := samples && e.Sampler().Texture.Dim == ir.Texture2D
	switch {
	case kind == SwappedOperands && slices.Contains(orderMatters, e.Op) && !ir.Equal(e.Args[0], e.Args[1]):
		return withArg(withArg(e, 0, e.Args[1]), 1, e.Args[0])
	case kind == WrongConstant && e.Op == ir.Const && e.Type.Scalar.IsFloat() && e.Number() != 0:
		return ir.Number(e.Type, e.Number()*1.05).At(e.Pos)
	case kind == FlippedUV && samplesFlat:
		return withArg(e, 0, ir.Binary(ir.Add, ir.Binary(ir.Mul, e.Args[0], float2(1, -1)), float2(0, 1)))
	case kind == ShiftedUV && samplesFlat:
		size := ir.OnTexture(ir.TextureSize, ir.Float2, e.Sampler(), ir.Zero(ir.FloatType))
		return withArg(e, 0, ir.Binary(ir.Add, e.Args[0], ir.Binary(ir.Div, float2(0.5, 0.5), size)))
	case kind == FlooringFmod && e.Op == ir.Fmod:
		const source = "T flooredMod(T x, T y) { return x - y * floor(x / y); }"
		return ir.CallTo(ir.Clone(p.Support(ir.Generic(ir.Vec(ir.Float, e.Type.Cols), source), nil))[0], e.Args...)
	case kind == TransposedMatrix && e.Op == ir.Product:
		i := slices.IndexFunc(e.Args, func(a *ir.Expr) bool { return a.Type.IsSquare() })
		return withArg(e, i, ir.New(ir.Transpose, e.Args[i].Type, e.Args[i]))
	case kind == LostAlpha && samples:
		return opaque(e)
	}
	return nil
}

func withArg(e *ir.Expr, i int, arg *ir.Expr) *ir.Expr {
	args := slices.Clone(e.Args)
	args[i] = arg
	return e.With(e.Type, args...)
}

func float2(x, y float64) *ir.Expr { return ir.Value(ir.Float2, ir.Float.EncodeAll([]float64{x, y})) }

func opaque(color *ir.Expr) *ir.Expr {
	return ir.New(ir.Construct, color.Type, ir.Slice(color, 0, 3), ir.Number(ir.FloatType, 1))
}
