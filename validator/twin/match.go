package twin

import (
	"maps"

	"github.com/shaderport/shaderport/ir"
)

// Matches reports whether two cuts, of two writings of one shader, lower the same operations by the same factors.
func (c Cut) Matches(other Cut) bool {
	type gain struct {
		op     ir.Op
		factor float64
	}
	count := func(c Cut) map[gain]int {
		counts := map[gain]int{}
		for s, factor := range c.factors {
			counts[gain{s.op, factor}]++
		}
		return counts
	}
	return maps.Equal(count(c), count(other))
}
