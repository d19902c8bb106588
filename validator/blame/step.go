package blame

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// step is one visit to a site, and the values that the reference had there.
type step struct {
	site
	value, low, high [4]float64 // NaN in a bound means that a run had no number
}

// run is the steps of one vertex or of one pixel, in order.
type run []step

// widen takes in another run. Steps are matched by their site and by how often it was visited before.
func (r run) widen(other run) {
	visits := map[site][]int{}
	for i := range other {
		visits[other[i].site] = append(visits[other[i].site], i)
	}
	for i := range r {
		s := &r[i]
		if left := visits[s.site]; len(left) > 0 {
			for c, x := range other[left[0]].value {
				s.low[c], s.high[c] = min(s.low[c], x), max(s.high[c], x)
			}
			visits[s.site] = left[1:]
		}
	}
}

// shared counts the steps before two runs part.
func (r run) shared(other run) (n int) {
	for n < min(len(r), len(other)) && r[n].site == other[n].site {
		n++
	}
	return n
}

// samples are the runs of one vertex or one pixel: the exact one, and then those with noise.
type samples []run

// along returns one of the runs, with the ranges of all.
func (s samples) along(path run) run {
	path = slices.Clone(path)
	for _, other := range s {
		path.widen(other)
	}
	return path
}

// detour returns a run that noise takes off a path at a step, or nil.
func (s samples) detour(path run, step int) run {
	if i := slices.IndexFunc(s, func(other run) bool { return path.shared(other) == step }); i >= 0 {
		return s[i]
	}
	return nil
}

// A few runs do not reach the ends of a range, and a compiler may regroup what the reference finds exact.
const (
	rangeMargin    = 0.5
	relativeMargin = 1e-5
	absoluteMargin = 2e-6
	largest        = 1e18 // every target has literals, and answers, of this size
)

// bounds returns what a GPU may have in a component. Low is above high if it may have anything.
func (s *step) bounds(c int) (low, high float64) {
	size := max(math.Abs(s.low[c]), math.Abs(s.high[c]))
	if c >= s.width || !(size < largest) {
		return 1, -1
	}
	margin := rangeMargin*(s.high[c]-s.low[c]) + relativeMargin*size + absoluteMargin
	return s.low[c] - margin, s.high[c] + margin
}

// usualDigits is what an answer holds for certain.
const usualDigits = 4

func (s *step) format(x float64, digits int) string {
	if s.isBool {
		return strconv.FormatBool(x > 0.5)
	}
	return strconv.FormatFloat(x, 'g', digits, 32)
}

// contrast spells a component's range and a value outside it, with more digits if they would look alike.
func (s *step) contrast(c int, x float64) (span, value string) {
	digits := usualDigits
	if value = s.format(x, digits); value == s.format(s.low[c], digits) || value == s.format(s.high[c], digits) {
		digits += 2
	}
	if span = s.format(s.low[c], digits); span != s.format(s.high[c], digits) {
		span += " to " + s.format(s.high[c], digits)
	}
	return span, s.format(x, digits)
}

// whole spells the value.
func (s *step) whole() string {
	var parts []string
	for _, x := range s.value[:s.width] {
		parts = append(parts, s.format(x, usualDigits))
	}
	switch s.width {
	case 0:
		return "run"
	case 1:
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
