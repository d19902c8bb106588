package pass

import (
	"math"
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

func truth(b bool) *ir.Expr {
	if b {
		return ir.Number(ir.BoolType, 1)
	}
	return ir.Zero(ir.BoolType)
}

// ownJumps rewrites the breaks and continues in a body that belong to the statement around it.
func ownJumps(body ir.Block, breaks bool, replace func(jump ir.Stmt) ir.Block) (out ir.Block) {
	for _, s := range body {
		switch s.(type) {
		case *ir.Loop:
		case *ir.Continue:
			out.Add(replace(s)...)
			continue
		case *ir.Break:
			if breaks {
				out.Add(replace(s)...)
				continue
			}
		default:
			_, isSwitch := s.(*ir.Switch)
			ir.Children(s, func(inner *ir.Block) { *inner = ownJumps(*inner, breaks && !isSwitch, replace) })
		}
		out.Add(s)
	}
	return out
}

func continues(loop *ir.Loop) (found bool) {
	ownJumps(loop.Body, false, func(jump ir.Stmt) ir.Block { found = true; return ir.Block{jump} })
	return found
}

func breakUnless(cond *ir.Expr, at ir.At) ir.Stmt {
	return &ir.If{At: at, Cond: ir.Negate(cond), Then: ir.Block{&ir.Break{At: at}}}
}

// testInBody turns a loop's condition into a break.
func testInBody(loop *ir.Loop) {
	if loop.Cond != nil {
		loop.Body, loop.Cond = slices.Insert(loop.Body, 0, breakUnless(loop.Cond, loop.At)), nil
	}
}

// sinkPost moves what follows each round into the body.
func sinkPost(loop *ir.Loop) {
	loop.Body = ownJumps(loop.Body, false, func(jump ir.Stmt) ir.Block { return append(loop.Post.Clone(), jump) })
	if !loop.Body.Jumps() {
		loop.Body.Add(loop.Post...)
	}
	loop.Post = nil
}

// dropUnreachedSteps removes what follows each round from a loop that never finishes one.
func dropUnreachedSteps(s ir.Stmt, out *ir.Block) {
	if loop, ok := s.(*ir.Loop); ok && loop.Body.Jumps() && !continues(loop) {
		loop.Post = nil
	}
	out.Add(s)
}

// sinkOtherSteps leaves only the counter's step in a header such as i++, uv += d, if the order of the steps does not matter.
func sinkOtherSteps(loop *ir.Loop) {
	start, ok := loop.Init.Last().(*ir.Declare)
	if !ok || len(loop.Post) < 2 {
		return
	}
	var own ir.Block
	for _, s := range loop.Post {
		a, assigns := s.(*ir.Assign)
		switch {
		case !assigns:
			return
		case a.Target.Root() == start.Var && own == nil && a.Value.Op.IsBinary() && a.Value.Args[1].Op == ir.Const && ir.Equal(a.Value.Args[0], a.Target):
			own.Add(a)
		case own != nil && loaded(ir.Block{a})[start.Var] > 0:
			return
		}
	}
	if own != nil {
		loop.Post = slices.DeleteFunc(loop.Post, func(s ir.Stmt) bool { return s == own[0] })
		sinkPost(loop)
		loop.Post = own
	}
}

// TestLoopsFirst turns each do loop into one that tests a flag.
func (p *Program) TestLoopsFirst() { p.testFirst(func(*ir.Loop) bool { return true }) }

// TestContinuingLoopsFirst does so only to those with a continue, where Mesa reads the condition in the scope of that statement.
func (p *Program) TestContinuingLoopsFirst() { p.testFirst(continues) }

func (p *Program) testFirst(matches func(*ir.Loop) bool) {
	p.Usage().Rewrite(func(s ir.Stmt, out *ir.Block) {
		if loop, ok := s.(*ir.Loop); ok && loop.TestLast && matches(loop) {
			again := loop.Init.Hold("again", truth(true))
			loop.Post.Add(&ir.Assign{At: loop.At, Target: again, Value: loop.Cond})
			loop.Cond, loop.TestLast = again, false
		}
		out.Add(s)
	})
}

// SimplifyLoopHeaders leaves at most one declaration or assignment before a loop's test, and at most steps assignments after it.
func (p *Program) SimplifyLoopHeaders(steps int) {
	p.Usage().Rewrite(func(s ir.Stmt, out *ir.Block) {
		if loop, ok := s.(*ir.Loop); ok {
			if len(loop.Post) > steps {
				sinkOtherSteps(loop)
			}
			if len(loop.Post) > steps || slices.ContainsFunc(loop.Post, func(s ir.Stmt) bool { _, assigns := s.(*ir.Assign); return !assigns }) {
				sinkPost(loop)
			}
			keep := len(loop.Init)
			switch loop.Init.Last().(type) {
			case *ir.Declare, *ir.Assign:
				keep = slices.Index(loop.Init, loop.Init.Last())
			}
			out.Add(loop.Init[:keep]...)
			loop.Init = loop.Init[keep:min(keep+1, len(loop.Init))]
		}
		out.Add(s)
	})
}

// CountLoops gives every loop a counter whose start, end and step are constants.
// A loop that has none gets an end that is never reached, and breaks on its own condition.
func (p *Program) CountLoops(isConstant func(*ir.Expr) bool) {
	endless := ir.Read(&ir.Var{
		Name: "unbounded", Type: ir.IntType, Class: ir.Constant, Folds: true, Value: ir.Number(ir.IntType, 1<<31-1),
		Doc: []string{" A loop must count to a constant, so one with any other end counts to this, and breaks."},
	})
	p.Usage().Rewrite(func(s ir.Stmt, out *ir.Block) {
		loop, ok := s.(*ir.Loop)
		if !ok {
			out.Add(s)
			return
		}
		sinkOtherSteps(loop)
		counter := steadyCounter(loop, isConstant)
		switch {
		case isCounted(loop, isConstant):
			out.Add(loop)
			return
		case counter == nil || !p.staysLow(loop):
			sinkPost(loop)
			out.Add(loop.Init...)
			loop.Init = nil
			counter = loop.Init.Hold("lap", ir.Zero(ir.IntType))
			loop.Post.Add(&ir.Assign{Target: counter, Value: ir.Binary(ir.Add, counter, ir.Number(ir.IntType, 1))})
		}
		testInBody(loop)
		loop.Cond = ir.Binary(ir.Less, counter, endless)
		out.Add(loop)
	})
}

// isCounted reports whether a loop takes a steady counter to a constant.
func isCounted(loop *ir.Loop, isConstant func(*ir.Expr) bool) bool {
	counter, cond := steadyCounter(loop, isConstant), loop.Cond
	return counter != nil && cond != nil && cond.Op.IsComparison() && ir.Equal(cond.Args[0], counter) && isConstant(cond.Args[1])
}

// staysLow reports whether a loop's steady counter is an int that will not come to the largest one.
func (p *Program) staysLow(loop *ir.Loop) bool {
	isSmall := func(e *ir.Expr) bool {
		bits, ok := interp.Fold(e, p.Support)
		return ok && e.Type.Scalar == ir.Int && math.Abs(ir.Int.Decode(bits[0])) <= 1<<10
	}
	return isSmall(loop.Init[0].(*ir.Declare).Value) && isSmall(loop.Post[0].(*ir.Assign).Value.Args[1])
}

// steadyCounter returns the variable that a loop declares with a constant and steps by a literal, or nil.
func steadyCounter(loop *ir.Loop, isConstant func(*ir.Expr) bool) *ir.Expr {
	if len(loop.Init) != 1 || len(loop.Post) != 1 {
		return nil
	}
	start, declares := loop.Init[0].(*ir.Declare)
	step, steps := loop.Post[0].(*ir.Assign)
	if !declares || !steps || start.Value == nil || start.Var.Type.Width() != 1 || !isConstant(start.Value) {
		return nil
	}
	counter, next := ir.Read(start.Var), step.Value
	if next.Op != ir.Add && next.Op != ir.Sub || !ir.Equal(step.Target, counter) || !ir.Equal(next.Args[0], counter) {
		return nil
	}
	stride := next.Args[1]
	if stride.Op == ir.Load && stride.Var().Class == ir.Constant {
		stride = stride.Var().Value
	}
	if stride.Op != ir.Const || stride.Number() == 0 {
		return nil
	}
	return counter
}

// SwitchesToIfs turns each switch into a chain of ifs. One that breaks early runs inside a loop of one round.
func (p *Program) SwitchesToIfs() {
	p.Usage().Rewrite(func(s ir.Stmt, out *ir.Block) {
		choice, ok := s.(*ir.Switch)
		if !ok {
			out.Add(s)
			return
		}
		chain := ifChain(choice, out.Share("selector", choice.Value))
		breaks, continues := false, false
		ownJumps(chain, true, func(jump ir.Stmt) ir.Block {
			_, isBreak := jump.(*ir.Break)
			breaks, continues = breaks || isBreak, continues || !isBreak
			return ir.Block{jump}
		})
		if !breaks {
			out.Add(chain...)
			return
		}
		var after ir.Block
		if continues {
			skip := out.Hold("skipRound", truth(false))
			chain = ownJumps(chain, false, func(ir.Stmt) ir.Block { return ir.Block{&ir.Assign{Target: skip, Value: truth(true)}, &ir.Break{}} })
			after.Add(&ir.If{Cond: skip, Then: ir.Block{&ir.Continue{}}})
		}
		out.Add(&ir.Loop{At: choice.At, Body: append(chain, &ir.Break{})})
		out.Add(after...)
	})
}

func ifChain(choice *ir.Switch, value *ir.Expr) (chain ir.Block) {
	if i := slices.IndexFunc(choice.Cases, func(c ir.Case) bool { return c.Default }); i >= 0 {
		chain = ir.Block{&ir.Scope{Body: choice.Cases[i].Body}}
		if len(choice.Cases) > 1 {
			chain = choice.Cases[i].Body
		}
	}
	for _, c := range slices.Backward(choice.Cases) {
		if c.Default {
			continue
		}
		cond := ir.Binary(ir.Equals, value, c.Values[0])
		for _, label := range c.Values[1:] {
			cond = ir.Binary(ir.Or, cond, ir.Binary(ir.Equals, value, label))
		}
		chain = ir.Block{&ir.If{At: choice.At, Cond: cond, Then: c.Body, Else: chain}}
	}
	return chain
}
