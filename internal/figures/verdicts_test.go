package figures

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// branches reports whether the author's code has an if, a switch or a loop.
func branches(r row) (found bool) {
	s, err := shaderport.Load(r.path, r.options())
	for i := 0; err == nil && i < len(s.IR.Passes); i++ {
		for _, f := range s.IR.Passes[i].Program.Usage().Funcs {
			f.Body.Walk(func(stmt ir.Stmt) {
				switch stmt.(type) {
				case *ir.If, *ir.Switch, *ir.Loop:
					found = found || s.IR.Files.Authored(stmt.Position())
				}
			})
		}
	}
	return found
}

// checkAll checks each row on every target, with a set of runtimes for every few cores.
func checkAll(t *testing.T, rows []row) [][]shaderport.Result {
	results, next := make([][]shaderport.Result, len(rows)), make(chan int)
	var group sync.WaitGroup
	for range max(2, runtime.GOMAXPROCS(0)/2) {
		group.Go(func() {
			var checker shaderport.Checker
			defer checker.Close()
			for i := range next {
				var err error
				start := time.Now()
				if results[i], err = checker.Check(t.Context(), []string{rows[i].path}, shaderport.CheckOptions{Options: rows[i].options(), Targets: shaderport.Targets}); err != nil {
					t.Error(err)
				}
				for _, r := range results[i] {
					if r.Coverage != nil && r.Status != shaderport.Pass {
						d := firstError(r.Diagnostics)
						t.Logf("%s on %s: %s:%d: %s", r.Status, r.Target, r.File, d.Line, d.Message)
					}
				}
				if took := time.Since(start); took > 10*time.Second {
					t.Logf("%s took %.0f s", rows[i].path, took.Seconds())
				}
			}
		})
	}
	for i := range rows {
		next <- i
	}
	close(next)
	group.Wait()
	return results
}

// TestVerdicts measures false alarms and coverage: every translation of the corpus is taken to be right.
func TestVerdicts(t *testing.T) {
	rows := effects(corpus(t))
	counts, adapters, warned := map[shaderport.Target]map[shaderport.Status]int{}, map[shaderport.Target]string{}, map[diag.Code]int{}
	coverage, branching := 0.0, 0
	for i, results := range checkAll(t, rows) {
		for _, r := range results {
			if r.Coverage == nil { // it does not convert
				continue
			}
			if counts[r.Target] == nil {
				counts[r.Target], adapters[r.Target] = map[shaderport.Status]int{}, r.Adapter
			}
			counts[r.Target][r.Status]++
			if r.Target != shaderport.GLSL {
				continue
			}
			codes := map[diag.Code]bool{}
			for _, d := range r.Diagnostics {
				codes[d.Code] = d.Severity == diag.Warning
			}
			for code, warning := range codes {
				if warning {
					warned[code]++
				}
			}
			if r.Coverage.Statements > 0 && branches(rows[i]) {
				coverage, branching = coverage+float64(r.Coverage.Reached)/float64(r.Coverage.Statements), branching+1
			}
		}
	}
	for _, target := range shaderport.Targets {
		n := counts[target]
		all := n[shaderport.Pass] + n[shaderport.Fail] + n[shaderport.Inconclusive] + n[shaderport.Error] + n[shaderport.Unsupported]
		unproven := 100 * float64(all-n[shaderport.Pass]-n[shaderport.Fail]) / float64(all)
		fmt.Printf("%s on %s: of %d effects, %d pass, %d fail, %d are inconclusive and %d give an error (together %.1f%%)\n",
			target, adapters[target], all, n[shaderport.Pass], n[shaderport.Fail], n[shaderport.Inconclusive], n[shaderport.Error]+n[shaderport.Unsupported], unproven)
		if n[shaderport.Fail] > 0 || unproven > 4 {
			t.Errorf("%s: want no failure, and at most 4%% unproven", target)
		}
	}
	for _, code := range slices.Sorted(maps.Keys(warned)) {
		fmt.Printf("  %3d warn of %s\n", warned[code], code)
	}
	mean := 100 * coverage / float64(branching)
	fmt.Printf("mean statement coverage of the %d effects that branch: %.1f%%\n", branching, mean)
	if mean < 90 {
		t.Error("want a mean coverage of 90%")
	}
}
