// Package report presents results: as JUnit XML, as GitHub annotations, and as an HTML page.
package report

import (
	"fmt"
	"strings"

	"github.com/shaderport/shaderport"
)

// worstFirst is the order in which a reader wants the statuses.
var worstFirst = []shaderport.Status{shaderport.Fail, shaderport.Error, shaderport.Inconclusive, shaderport.Unsupported, shaderport.Pass, shaderport.OK}

// Tally counts results by status, as in "7 pass, 2 fail".
func Tally(results []shaderport.Result) string {
	if len(results) == 0 {
		return "no files"
	}
	counts := map[shaderport.Status]int{}
	for _, r := range results {
		counts[r.Status]++
	}
	var parts []string
	for _, status := range []shaderport.Status{shaderport.OK, shaderport.Pass, shaderport.Fail, shaderport.Inconclusive, shaderport.Unsupported, shaderport.Error} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", status))
		}
	}
	return strings.Join(parts, ", ")
}

// Extent says how much of a shader was tried, as in "8 cases, 96% of 25 statements". It is empty if nothing was.
func Extent(r shaderport.Result) string {
	switch c := r.Coverage; {
	case c == nil || len(r.Cases) == 0:
		return ""
	case c.Statements == 0:
		return count(len(r.Cases), "case")
	default: // rounded down, so that 100% means all
		return fmt.Sprintf("%s, %d%% of %s", count(len(r.Cases), "case"), 100*c.Reached/c.Statements, count(c.Statements, "statement"))
	}
}

// Adapters says what each target drew on.
func Adapters(results []shaderport.Result) (lines []string) {
	named := map[shaderport.Target]bool{}
	for _, r := range results {
		if r.Adapter != "" && !named[r.Target] {
			named[r.Target] = true
			lines = append(lines, fmt.Sprintf("%s drew on %s", r.Target, r.Adapter))
		}
	}
	return lines
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func proven(c shaderport.Case) bool { return c.Unexplained == 0 && (!c.LooseAreas || c.Tamed) }

// outcome is a case's verdict in a few words.
func outcome(c shaderport.Case) string {
	switch {
	case c.Unexplained > 0 && c.Tamed:
		return "its tamed twin differs"
	case c.Unexplained > 0:
		return "differs"
	case c.Tamed:
		return "agrees once tamed"
	case c.LooseAreas:
		return "too loose to judge"
	}
	return "agrees"
}
