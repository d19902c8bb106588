// Package printer writes IR in a language of the C family. It decides nothing but names, brackets and layout;
// a Dialect supplies what differs.
package printer

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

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
	Indent            string
	End               string // of a statement
	Open, Close       string // around a condition
	ForOpen, ForClose string // around the header of a for loop
	// Broadcasts reports whether an operator takes a scalar beside a vector.
	Broadcasts    func(ir.Op) bool
	TrailingComma bool // after the last item of a list that takes several lines
	Overloads     bool // functions may share a name
	Gofmt         bool // the layout is one that gofmt leaves as it is
}

// Printer collects the text of one file.
type Printer struct {
	Dialect
	Style
	*Namer
	text           []byte
	depth          int
	origins        []backends.Origin
	lines, counted int  // the line ends in text[:counted]
	breaking       bool // the next list or operator takes several lines
	nesting        int  // see Nested
	remarked       bool // some line ends with a comment
	breaks         int  // how many expressions around this one do
}

// Write appends text to the line at hand.
func (p *Printer) Write(parts ...string) {
	p.text = roomy(p.text, 2*lineWidth)
	for _, part := range parts {
		if len(p.text) > 0 && p.text[len(p.text)-1] == '\n' && part != "" && part != "\n" {
			for range p.depth {
				p.text = append(p.text, p.Indent...)
			}
		}
		p.text = append(p.text, part...)
	}
}

// roomy doubles a list that has no room for n more. Append grows a long one by only a quarter, and so copies it far more.
func roomy[T any](list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return slices.Grow(list, max(len(list), 16*n))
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

// doc prints the comment above a global declaration.
func (p *Printer) doc(lines []string) {
	if p.Gofmt && len(lines) > 0 {
		lines = docComment(lines)
	}
	p.Comments(lines)
}

// Remark adds a comment to the end of the line just printed.
func (p *Printer) Remark(text string) {
	if text != "" {
		p.text, p.remarked = bytes.TrimRight(p.text, "\n"), true
		p.Line(" //", text)
	}
}

// Documented prints a declaration between the comments that its author gave it.
func (p *Printer) Documented(v *ir.Var, declaration func()) {
	if len(v.Doc) > 0 {
		p.Gap()
	}
	p.doc(v.Doc)
	p.from(v.Pos)
	declaration()
	p.Remark(v.Remark)
}

// DocumentedTexture is Documented for a texture.
func (p *Printer) DocumentedTexture(t *ir.Texture, declaration func()) {
	p.Documented(&ir.Var{Doc: t.DocLines(), Remark: t.Remark}, declaration)
}

// Banner says where the file came from.
func (p *Printer) Banner(shader *ir.Shader, pass *ir.Pass) {
	origin := diag.Quote(diag.Printable(shader.Name))
	if shader.PassCount > 1 {
		origin += fmt.Sprintf(", pass %d,", pass.Index)
	}
	p.Line("// Translated from ", origin, " by shaderport.")
	if notice := pass.Program.Notice; len(notice) > 0 {
		p.Line("//")
		p.Comments(notice)
	}
}

// Indented runs work one level deeper.
func (p *Printer) Indented(work func()) {
	p.depth++
	work()
	p.depth--
}

// Braces prints a scope, and leaves the line open after it.
func (p *Printer) Braces(work func()) { p.Scoped(func() { p.Body(work) }) }

// Body is Braces for a function or a loop, whose scope its header has opened.
func (p *Printer) Body(work func()) {
	p.Line("{")
	p.Indented(work)
	p.text = append(bytes.TrimRight(p.text, "\n"), '\n')
	p.Write("}")
}

// Take returns the text so far as a file, and starts a new one.
func (p *Printer) Take(extension string) backends.File {
	if p.Gofmt && p.remarked {
		p.text = alignRemarks(p.text)
	}
	f := backends.File{Extension: extension, Text: string(p.text), Origins: p.origins}
	p.text, p.origins, p.lines, p.counted = p.text[:0], nil, 0, 0
	return f
}

// from notes where the line at hand comes from.
func (p *Printer) from(pos diag.Pos) {
	if pos != 0 {
		p.lines += bytes.Count(p.text[p.counted:], []byte("\n"))
		p.counted, p.origins = len(p.text), append(roomy(p.origins, 1), backends.Origin{Line: p.lines, Pos: pos})
	}
}

// Function prints one, in a scope that its parameters share with its body. Its locals first take their authors' names,
// whatever those hide; it is printed again if that turns out to hide something that it uses.
func (p *Printer) Function(f *ir.Func, work func()) {
	const attempts = 3
	p.Gap()
	p.doc(f.Doc)
	length, origins, lines, counted := len(p.text), len(p.origins), p.lines, p.counted
	clear(p.mustNotHide)
	for attempt, known := 1, -1; known != len(p.mustNotHide); attempt++ {
		p.text, p.origins, p.lines, p.counted = p.text[:length], p.origins[:origins], lines, counted
		known, p.mayHide = len(p.mustNotHide), attempt < attempts
		p.Scoped(work)
	}
	p.mayHide = false
	p.Line()
}

// InReadingOrder lists what the mains use, with support code first, and then the functions in their authors' order.
func InReadingOrder(mains ...*ir.Func) *ir.Usage {
	funcs := slices.DeleteFunc(ir.Reach(mains...).Funcs, func(f *ir.Func) bool { return slices.Contains(mains, f) })
	slices.SortStableFunc(funcs, func(a, b *ir.Func) int { return a.Order - b.Order })
	return ir.Reach(append(funcs, mains...)...)
}

// DeclareGlobals names the structs, constants, statics and functions. The mains must have their names already.
func (p *Printer) DeclareGlobals(usage *ir.Usage, files *diag.Files, mains ...*ir.Func) {
	for _, t := range usage.Structs {
		p.Declare(t, t.Name)
		fields := NewNamer(func(name string) bool { return p.reserved(name) && (name == "length" || !hideable()[name]) })
		for _, f := range t.Fields {
			p.Alias(f, fields.Declare(f, f.Name))
		}
	}
	for _, v := range usage.Globals {
		if v.Class == ir.Constant || v.Class == ir.Static {
			p.Declare(v, v.Name)
		}
	}
	first, signatures := map[string]*ir.Func{}, map[string]bool{}
	for _, authored := range []bool{true, false} { // the author's functions choose first
		for _, f := range usage.Funcs {
			if files.Authored(f.Pos) != authored || slices.Contains(mains, f) {
				continue
			}
			signature := f.Name
			for _, v := range f.Params {
				signature += " " + p.Type(v.Type)
			}
			if p.Overloads && first[f.Name] != nil && !signatures[signature] {
				p.Alias(f, p.Name(first[f.Name]))
			} else {
				p.Declare(f, f.Name)
			}
			first[f.Name], signatures[signature] = cmp.Or(first[f.Name], f), true
		}
	}
}
