package diag

import (
	"iter"
	"strings"
)

// DidYouMean returns a hint that names the candidate nearest to a misspelt name, or "" if none is near.
func DidYouMean(name string, candidates iter.Seq[string]) string {
	const longest = 256 // comparing takes the square of the length
	if len(name) > longest {
		return ""
	}
	best, nearest := "", min(2, len(name)/3)+1
	lower := strings.ToLower(name)
	for c := range candidates {
		if c == name || len(c) > len(name)+2 || len(name) > len(c)+2 {
			continue
		}
		if d := edits(lower, strings.ToLower(c)); d < nearest || d == nearest && best != "" && c < best {
			best, nearest = c, d
		}
	}
	if best == "" {
		return ""
	}
	return "did you mean " + Quote(best) + "?"
}

// edits counts the insertions, deletions, changes and swaps that turn a into b.
func edits(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
