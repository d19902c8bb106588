package printer

import (
	"bytes"

	"github.com/shaderport/shaderport/ir"
)

const (
	lineWidth = 120
	maxBreaks = 3 // inside one another; each prints its expression again
)

// fits prints something, and takes it back if that makes the line too long.
func (p *Printer) fits(work func()) bool {
	mark := len(p.text)
	work()
	if len(p.text)-bytes.LastIndexByte(p.text, '\n') <= lineWidth {
		return true
	}
	p.text = p.text[:mark]
	return false
}

// wrapped prints an expression on the line at hand, or on several if it is too long.
func (p *Printer) wrapped(work func()) {
	if p.breaks == maxBreaks {
		work()
	} else if !p.fits(work) {
		p.breaks++
		p.breaking = true
		work()
		p.breaking = false
		p.breaks--
	}
}

// Value prints an expression that a statement holds.
func (p *Printer) Value(e *ir.Expr) { p.wrapped(func() { p.Expr(e) }) }

// Initial prints the first value of the variable just declared.
func (p *Printer) Initial(v *ir.Var, value *ir.Expr) {
	p.initialising = v
	p.Value(value)
	p.initialising = nil
}

func (p *Printer) takeBreak() (breaking bool) {
	breaking, p.breaking = p.breaking, false
	return breaking
}

func (p *Printer) newLine() { p.text = append(bytes.TrimRight(p.text, " "), '\n') }

// continued prints an operand after its operator, or on the next line if it does not fit there.
func (p *Printer) continued(operand func()) {
	if !p.fits(operand) {
		p.newLine()
		p.Indented(func() { p.wrapped(operand) })
	}
}

// brokenList prints a line for each item. A longer list fills its lines, or is a square if it can be.
func (p *Printer) brokenList(n int, item func(i int)) {
	const longestColumn = 8
	perLine := n
	switch {
	case n <= longestColumn:
		perLine = 1
	case n == 9:
		perLine = 3
	case n == 16:
		perLine = 4
	}
	p.Indented(func() {
		for i := range n {
			if i%perLine == 0 || !p.fits(func() { item(i) }) {
				p.newLine()
				p.wrapped(func() { item(i) })
			}
			if i < n-1 || p.TrailingComma {
				p.Write(", ")
			}
		}
	})
	p.newLine()
}
