package lower

import (
	"math"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

const largestWholeExponent = 1024

// power follows FXC, which multiplies out a constant whole exponent, so that the base may be negative.
func (l *lowerer) power(base, exponent *ir.Expr, pos diag.Pos) *ir.Expr {
	t := base.Type
	pow := func(x, y *ir.Expr) *ir.Expr { return ir.New(ir.Pow, t, x, y).At(pos) }
	bits, ok := l.fold(exponent)
	if !ok || slices.Min(bits) != slices.Max(bits) {
		if !isNeverNegative(base) && l.fn != nil {
			l.openPowers[l.fn] = true
		}
		return pow(base, exponent)
	}
	n := ir.Float.Decode(bits[0])
	switch {
	case n != math.Trunc(n) || math.Abs(n) > largestWholeExponent:
		return pow(base, exponent)
	case n == 0:
		return ir.Number(t, 1)
	case n == 1:
		return base
	case (n == 2 || n == 3) && base.IsCheap():
		return chain(ir.Mul, slices.Repeat([]*ir.Expr{base}, int(n))).At(pos)
	case isNeverNegative(base):
		return pow(base, exponent)
	case int(n)%2 == 0:
		return pow(ir.New(ir.Abs, t, base), exponent)
	}
	if !base.IsCheap() {
		const source = "// The exponent is odd, and pow is undefined for a negative base.\nT oddPow(T x, T n) { return sign(x) * pow(abs(x), n); }"
		return retyped(l.callSupport(Support(ir.Generic(t, source), nil), pos, base, exponent), t)
	}
	return ir.Binary(ir.Mul, ir.New(ir.Sign, t, base), pow(ir.New(ir.Abs, t, base), exponent))
}

func isNeverNegative(e *ir.Expr) bool {
	switch e.Op {
	case ir.Max, ir.Splat:
		return slices.ContainsFunc(e.Args, isNeverNegative)
	case ir.Clamp:
		return isNeverNegative(e.Args[1]) && isNeverNegative(e.Args[2])
	case ir.Const:
		return e.Number() >= 0
	}
	return e.Op == ir.Abs || e.Op == ir.Saturate || e.Op == ir.Length
}

// settlePowers lets a base be negative where its exponent comes from whole constants through locals and parameters,
// since FXC inlines and propagates before it multiplies out.
func (p *program) settlePowers(out *ir.Program) {
	if len(p.openPowers) == 0 {
		return
	}
	w := wholeness{sources: map[*ir.Var][]*ir.Expr{}, known: map[*ir.Var]bool{}}
	funcs := ir.Reach(out.Vertex.Main, out.Fragment.Main).Funcs
	for _, f := range funcs {
		w.learn(f.Body)
	}
	for _, f := range funcs {
		if !p.openPowers[f] {
			continue
		}
		f.Body.Map(func(e *ir.Expr) *ir.Expr {
			if e.Op != ir.Pow || isNeverNegative(e.Args[0]) || !w.isWhole(e.Args[1]) {
				return e
			}
			const source = "// The exponent is whole, and pow is undefined for a negative base.\n" +
				"T wholePow(T x, T n) { return pow(abs(x), n) * (1 - 4 * frac(n * 0.5) * T(x < 0)); }"
			return retyped(ir.CallTo(Support(ir.Generic(e.Type, source), nil), e.Args...).At(e.Pos), e.Type)
		})
	}
}

// wholeness knows which locals and parameters only ever hold whole constants.
type wholeness struct {
	sources map[*ir.Var][]*ir.Expr // a local's first value, or a parameter's arguments
	known   map[*ir.Var]bool
}

func (w wholeness) learn(body ir.Block) {
	body.Writes(func(v *ir.Var) { w.known[v] = false })
	body.Walk(func(s ir.Stmt) {
		if s, declares := s.(*ir.Declare); declares && s.Value != nil {
			w.sources[s.Var] = []*ir.Expr{s.Value}
		}
	})
	body.Visit(func(e *ir.Expr) {
		for i := 0; e.Op == ir.Call && i < len(e.Args); i++ {
			param := e.Func().Params[i]
			w.sources[param] = append(w.sources[param], e.Args[i])
		}
	})
}

func (w wholeness) isWhole(e *ir.Expr) bool {
	allWhole := func(list []*ir.Expr) bool {
		return len(list) > 0 && !slices.ContainsFunc(list, func(e *ir.Expr) bool { return !w.isWhole(e) })
	}
	switch e.Op {
	case ir.Const:
		return e.Number() == math.Trunc(e.Number()) && math.Abs(e.Number()) <= largestWholeExponent
	case ir.Splat, ir.Construct, ir.Swizzle, ir.Convert, ir.Neg:
		return allWhole(e.Args)
	case ir.Load:
		v := e.Var()
		if v.Class == ir.Constant {
			return w.isWhole(v.Value)
		}
		if _, known := w.known[v]; !known {
			w.known[v] = false // it may be part of its own first value
			w.known[v] = allWhole(w.sources[v])
		}
		return w.known[v]
	}
	return false
}
