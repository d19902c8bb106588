package pass

import (
	"cmp"
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// ExpandIntrinsics replaces each intrinsic that has no spelling in the target by its definition.
func (p *Program) ExpandIntrinsics(spelling func(*ir.Intrinsic) string) {
	lacks := func(op ir.Op) bool {
		return op.IsIntrinsic() && op.Intrinsic().Body != "" && spelling(op.Intrinsic()) == ""
	}
	var expand func(*ir.Expr) *ir.Expr
	expand = func(e *ir.Expr) *ir.Expr {
		if !lacks(e.Op) {
			return e
		}
		return p.defined(e).Map(expand)
	}
	p.substitute(ir.Ops(lacks), expand)
}

type definitionKey struct {
	op ir.Op
	on *ir.Type
}

func (p *Program) defined(e *ir.Expr) *ir.Expr {
	in, t := e.Op.Intrinsic(), plain(e.Args[0].Type)
	key := definitionKey{e.Op, t}
	if p.definitions[key] == nil {
		p.definitions[key] = p.Helper(in.Definition(t), nil)
		p.definitions[key].Name = in.Name + suffix(t)
	}
	return inlined(p.definitions[key], e.Args...)
}

// ExpandRemainders computes signed remainders by division: GLSL leaves % undefined for negative numbers.
func (p *Program) ExpandRemainders() {
	p.Using(ir.Rem).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.Rem || e.Type.Scalar != ir.Int {
			return e
		}
		return p.Generic(e.Type, "T remainder@(T a, T b) { return a - a / b * b; }", e.Args...)
	})
}

// SplitSelects chooses one component at a time wherever the target cannot take the vector as a condition.
func (p *Program) SplitSelects(native func(*ir.Type) bool) {
	p.Using(ir.Select).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.Select || e.Args[0].Type.Cols == 1 || native(e.Type) {
			return e
		}
		return p.Generic(e.Type, "T pickEach@(B when, T yes, T no) { return "+byComponent("T", e.Type.Cols, "when# ? yes# : no#")+"; }", e.Args...)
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

// SelectsToIfs makes an if of each ?: that is the whole value of a statement, unless a derivative could end up in a branch.
func (p *Program) SelectsToIfs() {
	usage, derivatives := p.Using(ir.Select), false
	p.Using(ir.Ops(ir.Op.IsDerivative)...).Visit(func(e *ir.Expr) { derivatives = derivatives || e.Op.IsDerivative() })
	splits := func(e *ir.Expr) bool {
		return e != nil && e.Op == ir.Select && e.Args[0].Op != ir.Const &&
			!(derivatives && e.Contains(func(e *ir.Expr) bool { return e.Op == ir.Call || e.Op.IsDerivative() }))
	}
	var add func(s ir.Stmt, out *ir.Block)
	add = func(s ir.Stmt, out *ir.Block) {
		var value *ir.Expr
		ir.Operands(s, func(e **ir.Expr) { value = cmp.Or(value, *e) })
		at := ir.At{Pos: s.Position()}
		if !splits(value) {
			out.Add(s)
			return
		}
		branch := &ir.If{At: at, Cond: value.Args[0]}
		switch s := s.(type) {
		case *ir.Return:
			add(&ir.Return{At: at, Value: value.Args[1]}, &branch.Then)
			out.Add(branch)
			add(&ir.Return{At: at, Value: value.Args[2]}, out)
		case *ir.Declare:
			add(&ir.Declare{At: at, Var: s.Var, Value: value.Args[2]}, out)
			add(&ir.Assign{At: at, Target: ir.Read(s.Var), Value: value.Args[1]}, &branch.Then)
			out.Add(branch)
		case *ir.Assign:
			if s.Target.Root().Class == ir.Output {
				out.Add(s)
				return
			}
			add(&ir.Assign{At: at, Target: s.Target, Value: value.Args[1]}, &branch.Then)
			if !ir.Equal(s.Target, value.Args[2]) {
				add(&ir.Assign{At: at, Target: s.Target, Value: value.Args[2]}, &branch.Else)
			}
			out.Add(branch)
		default:
			out.Add(s)
		}
	}
	inHeader := map[ir.Stmt]bool{}
	for _, f := range usage.Funcs {
		f.Body.Walk(func(s ir.Stmt) {
			if loop, ok := s.(*ir.Loop); ok {
				slices.Concat(loop.Init, loop.Post).Walk(func(s ir.Stmt) { inHeader[s] = true })
			}
		})
	}
	usage.Rewrite(func(s ir.Stmt, out *ir.Block) {
		if inHeader[s] {
			out.Add(s)
		} else {
			add(s, out)
		}
	})
}

// DecideSelects replaces each ?: whose condition is a literal by the side that it takes.
func (p *Program) DecideSelects() {
	p.Using(ir.Select).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Select && e.Args[0].Op == ir.Const {
			return e.Args[2-e.Args[0].Imm&1]
		}
		return e
	})
}

// SelectsToCalls replaces ?: and the conversion of a bool, both on scalar conditions, by a function with an if.
func (p *Program) SelectsToCalls() {
	p.Using(ir.Select, ir.Convert).Map(func(e *ir.Expr) *ir.Expr {
		args := e.Args
		if e.Op == ir.Convert && args[0].Type.Scalar == ir.Bool {
			args = []*ir.Expr{args[0], ir.Number(e.Type, 1), ir.Zero(e.Type)}
		} else if e.Op != ir.Select {
			return e
		}
		if e.Op == ir.Convert && args[0].Op == ir.Const { // deciding a ?: now could leave a variable unused
			return args[2-args[0].Imm&1]
		}
		return p.Generic(e.Type, "T pick@(bool when, T yes, T no) { if (when) return yes; return no; }", args...)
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
