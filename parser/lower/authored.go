package lower

import (
	"math"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
	"github.com/shaderport/shaderport/parser/preproc"
)

// named marks a value as the macro's, if it is the same wherever the macro is used.
func (p *program) named(value *ir.Expr, m *preproc.Macro) *ir.Expr {
	if p.macroNumbers[m] == 0 {
		varies := func(e *ir.Expr) bool {
			return e.Op == ir.Call || e.Op.IsTexture() || e.Op == ir.Load && e.Var().Class != ir.Uniform && e.Var().Class != ir.Constant
		}
		isNumber := value.Type.Width() > 0 && value.Type.Scalar != ir.Bool || value.Type.IsSquare()
		isUnitys := !p.Files.Authored(m.Pos()) && !value.Type.Scalar.IsFloat()
		if !isNumber || isUnitys || value.Op == ir.Load || value.Contains(varies) || len(p.macros) == math.MaxUint16 {
			return value
		}
		v := &ir.Var{Name: m.Name(), Type: value.Type, Class: ir.Constant, Pos: m.Pos(), Value: value}
		for _, c := range m.Comments() {
			if lines := hlsl.CommentLines(c.Text); c.Trailing {
				v.Remark += strings.Join(lines, "")
			} else {
				v.Doc = append(v.Doc, lines...)
			}
		}
		p.macros = append(p.macros, v)
		p.macroNumbers[m] = uint16(len(p.macros))
	}
	if value.Type == ir.Void {
		return value
	}
	value = new(*value)
	value.Macro = p.macroNumbers[m]
	return value
}

// notice returns the comment at the top of the file that holds or includes pos: a title, credits or a licence.
func (p *program) notice(pos diag.Pos) (lines []string) {
	file := p.Files.File(pos)
	for file != nil && file.IncludedAt != 0 {
		file = p.Files.File(file.IncludedAt)
	}
	if file == nil || file.Library || p.Standalone {
		return nil
	}
	for _, c := range preproc.LeadingComments(file.Text) {
		if strings.HasPrefix(c.Text, " Upgrade NOTE:") { // Unity's editor leaves these
			continue
		}
		if len(lines) > 0 && (c.AfterBlank || strings.TrimSpace(c.Text) == "") {
			lines = append(lines, "")
		}
		lines = append(lines, hlsl.CommentLines(c.Text)...)
	}
	if lines = slices.CompactFunc(lines, func(a, b string) bool { return a+b == "" }); len(lines) > 0 && lines[len(lines)-1] == "" {
		return lines[:len(lines)-1]
	}
	return lines
}

// commentsOf gives a declaration's first name the comment above it, and its last the one after it.
func commentsOf(decl *hlsl.Variables, d *hlsl.Declarator) (doc []string, remark string) {
	if n := len(decl.Names); n > 0 {
		if d == decl.Names[0] && decl.Type.Struct == nil {
			doc = decl.Doc
		}
		if d == decl.Names[n-1] {
			remark = decl.Remark
		}
	}
	return doc, remark
}
