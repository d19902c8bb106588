package preproc

import (
	"iter"

	"github.com/shaderport/shaderport/diag"
)

// Scan yields a text's tokens as they are written, and whether each is in a directive. A token's Pos is its offset,
// and the last is EOF.
func Scan(text string) iter.Seq2[Token, bool] {
	return func(yield func(Token, bool) bool) {
		l := lexer{text: text, base: diag.Pos(0), pending: lineStart}
		for {
			t := l.next()
			if t.Kind == endOfLine {
				l.directive = false
				continue
			}
			l.directive = l.directive || t.StartsDirective()
			if !yield(t, l.directive) || t.Kind == EOF {
				return
			}
		}
	}
}

// StartsDirective reports whether the token is a # with nothing before it on its line.
func (t *Token) StartsDirective() bool { return t.Kind == '#' && t.flags&lineStart != 0 }
