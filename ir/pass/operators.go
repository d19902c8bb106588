package pass

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// ExpandRemainders computes signed remainders by division: GLSL leaves % undefined for negative numbers.
func (p *Program) ExpandRemainders() {
	p.Using(ir.Rem).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.Rem || e.Type.Scalar != ir.Int {
			return e
		}
		return p.Generic(e.Type, "T remainder@(T a, T b) { return a - a / b * b; }", e.Args...)
	})
}

// SplitLogic applies && and || to one component at a time.
func (p *Program) SplitLogic() {
	p.Using(ir.And, ir.Or).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.And && e.Op != ir.Or || e.Type.Cols == 1 {
			return e
		}
		name := map[ir.Op]string{ir.And: "both", ir.Or: "either"}[e.Op]
		return p.Generic(e.Type, "T "+name+"@(T a, T b) { return "+byComponent("T", e.Type.Cols, "a# "+e.Op.String()+" b#")+"; }", e.Args...)
	})
}

// SplitReductions spells any and all of a comparison of plain operands with || and &&.
func (p *Program) SplitReductions() {
	component := func(e *ir.Expr, i int) *ir.Expr {
		if e.Op == ir.Convert {
			return ir.Cast(ir.Pick(e.Args[0], i), e.Type.Scalar)
		}
		return ir.Pick(e, i)
	}
	isCostly := func(e *ir.Expr) bool { return !e.IsCheap() && (e.Op != ir.Convert || !e.Args[0].IsCheap()) }
	p.Using(ir.Any, ir.All).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.Any && e.Op != ir.All || !e.Args[0].Op.IsComparison() || slices.ContainsFunc(e.Args[0].Args, isCostly) {
			return e
		}
		test, join := e.Args[0], map[ir.Op]ir.Op{ir.Any: ir.Or, ir.All: ir.And}[e.Op]
		compare := func(i int) *ir.Expr {
			return ir.Binary(test.Op, component(test.Args[0], i), component(test.Args[1], i))
		}
		result := compare(0)
		for i := 1; i < test.Type.Cols; i++ {
			result = ir.Binary(join, result, compare(i))
		}
		return result
	})
}

// UnsignedShiftCounts makes the right side of each shift a uint.
func (p *Program) UnsignedShiftCounts() {
	p.Using(ir.ShiftLeft, ir.ShiftRight).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.ShiftLeft && e.Op != ir.ShiftRight {
			return e
		}
		return e.With(e.Type, e.Args[0], ir.Cast(e.Args[1], ir.Uint))
	})
}

// ClampUnsignedConversions makes a negative float convert to a uint of zero, as in Direct3D. GLSL leaves it undefined.
func (p *Program) ClampUnsignedConversions() {
	p.Using(ir.Convert).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.Convert || e.Type.Scalar != ir.Uint || !e.Args[0].Type.Scalar.IsFloat() {
			return e
		}
		return e.With(e.Type, ir.Binary(ir.Max, e.Args[0], ir.Zero(e.Args[0].Type)))
	})
}
