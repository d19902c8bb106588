// Package twin tames a shader that amplifies rounding, so that everything around the gain can still be judged.
package twin

import (
	"maps"
	"math"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// Cut gives the factor for the argument of some periodic functions, by their position.
type Cut map[diag.Pos]float64

// Cuts returns ever deeper cuts, given the largest argument that each periodic function had.
// Each brings the arguments above a threshold down below ten, by powers of ten.
func Cuts(magnitudes map[diag.Pos]float64) (cuts []Cut) {
	var last Cut
	for _, threshold := range []float64{1000, 100, 10} {
		cut := Cut{}
		for pos, magnitude := range magnitudes {
			if magnitude >= threshold {
				cut[pos] = math.Pow10(-int(math.Log10(magnitude)))
			}
		}
		if len(cut) > len(last) {
			cuts, last = append(cuts, cut), cut
		}
	}
	return cuts
}

// Deepest returns the place that amplifies most.
func (c Cut) Deepest() (deepest diag.Pos) {
	for _, pos := range slices.Sorted(maps.Keys(c)) {
		if deepest == 0 || c[pos] < c[deepest] {
			deepest = pos
		}
	}
	return deepest
}

// Tame returns a copy of the pass with the cut made.
func (c Cut) Tame(pass *ir.Pass) *ir.Pass {
	tamed := *pass
	tamed.Program = pass.Program.Clone()
	tamed.Program.Usage().Map(func(e *ir.Expr) *ir.Expr {
		factor, cut := c[e.Pos]
		if !cut || !e.Op.IsPeriodic() {
			return e
		}
		args := slices.Clone(e.Args)
		args[0] = ir.Binary(ir.Mul, args[0], ir.Number(args[0].Type, factor))
		return e.With(e.Type, args...)
	})
	return &tamed
}
