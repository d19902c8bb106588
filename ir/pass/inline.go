package pass

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// InlinePlumbing writes out each one-line function of Unity's headers, or of ours, whose only caller is another of them.
// A call with a constant argument stays, since it may hide that constant from the target's compiler.
func (p *Program) InlinePlumbing() {
	funcs, calls := p.Using(ir.Call).Funcs, map[*ir.Func]int{}
	for _, f := range funcs {
		f.Body.Visit(func(e *ir.Expr) {
			if e.Op == ir.Call {
				calls[e.Func()]++
			}
		})
	}
	for _, f := range funcs {
		if p.Files.Authored(f.Pos) || f == p.Vertex.Main || f == p.Fragment.Main {
			continue
		}
		f.Body.Map(func(e *ir.Expr) *ir.Expr {
			if e.Op != ir.Call {
				return e
			}
			callee := e.Func()
			if calls[callee] > 1 || len(callee.Body) != 1 || callee.Effects || callee.Doc != nil || p.Files.Authored(callee.Pos) ||
				slices.ContainsFunc(e.Args, interp.IsConstant) {
				return e
			}
			if body := substituted(callee, e.Args, (*ir.Expr).IsCheap); body != nil {
				return body
			}
			return e
		})
	}
}

// SkipCopyingCalls leaves out each call in Main of a function of Unity's headers that only copies an input to an output,
// as vert_img does once the position is gone. Run RemoveDeadCode first.
func (p *Program) SkipCopyingCalls() {
	main := p.Fragment.Main
	for i, s := range main.Body {
		call, ok := s.(*ir.Invoke)
		if !ok {
			continue
		}
		f := call.Call.Func()
		if p.Files.Authored(f.Pos) || f.Result != ir.Void || len(f.Params) != 2 || f.Params[0].Class != ir.Param || len(f.Body) > 2 {
			continue
		}
		copies, assigns := f.Body[0].(*ir.Assign)
		if _, returns := f.Body.Last().(*ir.Return); assigns && (returns || len(f.Body) == 1) && f.Params[1].Class == ir.OutParam &&
			ir.Equal(copies.Target, ir.Read(f.Params[1])) && ir.Equal(copies.Value, ir.Read(f.Params[0])) {
			main.Body[i] = &ir.Assign{At: call.At, Target: call.Call.Args[1], Value: call.Call.Args[0]}
		}
	}
}

// substituted returns the expression of a function that is one return, with the arguments in place.
// It is nil if that would repeat an argument which mayRepeat refuses.
func substituted(f *ir.Func, args []*ir.Expr, mayRepeat func(*ir.Expr) bool) *ir.Expr {
	result, ok := f.Body[0].(*ir.Return)
	if !ok {
		return nil
	}
	used, repeats := make([]bool, len(args)), false
	body := result.Value.Map(func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Swizzle && !e.IsInColorLetters() && e.Args[0].Op == ir.Swizzle {
			return ir.Pick(e.Args[0], e.Lanes()...)
		}
		if e.Op != ir.Load {
			return e
		}
		i := slices.Index(f.Params, e.Var())
		if i < 0 {
			return e
		}
		repeats, used[i] = repeats || used[i] && !mayRepeat(args[i]), true
		return args[i]
	})
	if repeats {
		return nil
	}
	return body
}
