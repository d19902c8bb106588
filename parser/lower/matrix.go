package lower

import (
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

func (l *lowerer) transpose(a arguments) *ir.Expr {
	m := a.values[0]
	switch t := m.Type; {
	case t.Kind == ir.ScalarKind:
		return m
	case t.Kind == ir.VectorKind:
		panic(l.errorf(diag.BadCall, a.Pos, "transpose needs a matrix, not %s", t))
	case t.IsSquare():
		return ir.New(ir.Transpose, t, m).At(a.Pos)
	}
	m = l.share(m)
	return byRows(ir.Mat(m.Type.Scalar, m.Type.Cols, m.Type.Rows), func(column int) *ir.Expr {
		return vectorOf(m.Type.Scalar, m.Type.Rows, func(row int) *ir.Expr { return ir.Member(ir.Member(m, row), column) })
	})
}

func vectorOf(s ir.Scalar, n int, component func(i int) *ir.Expr) *ir.Expr {
	if n == 1 {
		return component(0)
	}
	return byRows(ir.Vec(s, n), component)
}

// product lowers mul. Where the sizes disagree, the larger operand is cut down.
func (l *lowerer) product(a, b *ir.Expr, pos diag.Pos) *ir.Expr {
	leftMatrix, rightMatrix := a.Type.Kind == ir.MatrixKind, b.Type.Kind == ir.MatrixKind
	switch {
	case a.Type.Kind == ir.ScalarKind || b.Type.Kind == ir.ScalarKind:
		return l.binary("*", pos, a, b)
	case !leftMatrix && !rightMatrix:
		return l.intrinsic(ir.Dot, pos, a, b)
	}
	s := max(a.Type.Scalar, b.Type.Scalar, ir.Int)
	inner := min(a.Type.Cols, b.Type.Cols)
	if rightMatrix {
		inner = min(a.Type.Cols, b.Type.Rows)
	}
	left, right := ir.Vec(s, inner), ir.Vec(s, inner)
	if leftMatrix {
		left = ir.Mat(s, a.Type.Rows, inner)
	}
	if rightMatrix {
		right = ir.Mat(s, inner, b.Type.Cols)
	}
	result := ir.Mat(s, left.Rows, right.Cols)
	if !leftMatrix {
		result = ir.Vec(s, right.Cols)
	} else if !rightMatrix {
		result = ir.Vec(s, left.Rows)
	}
	// A short vector beside a square matrix is the usual case: zeros in place of the missing components cut the matrix.
	if m := a.Type; m.IsSquare() && !rightMatrix && inner > 1 && inner < m.Cols {
		return l.product(a, padded(l.convert(b, right), m.Cols), pos)
	}
	if m := b.Type; m.IsSquare() && !leftMatrix && inner > 1 && inner < m.Rows {
		return l.product(padded(l.convert(a, left), m.Rows), b, pos)
	}
	a, b = l.convert(a, left), l.convert(b, right)
	if !left.IsList() && !right.IsList() {
		return ir.New(ir.Product, result, a, b).At(pos)
	}
	return l.productByRows(l.share(a), l.share(b), result, pos)
}

// padded lengthens a vector with zeros.
func padded(v *ir.Expr, n int) *ir.Expr {
	parts := []*ir.Expr{v}
	for range n - v.Type.Cols {
		parts = append(parts, ir.Zero(v.Type.Part(0)))
	}
	return ir.New(ir.Construct, ir.Vec(v.Type.Scalar, n), parts...)
}

// productByRows multiplies matrices that targets have no product for.
func (l *lowerer) productByRows(a, b *ir.Expr, result *ir.Type, pos diag.Pos) *ir.Expr {
	if b.Type.Kind != ir.MatrixKind {
		return vectorOf(result.Scalar, result.Cols, func(row int) *ir.Expr { return l.intrinsic(ir.Dot, pos, ir.Member(a, row), b) })
	}
	combination := func(weights *ir.Expr) *ir.Expr {
		terms := make([]*ir.Expr, b.Type.Rows)
		for i := range terms {
			terms[i] = l.binary("*", pos, ir.Member(weights, i), ir.Member(b, i))
		}
		return chain(ir.Add, terms)
	}
	if a.Type.Kind != ir.MatrixKind {
		return combination(a)
	}
	return byRows(result, func(row int) *ir.Expr { return combination(ir.Member(a, row)) })
}
