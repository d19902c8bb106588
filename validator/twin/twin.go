// Package twin tames a shader that amplifies rounding, so that everything around the gain can still be judged.
package twin

import (
	"maps"
	"math"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

const (
	hashGain = 1000 // and anything above
	// shift keeps what is cut to nearly nothing away from zero, where frac jumps.
	shift = 0.37
)

// Cut lowers some of a pass's gains.
type Cut struct {
	Blamed  diag.Pos // the place that amplifies most
	factors map[site]float64
	// capped leaves the small arguments of the sines as they are, where a helper gets both small and huge ones.
	capped bool
}

type site struct {
	pos diag.Pos
	op  ir.Op
}

// tenths returns the power of ten that brings a number below ten.
func tenths(x float64) float64 { return math.Pow10(-int(math.Log10(x))) }

// and returns the cut with one more gain lowered.
func (c Cut) and(s site, factor float64) Cut {
	if c.Blamed == 0 || factor < slices.Min(slices.Collect(maps.Values(c.factors))) {
		c.Blamed = s.pos
	}
	factors := map[site]float64{s: factor}
	maps.Copy(factors, c.factors)
	return Cut{c.Blamed, factors, c.capped}
}

// IsHash reports whether the cut lowers a gain that only a hash would have.
func (c Cut) IsHash() bool { return c.Lowers(hashGain) }

// Lowers reports whether the cut takes a gain of at least so much out of some place.
func (c Cut) Lowers(gain float64) bool {
	return slices.Min(slices.Collect(maps.Values(c.factors))) <= 1/gain
}

// Cuts returns the cuts to try, the lightest first, given the largest argument that each periodic function had.
// Gain lies in those arguments, in large constant factors, in roundings at a tie, and in texture lookups,
// which turn a small step into another colour.
func Cuts(pass *ir.Pass, magnitudes map[diag.Pos]float64) (cuts []Cut) {
	var periodic, factors, roundings, lookups []*ir.Expr
	pass.Program.Usage().Visit(func(e *ir.Expr) {
		switch {
		case e.Op.IsPeriodic() && magnitudes[e.Pos] > 0:
			periodic = append(periodic, e)
		case !pass.Program.Files.Authored(e.Pos):
		case e.Op == ir.Mul && e.Type.Scalar.IsFloat() && constantFactor(e) >= hashGain:
			factors = append(factors, e)
		case e.Op == ir.Floor || e.Op == ir.Ceil || e.Op == ir.Round || e.Op == ir.Trunc:
			roundings = append(roundings, e)
		case e.Op.IsFiltered() && e.Sampler().Texture.Dim == ir.Texture2D:
			lookups = append(lookups, e)
		}
	})
	above := func(threshold float64, spared ...ir.Op) (c Cut) {
		for _, e := range periodic {
			if m := magnitudes[e.Pos]; m >= threshold && !slices.Contains(spared, e.Op) {
				c = c.and(site{e.Pos, e.Op}, tenths(m))
			}
		}
		return c
	}
	offer := func(c Cut) {
		if c.Blamed != 0 && !slices.ContainsFunc(cuts, func(o Cut) bool { return maps.Equal(o.factors, c.factors) && o.capped == c.capped }) {
			cuts = append(cuts, c)
		}
	}
	offer(above(hashGain, ir.Sin, ir.Cos)) // what is left of a sine hash is then still noise
	offer(above(hashGain))
	if c := above(hashGain); len(c.factors) > len(above(hashGain, ir.Sin, ir.Cos).factors) {
		c.capped = true
		offer(c)
	}
	offer(above(100))
	lowered := func(c Cut) Cut {
		for _, e := range factors {
			c = c.and(site{e.Pos, e.Op}, tenths(constantFactor(e)))
		}
		return c
	}
	offer(lowered(Cut{}))
	deepest := lowered(above(100))
	offer(deepest)
	for _, e := range periodic {
		if m := magnitudes[e.Pos]; m >= 10 {
			deepest = deepest.and(site{e.Pos, e.Op}, tenths(m))
		}
	}
	offer(deepest)
	ties := deepest
	for _, e := range roundings { // the shift alone moves them off a tie
		ties = ties.and(site{e.Pos, e.Op}, 1)
	}
	offer(ties)
	for _, e := range slices.Backward(lookups) { // the last is the one that the others feed
		deepest = deepest.and(site{e.Pos, e.Op}, 0.1)
	}
	offer(deepest)
	return cuts
}

func constantFactor(e *ir.Expr) (largest float64) {
	for _, a := range e.Args {
		if a.Op == ir.Splat {
			a = a.Args[0]
		}
		if a.Op == ir.Const && !math.IsInf(a.Number(), 0) {
			largest = max(largest, math.Abs(a.Number()))
		}
	}
	return largest
}

// Tame returns a copy of the pass with the cut made.
func (c Cut) Tame(pass *ir.Pass) *ir.Pass {
	tamed := *pass
	tamed.Program = pass.Program.Clone()
	tamed.Program.Usage().Map(func(e *ir.Expr) *ir.Expr {
		factor, cut := c.factors[site{e.Pos, e.Op}]
		if !cut || !e.Type.Scalar.IsFloat() {
			return e
		}
		lower := func(x *ir.Expr) *ir.Expr {
			return ir.Binary(ir.Add, ir.Binary(ir.Mul, x, ir.Number(x.Type, factor)), ir.Number(x.Type, shift)).At(0)
		}
		if e.Op == ir.Mul {
			return lower(e)
		}
		args := slices.Clone(e.Args)
		if x := args[0]; c.capped && (e.Op == ir.Sin || e.Op == ir.Cos) {
			args[0] = ir.New(ir.Clamp, x.Type, x, ir.Number(x.Type, -hashGain), ir.Number(x.Type, hashGain))
		} else {
			args[0] = lower(x)
		}
		return e.With(e.Type, args...)
	})
	return &tamed
}
