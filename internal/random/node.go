package random

import (
	"fmt"
	"slices"
	"strings"
)

// node is a piece of a program's text.
type node struct {
	text     string // with a $ for each part
	parts    []*node
	standIns []*node // simpler pieces that leave the program exact and its loops finite
}

// spell takes nodes, expressions and anything that prints.
func spell(text string, parts ...any) *node {
	n := &node{text: text}
	for _, part := range parts {
		switch part := part.(type) {
		case *node:
			n.parts = append(n.parts, part)
		case expr:
			n.parts = append(n.parts, part.node)
		default:
			n.parts = append(n.parts, &node{text: fmt.Sprint(part)})
		}
	}
	return n
}

func joined(parts []*node, separator string) *node {
	return &node{text: strings.TrimSuffix(strings.Repeat("$"+separator, len(parts)), separator), parts: parts}
}

func lines(parts []*node) *node { return &node{text: strings.Repeat("$\n", len(parts)), parts: parts} }

func removable(n *node) *node {
	n.standIns = slices.Insert(n.standIns, 0, &node{})
	return n
}

func (n *node) write(to *strings.Builder) {
	rest := n.text
	for _, part := range n.parts {
		var before string
		before, rest, _ = strings.Cut(rest, "$")
		to.WriteString(before)
		part.write(to)
	}
	to.WriteString(rest)
}

// String indents by braces, and leaves out the lines that were removed.
func (n *node) String() string {
	var flat, indented strings.Builder
	n.write(&flat)
	depth := 0
	for line := range strings.Lines(flat.String()) {
		change := strings.Count(line, "{") - strings.Count(line, "}")
		if line != "\n" {
			indented.WriteString(strings.Repeat("    ", depth-strings.Count(line[:1], "}")) + line)
		}
		depth += change
	}
	return indented.String()
}

// Shrink simplifies the program in place, for as long as it still fails.
func (p *Program) Shrink(fails func() bool) {
	for p.code.shrink(fails) {
	}
}

func (n *node) shrink(fails func() bool) (shrunk bool) {
	before := *n
	for _, standIn := range before.standIns {
		if *n = *standIn; fails() {
			n.shrink(fails)
			return true
		}
	}
	*n = before
	// From the end, so that what uses a declaration goes before it is tried.
	for _, part := range slices.Backward(n.parts) {
		shrunk = part.shrink(fails) || shrunk
	}
	return shrunk
}
