package lower

import (
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

var binaryOps = func() map[string]ir.Op {
	ops := map[string]ir.Op{}
	for op := ir.Add; op.IsBinary(); op++ {
		ops[op.String()] = op
	}
	return ops
}()

func (l *lowerer) prefix(e *hlsl.Expr) *ir.Expr {
	if len(e.Text) == 2 {
		return l.increment(e, false)
	}
	operands := l.values(e.Args)
	t := l.common(e.Text, e.Pos, operands...)
	if t = t.With(max(t.Scalar, ir.Int)); e.Text == "!" {
		t = t.With(ir.Bool)
	} else if e.Text == "~" {
		l.requireIntegers(e.Text, t, e.Pos)
	}
	return l.byComponent(t, operands, func(operands []*ir.Expr) *ir.Expr {
		switch x := operands[0]; e.Text {
		case "!":
			return ir.Negate(x)
		case "~":
			return ir.New(ir.Complement, x.Type, x)
		case "-":
			return negated(x)
		}
		return operands[0]
	})
}

// negated keeps a negative literal a literal.
func negated(x *ir.Expr) *ir.Expr {
	s := x.Type.Scalar
	if s == ir.Uint && x.Op != ir.Const { // WGSL cannot negate one
		return ir.Binary(ir.Sub, ir.Zero(x.Type), x).At(x.Pos)
	}
	if x.Op != ir.Const || x.Number() < 0 || s.IsFloat() && x.Imm>>31 != 0 {
		return ir.New(ir.Neg, x.Type, x)
	}
	spelling := ""
	if s.IsFloat() && x.Spelling() != "" {
		spelling = "-" + x.Spelling()
	}
	negative := ir.Literal(s, s.Encode(-x.Number()), spelling, x.Pos)
	negative.Macro = x.Macro
	return negative
}

func (l *lowerer) requireIntegers(operator string, t *ir.Type, pos diag.Pos) {
	if t.Scalar.IsFloat() {
		panic(l.errorf(diag.TypeMismatch, pos, "%s needs integers, not %s", diag.Quote(operator), t))
	}
}

// binary takes two operands, and keeps their slice.
func (l *lowerer) binary(operator string, pos diag.Pos, operands ...*ir.Expr) *ir.Expr {
	a, b := operands[0], operands[1]
	op, t := binaryOps[operator], l.common(operator, pos, a, b)
	s := max(t.Scalar, ir.Int)
	switch {
	case op == ir.And || op == ir.Or || t.Scalar == ir.Bool && (op == ir.Equals || op == ir.NotEquals):
		s = ir.Bool
	case op == ir.ShiftLeft || op == ir.ShiftRight:
		l.requireIntegers(operator, t, pos)
		s = max(a.Type.Scalar, ir.Int)
	case op.IsBitwise():
		l.requireIntegers(operator, t, pos)
	case op == ir.Rem && s.IsFloat():
		op = ir.Fmod
	case (op == ir.Div || op == ir.Rem) && !s.IsFloat():
		if bits, ok := l.fold(b); ok && slices.Contains(bits, 0) {
			panic(l.errorf(diag.TypeMismatch, pos, "this divides an integer by zero"))
		}
	}
	if t = t.With(s); t.IsSquare() {
		switch {
		case op == ir.Add || op == ir.Sub:
			return ir.Binary(op, l.convert(a, t), l.convert(b, t)).At(pos)
		case op == ir.Mul && b.Type.Width() == 1:
			return ir.New(ir.Product, t, l.convert(a, t), ir.Cast(b, s)).At(pos)
		case op == ir.Mul && a.Type.Width() == 1:
			return l.binary(operator, pos, b, a)
		}
	}
	return l.byComponent(t, operands, func(operands []*ir.Expr) *ir.Expr {
		e := &ir.Expr{Op: op, Type: operands[0].Type.With(s), Args: operands, Pos: pos}
		if op.IsComparison() {
			e.Type = e.Type.With(ir.Bool)
		} else if op == ir.ShiftLeft || op == ir.ShiftRight {
			operands[1] = shiftCount(operands[1])
		}
		return e
	})
}

// shiftCount keeps the low five bits, as Direct3D does. Other targets leave larger counts undefined.
func shiftCount(e *ir.Expr) *ir.Expr {
	switch e.Op {
	case ir.Const:
		return ir.Number(e.Type, float64(e.Imm&31))
	case ir.Splat:
		return ir.Spread(shiftCount(e.Args[0]), e.Type.Cols)
	}
	return ir.Binary(ir.BitAnd, e, ir.Number(e.Type, 31))
}

// ternary evaluates both sides, as FXC does.
func (l *lowerer) ternary(e *hlsl.Expr) *ir.Expr {
	operands := l.values(e.Args)
	cond, yes, no := operands[0], operands[1], operands[2]
	t := yes.Type
	if t.IsNumeric() {
		t = l.common("?:", e.Pos, yes, no)
	}
	if l.common("?:", e.Pos, cond).Size() == 1 {
		return l.choose(l.convert(cond, ir.BoolType), l.convert(yes, t), l.convert(no, t), e.Pos)
	}
	if t.IsNumeric() && t.Size() == 1 {
		t = cond.Type.With(t.Scalar)
	}
	if !t.IsNumeric() || t.Rows != cond.Type.Rows || t.Cols != cond.Type.Cols {
		panic(l.errorf(diag.TypeMismatch, e.Pos, "a condition of type %s cannot choose between values of type %s", cond.Type, t))
	}
	cond = l.convert(cond, t.With(ir.Bool))
	if t.Kind == ir.MatrixKind {
		cond = l.share(cond)
	}
	row := 0
	return l.byComponent(t, operands[1:], func(sides []*ir.Expr) *ir.Expr {
		part := cond
		if t.Kind == ir.MatrixKind {
			part = ir.Member(cond, row)
			row++
		}
		return l.choose(part, sides[0], sides[1], e.Pos)
	})
}

func (l *lowerer) choose(cond, yes, no *ir.Expr, pos diag.Pos) *ir.Expr {
	if yes.Type.Width() > 0 {
		return ir.New(ir.Select, yes.Type, cond, yes, no).At(pos)
	}
	chosen := l.out.Hold("chosen", no)
	l.out.Add(&ir.If{At: ir.At{Pos: pos}, Cond: cond, Then: ir.Block{&ir.Assign{At: ir.At{Pos: pos}, Target: chosen, Value: yes}}})
	return chosen
}
