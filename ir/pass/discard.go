package pass

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// DiscardInMain makes other functions set a flag, on which the fragment stage's Main discards.
// The rest of the shader still runs, as derivatives need, except in loops that only the discard would have ended.
func (p *Program) DiscardInMain() {
	main := p.Fragment.Main
	d := discards{
		flag:  ir.Read(&ir.Var{Name: "discarded", Type: ir.BoolType, Class: ir.Static}),
		funcs: map[*ir.Func]bool{}, stmts: map[ir.Stmt]bool{}, entered: map[entry]bool{}, ended: map[*ir.Loop]bool{},
	}
	for _, f := range p.Usage().Funcs {
		d.funcs[f] = d.raiseFlag(f.Body)
	}
	if d.funcs[main] {
		d.endLoops(main.Body, false)
		main.Body.Add(&ir.If{Cond: d.flag, Then: ir.Block{&ir.Discard{}}})
	}
}

type discards struct {
	flag    *ir.Expr
	funcs   map[*ir.Func]bool // that can discard
	stmts   map[ir.Stmt]bool  // likewise
	entered map[entry]bool
	ended   map[*ir.Loop]bool // that break on the flag
}

// entry is a function, as it is called before any discard or after one.
type entry struct {
	*ir.Func
	after bool
}

// raiseFlag sets the flag in the place of each discard, and reports whether the block can raise it.
func (d discards) raiseFlag(b ir.Block) (found bool) {
	for i, s := range b {
		inside := false
		ir.Children(s, func(inner *ir.Block) { inside = d.raiseFlag(*inner) || inside })
		switch s := s.(type) {
		case *ir.Discard:
			b[i], inside = &ir.Assign{At: s.At, Target: d.flag, Value: truth(true)}, true
		case *ir.Invoke:
			inside = d.funcs[s.Call.Func()]
		}
		if inside {
			d.stmts[b[i]], found = true, true
		}
	}
	return found
}

// endLoops follows calls. After says whether a discard may come before the block.
func (d discards) endLoops(b ir.Block, after bool) {
	for _, s := range b {
		loop, isLoop := s.(*ir.Loop)
		after = after || isLoop && d.stmts[s]
		ir.Operands(s, func(operand **ir.Expr) {
			(*operand).Visit(func(e *ir.Expr) {
				if e.Op == ir.Call && !d.entered[entry{e.Func(), after}] {
					d.entered[entry{e.Func(), after}] = true
					d.endLoops(e.Func().Body, after)
				}
			})
		})
		ir.Children(s, func(inner *ir.Block) { d.endLoops(*inner, after) })
		if isLoop && after && !d.ended[loop] && (d.stmts[s] || mayRunOn(loop)) {
			loop.Body, d.ended[loop] = slices.Insert(loop.Body, 0, breakUnless(ir.Negate(d.flag), loop.At)), true
		}
		after = after || d.stmts[s]
	}
}

// mayRunOn reports whether a loop's end could depend on what a discard has ruled out.
// One that takes derivatives has the same end for neighbouring pixels, and needs them all.
func mayRunOn(loop *ir.Loop) bool {
	isFixed := func(e *ir.Expr) bool {
		return !e.Contains(func(e *ir.Expr) bool {
			return e.Op == ir.Call || e.Op == ir.Load && e.Var().Class != ir.Constant && e.Var().Class != ir.Uniform
		})
	}
	derivatives := ir.Ops(ir.Op.IsDerivative)
	return !isCounted(loop, isFixed) &&
		!slices.ContainsFunc(ir.Reach(&ir.Func{Result: ir.Void, Body: ir.Block{loop}}).Funcs, func(f *ir.Func) bool { return f.Has(derivatives...) })
}
