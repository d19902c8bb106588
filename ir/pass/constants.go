package pass

import (
	"math"
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// GuardConstants hides from the target's compiler the constant expressions that it would refuse or get wrong:
// floats that are not finite or are beyond largest, integers that wrap, and any of the listed operations.
func (p *Program) GuardConstants(largest float64, miscomputed ...ir.Op) {
	p.Substitute(guard{p, largest, miscomputed, map[*ir.Expr][]uint32{}}.expr)
}

// ExpandReversedEdges spells out each smoothstep and clamp whose constant edges are in the wrong order.
// HLSL just applies the formula; GLSL promises nothing, and WGSL refuses.
func (p *Program) ExpandReversedEdges() {
	g := guard{Program: p, folded: map[*ir.Expr][]uint32{}}
	p.Using(ir.SmoothStep, ir.Clamp).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.SmoothStep && g.numbers(e.Args[0]) != nil && slices.Equal(g.numbers(e.Args[0]), g.numbers(e.Args[1])) {
			return ir.Cast(ir.Binary(ir.Greater, e.Args[2], e.Args[0]), e.Type.Scalar) // compilers make anything of a division by zero
		}
		if e.Op == ir.SmoothStep && !g.ordered(e.Args[0], e.Args[1], true) || e.Op == ir.Clamp && !g.ordered(e.Args[1], e.Args[2], false) {
			spelled := p.defined(e)
			if e.Op == ir.SmoothStep {
				f := spelled.Func()
				f.Name, f.Doc = "reverseSmoothstep"+suffix(e.Type), []string{" The built-in smoothstep needs its first edge below its second."}
			}
			return spelled
		}
		return e
	})
}

type guard struct {
	*Program
	largest     float64
	miscomputed []ir.Op
	folded      map[*ir.Expr][]uint32 // nil for what is not constant
}

// numbers evaluates e, or returns nil if it is not constant.
func (g guard) numbers(e *ir.Expr) (numbers []float64) {
	for _, b := range g.fold(e) {
		numbers = append(numbers, e.Type.Leaf().Decode(b))
	}
	return numbers
}

// fold builds on what it has found of the operands, so that a long chain is not evaluated again at each link.
func (g guard) fold(e *ir.Expr) []uint32 {
	bits, known := g.folded[e]
	if known {
		return bits
	}
	varies := false
	shallow := e.MapArgs(func(a *ir.Expr) *ir.Expr {
		bits, known := g.folded[a]
		if varies = varies || known && bits == nil; bits == nil || a.Type.Width() == 0 {
			return a
		}
		return ir.Value(a.Type, bits)
	})
	if !varies {
		bits, _ = interp.Fold(shallow, g.Support)
	}
	if len(e.Args) > 0 {
		g.folded[e] = bits
	}
	return bits
}

func (g guard) opaque(e *ir.Expr) *ir.Expr {
	if e.Type.Width() == 0 {
		rows := ir.Members(e)
		rows[0] = g.opaque(rows[0])
		return ir.New(ir.Construct, e.Type, rows...)
	}
	t := plain(e.Type)
	return ir.CallTo(g.Helper(ir.Generic(t, "// Hides a number that the compiler would refuse, or get wrong, as a constant.\nT atRunTime"+suffix(t)+"(T x) { return x; }"), nil), e)
}

func (g guard) tooLarge(x float64) bool { return !(math.Abs(x) <= g.largest) }

func (g guard) expr(e *ir.Expr) *ir.Expr {
	switch op := e.Op; {
	case op == ir.Const && e.Type.Scalar.IsFloat() && g.tooLarge(e.Number()):
		return g.product(e.Number())
	case op.OnlyMoves() || op == ir.Call || op.IsTexture():
		return e
	case op == ir.Div && slices.Contains(g.numbers(e.Args[1]), 0):
		return e.With(e.Type, e.Args[0], g.opaque(e.Args[1]))
	}
	if variesWithin(e, 4) {
		return e // the common case, decided with no long walk and nothing to remember
	}
	switch numbers := g.numbers(e); {
	case numbers == nil:
	case e.Type.Scalar.IsFloat() && slices.ContainsFunc(numbers, g.tooLarge):
		return e.With(e.Type, slices.Concat([]*ir.Expr{g.opaque(e.Args[0])}, e.Args[1:])...)
	case slices.Contains(g.miscomputed, e.Op) || e.Type.Scalar.IsInteger() && !g.staysSmall(e):
		return ir.Value(e.Type, e.Type.Scalar.EncodeAll(numbers))
	}
	return e
}

// variesWithin reports whether e reads a variable at most so many operations down.
func variesWithin(e *ir.Expr, depth int) bool {
	if e.Op == ir.Load {
		return !e.Var().Folds
	}
	return depth > 0 && slices.ContainsFunc(e.Args, func(a *ir.Expr) bool { return variesWithin(a, depth-1) })
}

// product builds a number from factors that are small enough.
func (g guard) product(x float64) *ir.Expr {
	const factor = 1 << 60
	switch {
	case math.IsNaN(x):
		zero := g.opaque(ir.Zero(ir.FloatType))
		return ir.Binary(ir.Div, zero, zero)
	case math.IsInf(x, 0):
		x = math.Copysign(1<<128, x)
	case !g.tooLarge(x):
		return g.opaque(ir.Number(ir.FloatType, x))
	}
	return ir.Binary(ir.Mul, g.product(x/factor), ir.Number(ir.FloatType, factor))
}

// ordered reports false if both are constants and low is above high, or with strictly, not below it.
func (g guard) ordered(low, high *ir.Expr, strictly bool) bool {
	lows := g.numbers(low)
	if lows == nil {
		return true
	}
	for i, h := range g.numbers(high) {
		if lows[i] > h || strictly && lows[i] == h {
			return false
		}
	}
	return true
}

// staysSmall reports whether a constant integer operation is sure to come out the same in wider arithmetic.
func (g guard) staysSmall(e *ir.Expr) bool {
	if e.Op == ir.Convert || e.Op == ir.ShiftLeft && slices.Max(g.numbers(e.Args[1])) > 15 {
		return false
	}
	return !slices.ContainsFunc(append(e.Args[:len(e.Args):len(e.Args)], e), func(e *ir.Expr) bool {
		return slices.ContainsFunc(g.numbers(e), func(x float64) bool { return math.Abs(x) >= 1<<15 })
	})
}

// LocaliseConstants declares, in each function that uses it, every constant that the target cannot hold as a global.
// Allowed says whether an operation may be part of a global's value.
func (p *Program) LocaliseConstants(allowed func(*ir.Expr) bool) {
	usage := p.Usage()
	isMoved := map[*ir.Var]bool{}
	for _, v := range usage.Of(ir.Constant) {
		if v.Value.Contains(func(e *ir.Expr) bool {
			return e.Op == ir.Load && (e.Var().Class != ir.Constant || isMoved[e.Var()]) || e.Op == ir.Call || e.Op.IsTexture() || !allowed(e)
		}) {
			isMoved[v] = true
		}
	}
	if len(isMoved) == 0 {
		return
	}
	for _, f := range usage.Funcs {
		locals := map[*ir.Var]*ir.Var{}
		var declarations ir.Block
		var need func(*ir.Expr)
		need = func(e *ir.Expr) {
			if e.Op == ir.Load && isMoved[e.Var()] && locals[e.Var()] == nil {
				v := e.Var()
				v.Value.Visit(need)
				locals[v] = as(ir.Local, v)
				for _, line := range v.Doc {
					declarations.Add(&ir.Comment{Text: line})
				}
				declarations.Add(&ir.Declare{At: ir.At{Pos: v.Pos}, Var: locals[v], Value: v.Value})
				if v.Remark != "" {
					declarations.Add(&ir.Comment{Text: v.Remark, Trailing: true})
				}
			}
		}
		f.Body.Visit(need)
		if declarations != nil {
			declarations.Add(&ir.Comment{})
		}
		f.Body = append(declarations, f.Body...)
		redirect(f, locals)
	}
}
