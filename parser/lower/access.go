package lower

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// member lowers a field or a swizzle.
func (l *lowerer) member(of *ir.Expr, e *hlsl.Expr) *ir.Expr {
	t, hint := of.Type, ""
	switch t.Kind {
	case ir.StructKind:
		if i := fieldIndex(t, e.Text); i >= 0 {
			return ir.Member(of, i).At(e.Pos)
		}
		var names []string
		for _, f := range t.Fields {
			names = append(names, f.Name)
		}
		hint = diag.DidYouMean(e.Text, slices.Values(names))
	case ir.MatrixKind:
		if cells := matrixCells(e.Text, t); cells != nil {
			return l.matrixSwizzle(of, cells).At(e.Pos)
		}
	case ir.ScalarKind, ir.VectorKind:
		if lanes := vectorLanes(e.Text, t.Cols); lanes != nil {
			picked := retyped(ir.Pick(of, lanes...), ir.Vec(t.Scalar, len(lanes)))
			if strings.ContainsAny(e.Text, "rgba") {
				return picked.InColorLetters()
			}
			return picked
		}
	case ir.ArrayKind:
		if e.Text == "Length" {
			return ir.Number(ir.UintType, float64(t.Len))
		}
	}
	panic(l.errorf(diag.Undeclared, e.Pos, "%s has no member %s", t, diag.Quote(e.Text)).WithHint(hint))
}

func vectorLanes(swizzle string, width int) []int {
	alphabet := "xyzw"
	if strings.IndexByte(alphabet, swizzle[0]) < 0 {
		alphabet = "rgba"
	}
	lanes := make([]int, len(swizzle))
	for i := range lanes {
		if lanes[i] = strings.IndexByte(alphabet[:width], swizzle[i]); lanes[i] < 0 || i > 3 {
			return nil
		}
	}
	return lanes
}

// matrixCells reads _m00_m11 or _11_22 as rows and columns.
func matrixCells(swizzle string, t *ir.Type) (cells [][2]int) {
	prefix, first := "_", byte('1')
	if strings.HasPrefix(swizzle, "_m") {
		prefix, first = "_m", '0'
	}
	for swizzle != "" {
		rest, ok := strings.CutPrefix(swizzle, prefix)
		if !ok || len(rest) < 2 || int(rest[0]-first) >= t.Rows || int(rest[1]-first) >= t.Cols || len(cells) == 4 {
			return nil
		}
		cells, swizzle = append(cells, [2]int{int(rest[0] - first), int(rest[1] - first)}), rest[2:]
	}
	return cells
}

func (l *lowerer) matrixSwizzle(m *ir.Expr, cells [][2]int) *ir.Expr {
	if !slices.ContainsFunc(cells, func(c [2]int) bool { return c[0] != cells[0][0] }) {
		lanes := make([]int, len(cells))
		for i, c := range cells {
			lanes[i] = c[1]
		}
		return retyped(ir.Pick(ir.Member(m, cells[0][0]), lanes...), ir.Vec(m.Type.Scalar, len(cells)))
	}
	if !m.IsPath() {
		m = l.share(m)
	}
	return byRows(ir.Vec(m.Type.Scalar, len(cells)), func(i int) *ir.Expr { return ir.Member(ir.Member(m, cells[i][0]), cells[i][1]) })
}

func (l *lowerer) element(of, index *ir.Expr, pos diag.Pos) *ir.Expr {
	t := of.Type
	if t.Kind == ir.StructKind || t.Kind == ir.ScalarKind {
		panic(l.errorf(diag.TypeMismatch, pos, "%s cannot be indexed", t))
	}
	if index.Type.Kind != ir.ScalarKind { // FXC refuses even an int1
		panic(l.errorf(diag.TypeMismatch, pos, "an index must be a scalar, not %s", index.Type))
	}
	if !index.Type.Scalar.IsInteger() {
		index = ir.Cast(index, ir.Int)
	}
	if bits, ok := l.fold(index); ok {
		if int(bits[0]) >= t.Parts() {
			panic(l.errorf(diag.TypeMismatch, pos, "index %d is outside %s", int32(bits[0]), t))
		}
		if index.Op == ir.Const || t.Width() > 0 {
			return retyped(ir.Member(of, int(bits[0])), t.Part(0)).At(pos)
		}
	}
	switch {
	case t.Width() == 1:
		return retyped(of, t.Part(0))
	case t.Width() == 0 && !of.IsPath():
		of = l.out.Hold("values", of)
	}
	return ir.Element(of, index).At(pos)
}
