package printer

import (
	"bytes"
	"go/doc/comment"
	"strings"
	"unicode/utf8"

	"github.com/shaderport/shaderport/ir"
)

// This file has what Style.Gofmt adds. To run gofmt itself would take as long as the whole translation.

// Go's precedences. Gofmt may write the last two with no spaces around them.
const (
	goOr = 1 + iota
	goAnd
	goComparison
	goSum
	goProduct
)

// goPrecedence is 0 for anything but a binary operator.
func (p *Printer) goPrecedence(e *ir.Expr) int {
	switch level := p.binding(e); {
	case level >= prefix:
		return 0
	case e.Op == ir.Or:
		return goOr
	case e.Op == ir.And:
		return goAnd
	case level == comparison:
		return goComparison
	case level == sum || e.Op == ir.BitOr || e.Op == ir.BitXor:
		return goSum
	}
	return goProduct
}

// Nested runs work with as many lists, indices and operators around it. Gofmt sets operators closer inside those.
func (p *Printer) Nested(nesting int, work func()) {
	outer := p.nesting
	p.nesting = max(nesting, 0)
	work()
	p.nesting = outer
}

// spaced reports whether an operator has spaces around it.
func (p *Printer) spaced(e *ir.Expr) bool {
	if !p.Gofmt || p.goPrecedence(e) < goSum {
		return true
	}
	return p.nesting == 0 || p.goPrecedence(e) <= p.clash(e)
}

// clash returns the highest precedence of an operator that would run into its operand's sign, as in a--1 and a&^b,
// among those that no bracket parts from e.
func (p *Printer) clash(e *ir.Expr) (precedence int) {
	left, right := p.operands(e)
	switch {
	case e.Op == ir.Sub && p.binding(right) == prefix && (right.Op == ir.Const || right.Op == ir.Neg):
		precedence = goSum
	case e.Op == ir.BitAnd && right.Op == ir.Complement:
		return goProduct
	}
	for i, side := range [...]*ir.Expr{left, right} {
		if p.goPrecedence(side) != 0 && !p.needsBrackets(e, side, i == 1) {
			precedence = max(precedence, p.clash(side))
		}
	}
	return precedence
}

// goDigits has small letters for the base and the exponent.
func goDigits(digits string) string {
	if strings.ContainsAny(digits, "xX") {
		return strings.Replace(digits, "X", "x", 1)
	}
	return strings.Replace(digits, "E", "e", 1)
}

// docComment lays out the comment above a declaration.
func docComment(lines []string) (laidOut []string) {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimPrefix(line, " ") + "\n")
	}
	for line := range strings.Lines(string(new(comment.Printer).Comment(new(comment.Parser).Parse(text.String())))) {
		if line = strings.TrimSuffix(line, "\n"); line != "" && line[0] != '\t' {
			line = " " + line
		}
		laidOut = append(laidOut, line)
	}
	return laidOut
}

// alignRemarks puts the comments that end neighbouring lines in one column.
func alignRemarks(text []byte) []byte {
	type split struct{ code, remark []byte }
	out := make([]byte, 0, len(text)+len(text)/8)
	var column []split
	flush := func() {
		width := 0
		for _, line := range column {
			width = max(width, utf8.RuneCount(line.code))
		}
		for _, line := range column {
			out = append(append(append(out, line.code...), bytes.Repeat([]byte(" "), width-utf8.RuneCount(line.code))...), line.remark...)
		}
		column = column[:0]
	}
	indent := func(line []byte) int { return len(line) - len(bytes.TrimLeft(line, "\t")) }
	for line := range bytes.Lines(text) {
		at, start := bytes.Index(line, []byte("//")), indent(line)
		if at <= start || len(column) > 0 && indent(column[0].code) != start {
			flush()
		}
		if at <= start {
			out = append(out, line...)
			continue
		}
		column = append(column, split{line[:at], line[at:]})
		if line[start] == '}' || line[start] == ')' || line[at-2] == '{' { // it is part of a statement of several lines
			flush()
		}
	}
	flush()
	return out
}
