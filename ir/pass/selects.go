package pass

import (
	"cmp"
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// SplitSelects chooses one component at a time wherever the target cannot take the vector as a condition.
func (p *Program) SplitSelects(native func(*ir.Type) bool) {
	p.Using(ir.Select).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.Select || e.Args[0].Type.Cols == 1 || native(e.Type) {
			return e
		}
		return p.Generic(e.Type, "T pickEach@(B when, T yes, T no) { return "+byComponent("T", e.Type.Cols, "when# ? yes# : no#")+"; }", e.Args...)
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
