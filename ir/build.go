package ir

import (
	"math"
	"slices"

	"github.com/shaderport/shaderport/diag"
)

// New builds an operation. It takes the position of its first argument.
func New(op Op, t *Type, args ...*Expr) *Expr {
	e := withArgs(Expr{Op: op, Type: t}, args)
	if len(args) > 0 {
		e.Pos = args[0].Pos
	}
	return e
}

// withArgs returns a copy of e with a copy of args. A few share its memory, which makes them quicker to make and to reach.
func withArgs(e Expr, args []*Expr) *Expr {
	type small struct {
		Expr
		args [2]*Expr
	}
	if n := len(args); n == 1 || n == 2 {
		s := &small{Expr: e}
		copy(s.args[:], args)
		s.Args = s.args[:n:n]
		return &s.Expr
	}
	e.Args = append([]*Expr(nil), args...)
	return new(e)
}

// Literal builds a scalar constant with its author's spelling.
func Literal(s Scalar, bits uint32, spelling string, pos diag.Pos) *Expr {
	e := &Expr{Op: Const, Type: Vec(s, 1), Imm: bits, Pos: pos}
	if spelling != "" {
		e.ref = spelling
	}
	return e
}

// Number builds a scalar or vector constant with x in every component.
func Number(t *Type, x float64) *Expr {
	return Spread(Literal(t.Scalar, t.Scalar.Encode(x), "", 0), t.Cols)
}

// Value builds a constant of any type from its scalars.
func Value(t *Type, bits []uint32) *Expr {
	if t.Width() == 1 {
		return Literal(t.Scalar, bits[0], "", 0)
	}
	parts := make([]*Expr, t.Parts())
	for i := range parts {
		parts[i] = Value(t.Part(i), bits[t.Offset(i):])
	}
	return New(Construct, t, parts...)
}

// Zero builds the zero value of any type.
func Zero(t *Type) *Expr {
	if t.Width() > 0 {
		return Number(t, 0)
	}
	parts := make([]*Expr, t.Parts())
	for i := range parts {
		parts[i] = Zero(t.Part(i))
	}
	return New(Construct, t, parts...)
}

// Read builds a Load of v.
func Read(v *Var) *Expr { return &Expr{Op: Load, Type: v.Type, ref: v} }

// CallTo builds a call of f.
func CallTo(f *Func, args ...*Expr) *Expr {
	e := New(Call, f.Result, args...)
	e.ref = f
	return e
}

// OnTexture builds a texture operation.
func OnTexture(op Op, t *Type, s *Sampler, args ...*Expr) *Expr {
	e := New(op, t, args...)
	e.ref = s
	return e
}

// Spread copies a scalar into n components.
func Spread(e *Expr, n int) *Expr {
	if n == 1 {
		return e
	}
	return New(Splat, Vec(e.Type.Scalar, n), e)
}

var inOrder = [...]int{0, 1, 2, 3}

// Pick builds a swizzle of a scalar or a vector, in its simplest form.
func Pick(e *Expr, lanes ...int) *Expr {
	switch {
	case e.Type.Cols == 1:
		return Spread(e, len(lanes))
	case e.Op == Splat:
		return Spread(e.Args[0], len(lanes))
	case e.Op == Construct && len(lanes) == 1 && len(e.Args) == e.Type.Cols:
		return e.Args[lanes[0]]
	}
	if e.Op == Construct && slices.Equal(lanes, inOrder[:len(lanes)]) {
		if front := leading(e, len(lanes)); front != nil {
			return front
		}
	}
	imm, whole := uint32(0), len(lanes) == e.Type.Cols
	for i, lane := range lanes {
		whole = whole && lane == i
		if e.Op == Swizzle {
			lane = e.Lane(lane)
		}
		imm |= uint32(lane) << (2 * i)
	}
	if whole {
		return e
	}
	if e.Op == Swizzle {
		e = e.Args[0]
	}
	picked := New(Swizzle, Vec(e.Type.Scalar, len(lanes)), e)
	picked.Imm = imm
	return picked
}

// leading returns the first n components of a constructor, if they are whole arguments of it.
func leading(e *Expr, n int) *Expr {
	width := 0
	for i, a := range e.Args {
		if width += a.Type.Cols; width == n && i == 0 {
			return a
		} else if width == n {
			return e.With(Vec(e.Type.Scalar, n), e.Args[:i+1]...)
		}
	}
	return nil
}

// Slice picks n neighbouring components of a vector.
func Slice(e *Expr, first, n int) *Expr { return Pick(e, inOrder[first:first+n]...) }

// Member returns component, row, element or field i of e.
func Member(e *Expr, i int) *Expr {
	switch {
	case e.Type.Width() > 0:
		return Pick(e, i)
	case e.Op == Construct:
		return e.Args[i]
	case e.Type.Kind == StructKind:
		field := New(Field, e.Type.Part(i), e)
		field.Imm = uint32(i)
		return field
	}
	return Element(e, Number(IntType, float64(i)))
}

// Members returns every Member of e.
func Members(e *Expr) []*Expr {
	members := make([]*Expr, e.Type.Parts())
	for i := range members {
		members[i] = Member(e, i)
	}
	return members
}

// Element indexes a vector, a matrix or an array.
func Element(e, index *Expr) *Expr { return New(Index, e.Type.Part(0), e, index) }

// Binary applies an operator to operands of one type.
func Binary(op Op, a, b *Expr) *Expr {
	if op.IsComparison() {
		return New(op, a.Type.With(Bool), a, b)
	}
	return New(op, a.Type, a, b)
}

// Negate returns the opposite of a condition.
func Negate(e *Expr) *Expr {
	if e.Op == Not {
		return e.Args[0]
	}
	// With NaN, "not less" is not "greater or equal".
	if e.Op == Equals || e.Op == NotEquals || e.Op.IsComparison() && !e.Args[0].Type.Scalar.IsFloat() {
		opposite := [...]Op{NotEquals, Equals, GreaterEquals, Greater, LessEquals, Less}
		return New(opposite[e.Op-Equals], e.Type, e.Args...)
	}
	return New(Not, e.Type, e)
}

// Cast converts a scalar or a vector to another kind of number. Half and float need no conversion.
func Cast(e *Expr, s Scalar) *Expr {
	from := e.Type.Scalar
	if from == s || from.IsFloat() && s.IsFloat() {
		return e
	}
	t := e.Type.With(s)
	switch {
	case e.Op == Const:
		x := e.Number()
		if from.IsFloat() && s.IsInteger() {
			x = saturated(x, s)
		}
		cast := Literal(s, s.Encode(x), "", e.Pos)
		cast.Macro = e.Macro
		return cast
	case e.Op == Splat:
		return Spread(Cast(e.Args[0], s), t.Cols)
	case e.Op == Construct:
		parts := make([]*Expr, len(e.Args))
		for i, a := range e.Args {
			parts[i] = Cast(a, s)
		}
		return e.With(t, parts...)
	case e.Op == Convert && e.Args[0].Op == Sign && from == Int && s.IsFloat():
		return e.Args[0] // HLSL's sign is an int, but nearly always wanted as a float
	case e.Op == Convert && e.Args[0].Type.Scalar == Bool:
		return Cast(e.Args[0], s)
	case e.Op == Select && e.Args[1].Op == Const && e.Args[2].Op == Const:
		return e.With(t, e.Args[0], Cast(e.Args[1], s), Cast(e.Args[2], s))
	case s == Bool:
		return Binary(NotEquals, e, Zero(e.Type))
	}
	return New(Convert, t, e)
}

// saturated truncates as Direct3D does: to the nearest integer in range, and NaN to zero.
func saturated(x float64, s Scalar) float64 {
	switch {
	case math.IsNaN(x):
		return 0
	case s == Uint:
		return min(max(x, 0), math.MaxUint32)
	}
	return min(max(x, math.MinInt32), math.MaxInt32)
}
