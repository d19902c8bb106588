// Package printer writes IR in a language of the C family. It decides nothing but names, brackets and layout;
// a Dialect supplies what differs.
package printer

import (
	"bytes"
	"fmt"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// Dialect is one language.
type Dialect interface {
	Type(*ir.Type) string
	// Spelling returns its column of the intrinsic table.
	Spelling(*ir.Intrinsic) string
	// Operator returns the symbol of an operation, or "" if it is written some other way.
	Operator(*ir.Expr) string
	// Special prints an expression or a statement and reports true, if the common form will not do.
	SpecialExpr(*ir.Expr) bool
	SpecialStmt(ir.Stmt) bool
	// Declaration prints a local variable, up to but not including the end of the statement.
	Declaration(v *ir.Var, value *ir.Expr)
}

// Style is a language's punctuation.
type Style struct {
	Indent      string
	End         string // of a statement
	Open, Close string // around a condition
	// Broadcasts reports whether an operator takes a scalar beside a vector.
	Broadcasts func(ir.Op) bool
}

// Printer collects the text of one file.
type Printer struct {
	Dialect
	Style
	*Namer
	text           []byte
	depth          int
	origins        []backends.Origin
	lines, counted int // the line ends in text[:counted]
}

// Write appends text to the line at hand.
func (p *Printer) Write(parts ...string) {
	for _, part := range parts {
		if len(p.text) > 0 && p.text[len(p.text)-1] == '\n' && part != "" && part != "\n" {
			for range p.depth {
				p.text = append(p.text, p.Indent...)
			}
		}
		p.text = append(p.text, part...)
	}
}

// Line appends text and ends the line.
func (p *Printer) Line(parts ...string) {
	p.Write(parts...)
	p.Write("\n")
}

// Gap leaves one blank line, unless the file or a block has just begun.
func (p *Printer) Gap() {
	if len(p.text) > 0 && !bytes.HasSuffix(p.text, []byte("\n\n")) && !bytes.HasSuffix(p.text, []byte("{\n")) {
		p.Write("\n")
	}
}

// Comments prints lines of comment.
func (p *Printer) Comments(lines []string) {
	for _, line := range lines {
		p.Line("//", line)
	}
}

// Remark adds a comment to the end of the line just printed.
func (p *Printer) Remark(text string) {
	if text != "" {
		p.text = bytes.TrimRight(p.text, "\n")
		p.Line(" //", text)
	}
}

// Documented prints a declaration between the comments that its author gave it.
func (p *Printer) Documented(v *ir.Var, declaration func()) {
	if len(v.Doc) > 0 {
		p.Gap()
	}
	p.Comments(v.Doc)
	p.from(v.Pos)
	declaration()
	p.Remark(v.Remark)
}

// Banner says where the file came from.
func (p *Printer) Banner(shader *ir.Shader, pass *ir.Pass) {
	origin := diag.Quote(diag.Printable(shader.Name))
	if shader.PassCount > 1 {
		origin += fmt.Sprintf(", pass %d,", pass.Index)
	}
	p.Line("// Translated from ", origin, " by shaderport.")
}

// Indented runs work one level deeper.
func (p *Printer) Indented(work func()) {
	p.depth++
	work()
	p.depth--
}

// Braces prints a scope, and leaves the line open after it.
func (p *Printer) Braces(work func()) {
	p.Line("{")
	p.Indented(func() { p.Scoped(work) })
	p.text = append(bytes.TrimRight(p.text, "\n"), '\n')
	p.Write("}")
}

// Take returns the text so far as a file, and starts a new one.
func (p *Printer) Take(extension string) backends.File {
	f := backends.File{Extension: extension, Text: string(p.text), Origins: p.origins}
	p.text, p.origins, p.lines, p.counted = p.text[:0], nil, 0, 0
	return f
}

// from notes where the line at hand comes from.
func (p *Printer) from(pos diag.Pos) {
	if pos != 0 {
		p.lines += bytes.Count(p.text[p.counted:], []byte("\n"))
		p.counted, p.origins = len(p.text), append(p.origins, backends.Origin{Line: p.lines, Pos: pos})
	}
}

// DeclareGlobals names the structs, constants, statics and functions. Those that have names keep them.
func (p *Printer) DeclareGlobals(usage *ir.Usage, files *diag.Files) {
	for _, t := range usage.Structs {
		p.Declare(t, t.Name)
		fields := NewNamer(p.reserved)
		for _, f := range t.Fields {
			p.Alias(f, fields.Declare(f, f.Name))
		}
	}
	for _, v := range usage.Globals {
		if p.Name(v) == "" {
			p.Declare(v, v.Name)
		}
	}
	for _, authored := range []bool{true, false} { // the author's functions choose first
		for _, f := range usage.Funcs {
			if p.Name(f) == "" && files.Authored(f.Pos) == authored {
				p.Declare(f, f.Name)
			}
		}
	}
}
