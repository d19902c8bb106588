package blame

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// maxCopies is how many comparisons one program may hold once a driver has inlined its calls.
// The time to compile it grows much faster than their number.
const maxCopies = 300

// countCopies returns how often each site appears in a stage once every call is inlined.
func countCopies(program *ir.Program, stage stage) map[site]int {
	p, sites := open(program), map[ir.Stmt]site{}
	main := [...]*ir.Func{vertexStage: p.Vertex.Main, fragmentStage: p.Fragment.Main}[stage]
	markSites(p.Files, func(at site, _ *ir.Expr, out *ir.Block) {
		out.Add(&ir.Comment{})
		sites[(*out)[len(*out)-1]] = at
	}, main)
	calls, copies := map[*ir.Func]int{main: 1}, map[site]int{}
	for _, f := range slices.Backward(ir.Reach(main).Funcs) { // callers first
		f.Body.Visit(func(e *ir.Expr) {
			if e.Op == ir.Call {
				calls[e.Func()] += calls[f]
			}
		})
		f.Body.Walk(func(s ir.Stmt) {
			if at, marked := sites[s]; marked {
				copies[at] += calls[f]
			}
		})
	}
	return copies
}

// affordable picks the sites to watch among those of some steps. If there are too many, it prefers those with few
// copies, which lie in the outer functions, and spreads evenly over those of which only some fit.
func affordable(steps run, copies map[site]int) map[site]bool {
	byCopies, seen := make([][]site, maxCopies+1), map[site]bool{}
	for _, s := range steps {
		if n := min(copies[s.site], maxCopies); !seen[s.site] {
			seen[s.site], byCopies[n] = true, append(byCopies[n], s.site)
		}
	}
	chosen, left := map[site]bool{}, maxCopies
	for n, sites := range byCopies {
		fit := min(len(sites), left/max(n, 1))
		for i := range fit {
			chosen[sites[(i+1)*len(sites)/fit-1]] = true
		}
		left -= fit * n
	}
	return chosen
}

// only returns the steps at some sites.
func (r run) only(sites map[site]bool) run {
	return slices.DeleteFunc(slices.Clone(r), func(s step) bool { return !sites[s.site] })
}

// leadingTo returns the steps after one that was watched, up to and with the next, which is the nth.
func (r run) leadingTo(n int, watched map[site]bool) run {
	from := 0
	for i, s := range r {
		if !watched[s.site] {
			continue
		}
		if n--; n < 0 {
			return r[from : i+1]
		}
		from = i + 1
	}
	return nil
}
