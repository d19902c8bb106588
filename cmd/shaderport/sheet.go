package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/shaderport/shaderport/diag"
)

// sheet prints titled tables, with users' text kept in its cell.
type sheet struct{ strings.Builder }

func (s *sheet) heading(format string, args ...any) {
	fmt.Fprintf(s, "\n%s\n", diag.Printable(fmt.Sprintf(format, args...)))
}

// table prints nothing if there are no rows.
func (s *sheet) table(indent, title string, rows [][]string) {
	if len(rows) > 0 && title != "" {
		fmt.Fprintln(s, indent[2:]+title)
	}
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', tabwriter.DiscardEmptyColumns)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(w, diag.Printable(cell), "\v")
		}
		fmt.Fprintln(w)
	}
	w.Flush()
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(s, indent+strings.TrimRight(line, " \n"))
	}
}

func rowsOf[T any](items []T, row func(T) []string) (rows [][]string) {
	for _, item := range items {
		rows = append(rows, row(item))
	}
	return rows
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return strconv.Quote(text)
}

// when returns the text if the condition holds, and otherwise nothing.
func when(condition bool, format string, args ...any) string {
	if !condition {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func listed(items ...string) string {
	return strings.Join(slices.DeleteFunc(items, func(item string) bool { return item == "" }), ", ")
}

func tuple(numbers []float64) string {
	const shown = 16
	var texts []string
	for _, x := range numbers[:min(len(numbers), shown)] {
		texts = append(texts, strconv.FormatFloat(x, 'g', -1, 32))
	}
	if len(numbers) <= 1 {
		return listed(texts...)
	}
	return "(" + listed(append(texts, when(len(numbers) > shown, "..."))...) + ")"
}

func span(limits []float64) string {
	if len(limits) != 2 {
		return ""
	}
	return "from " + tuple(limits[:1]) + " to " + tuple(limits[1:])
}
