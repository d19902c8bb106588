package preproc

import (
	"slices"

	"github.com/shaderport/shaderport/diag"
)

// Name returns what the macro is called.
func (m *Macro) Name() string { return m.name }

// Pos returns where the macro's name is defined.
func (m *Macro) Pos() diag.Pos { return m.pos }

// Comments returns those right above the #define, and those on its line.
func (m *Macro) Comments() []Comment { return m.comments }

// use is one expansion of a macro with no parameters.
type use struct {
	macro *Macro
	last  diag.Pos // of its last token
}

// MacroOf returns the outermost macro with no parameters that expanded to just these tokens, or nil.
// Only the author's macros count, and Unity's that are one number.
func (r *Result) MacroOf(tokens []Token) *Macro {
	if !tokens[0].Pos.InMacro() {
		return nil
	}
	for _, u := range r.starting[tokens[0].Pos] {
		// An argument that a macro uses twice has the same positions both times.
		isLast := func(t Token) bool { return t.Pos == u.last }
		if n := len(tokens) - 1; isLast(tokens[n]) && !slices.ContainsFunc(tokens[:n], isLast) {
			return u.macro
		}
	}
	return nil
}

// noteUse records an expansion. Those that started or ended with the macro's name now do so with its tokens.
func (p *preprocessor) noteUse(m *Macro, name Token, tokens []Token) {
	if m.function || len(tokens) == 0 {
		return
	}
	first, last := tokens[0].Pos, tokens[len(tokens)-1].Pos
	starting, ending := p.starting[name.Pos], p.ending[name.Pos]
	for _, outer := range ending {
		outer.last = last
	}
	if m.authored || !m.predefined && len(tokens) == 1 && tokens[0].Kind == Number && p.files.Authored(name.Pos) {
		u := &use{m, last}
		starting, ending = append(starting, u), append(ending, u)
	}
	if len(starting)+len(ending) > 0 {
		if p.starting == nil {
			p.starting, p.ending = map[diag.Pos][]*use{}, map[diag.Pos][]*use{}
		}
		p.starting[first], p.ending[last] = starting, ending
	}
}

// claimComments marks the comments that stand right above a directive or on its line as its own, and returns them.
func (p *preprocessor) claimComments(hash Token, mark int) []Comment {
	for above := !hash.AfterBlankLine(); above && mark > 0; {
		c := p.Comments[mark-1]
		if c.Before != len(p.Tokens) || c.Trailing || c.OfDirective {
			break
		}
		mark, above = mark-1, !c.AfterBlank
	}
	for i := mark; i < len(p.Comments); i++ {
		p.Comments[i].OfDirective = true
	}
	return slices.Clone(p.Comments[mark:])
}

// LeadingComments returns the comments that a text starts with.
func LeadingComments(text string) (comments []Comment) {
	l := lexer{text: text, pending: lineStart, comment: func(text string, before flags) {
		comments = append(comments, Comment{Text: text, AfterBlank: before&afterBlank != 0})
	}}
	l.skipSpace()
	return comments
}
