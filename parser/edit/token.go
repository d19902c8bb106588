// Package edit changes source text token by token, and keeps all that it does not touch: comments, layout, macros and
// every branch of an #if. It reads the text as it is written, so it knows declarations by their shape and not their types.
package edit

import (
	"iter"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/preproc"
)

// Token is a word, a number, a string or a punctuator in a Text. One that has been deleted still leads back into the text.
type Token struct {
	Space      string // the spaces and comments before it
	Text       string
	Kind       preproc.Kind
	Pos        diag.Pos // of what it replaced, if it is new
	Directive  *Token   // the # of the directive that it is in, or nil
	Prev, Next *Token

	bodyEnd *Token // if it opened a function's body in some outline
}

// Range is the tokens between two others, which stay while it is edited.
type Range struct{ Before, After *Token }

// Parse splits a text. The range's ends are empty tokens, which are their own neighbours beyond it.
func Parse(text string, base diag.Pos) Range {
	first := new(Token)
	first.Prev = first
	last, end := first, 0
	var slab []Token
	for t, inDirective := range preproc.Scan(text) {
		if len(slab) == 0 {
			slab = make([]Token, min(2+(len(text)-end)/4, 256))
		}
		start := int(t.Pos)
		slab[0] = Token{Space: text[end:start], Text: t.Text, Kind: t.Kind, Pos: base + t.Pos, Prev: last}
		if t.StartsDirective() {
			slab[0].Directive = &slab[0]
		} else if inDirective {
			slab[0].Directive = last.Directive
		}
		last.Next, last, slab, end = &slab[0], &slab[0], slab[1:], start+len(t.Text)
	}
	last.Next = last
	return Range{first, last}
}

// Tokens goes on after a token that is replaced or deleted, with its new neighbour.
func (r Range) Tokens() iter.Seq[*Token] {
	return func(yield func(*Token) bool) {
		for t := r.Before.Next; t != r.After && t.Kind != preproc.EOF && yield(t); t = t.Next {
		}
	}
}

// Backward meets a call's arguments before the call, and nothing that is put in a token's place.
func (r Range) Backward() iter.Seq[*Token] {
	return func(yield func(*Token) bool) {
		for t := r.After.Prev; t != r.Before && t.Kind != preproc.EOF && yield(t); t = t.Prev {
		}
	}
}

// String returns the text with the space at its ends.
func (r Range) String() string {
	var b strings.Builder
	for t := range r.Tokens() {
		b.WriteString(t.Space)
		b.WriteString(t.Text)
	}
	b.WriteString(r.After.Space)
	return b.String()
}

// Span returns all of a range that is not empty.
func (r Range) Span() Span { return Span{r.Before.Next, r.After.Prev} }

// Empty reports whether there is no token in the range.
func (r Range) Empty() bool { return r.Before.Next == r.After }

// IsName reports whether the token is an identifier, and no field or swizzle.
func (t *Token) IsName() bool { return t.Kind == preproc.Ident && t.Prev.Kind != '.' }

// Command returns the word after the # of the directive that the token is in, or "".
func (t *Token) Command() string {
	if t.Directive == nil || t.Directive.Next.Directive != t.Directive {
		return ""
	}
	return t.Directive.Next.Text
}

// Line returns the whole directive that the token is in.
func (t *Token) Line() Span {
	last := t
	for last.Next.Directive == t.Directive && last.Next.Kind != preproc.EOF {
		last = last.Next
	}
	return Span{t.Directive, last}
}

// Indent returns the spaces that start the token's line.
func (t *Token) Indent() string {
	for !strings.Contains(t.Space, "\n") && t.Kind != preproc.EOF {
		t = t.Prev
	}
	line := t.Space[strings.LastIndexByte(t.Space, '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// StartsLine reports whether no token comes before this one on its line.
func (t *Token) StartsLine() bool {
	return strings.Contains(t.Space, "\n") || t.Prev.Kind == preproc.EOF
}

// Closer returns the bracket that closes this one, or nil. The branches of an #if may each open the same bracket.
func (t *Token) Closer() *Token {
	depth := 0
	var atIf []int
	for at := t; at.Kind != preproc.EOF; at = at.Next {
		switch {
		case t.Directive != nil && at.Directive != t.Directive:
			return nil
		case at.Directive == at:
			switch command := at.Command(); {
			case strings.HasPrefix(command, "if"):
				atIf = append(atIf, depth)
			case len(atIf) == 0 && strings.HasPrefix(command, "el"):
				at = at.endIf()
			case len(atIf) == 0:
			case command == "endif":
				atIf = atIf[:len(atIf)-1]
			case strings.HasPrefix(command, "el"):
				depth = atIf[len(atIf)-1]
			}
		case at.Directive != t.Directive:
		case at.endsAt() != nil && depth == 0:
			return at.bodyEnd
		case at.endsAt() != nil:
			at = at.bodyEnd
		case at.Kind == '(' || at.Kind == '[' || at.Kind == '{':
			depth++
		case at.Kind == ')' || at.Kind == ']' || at.Kind == '}':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return nil
}

// rememberBody spares later outlines a walk through a function: edits inside it leave its end where it is.
func (t *Token) rememberBody(body Range) {
	if t.bodyEnd != body.After && !body.Empty() && t.Directive == nil && body.closesEveryIf() {
		t.bodyEnd = body.After
	}
}

func (r Range) closesEveryIf() bool {
	open := 0
	for t := range r.Tokens() {
		if t.Directive != t {
			continue
		}
		switch command := t.Command(); {
		case strings.HasPrefix(command, "if"):
			open++
		case open == 0 && (command == "endif" || strings.HasPrefix(command, "el")):
			return false
		case command == "endif":
			open--
		}
	}
	return open == 0
}

// endsAt returns the end of the body that the token opens, if that is known and still in the text.
func (t *Token) endsAt() *Token {
	if end := t.bodyEnd; end != nil && end.Kind == '}' && end.Prev.Next == end && end.Next.Prev == end {
		return end
	}
	return nil
}

// endIf returns the # of the #endif that ends the branch in which the token stands, or the text's end.
func (t *Token) endIf() *Token {
	at := t.Next
	for depth := 0; at.Kind != preproc.EOF; at = at.Next {
		if at.Directive != at {
			continue
		}
		if strings.HasPrefix(at.Command(), "if") {
			depth++
		} else if at.Command() == "endif" {
			if depth--; depth < 0 {
				break
			}
		}
	}
	return at
}

// Inside returns what an opening bracket encloses, which is nothing if it is never closed.
func (t *Token) Inside() Range {
	if closer := t.Closer(); closer != nil {
		return Range{t, closer}
	}
	return Range{t, t.Next}
}

// Call is a name with its arguments.
type Call struct {
	Span
	Args []Span
}

// Call reads the call that the token starts, if it starts one.
func (t *Token) Call() (Call, bool) {
	if t.Kind != preproc.Ident || t.Next.Kind != '(' || t.Next.Directive != t.Directive {
		return Call{}, false
	}
	closer := t.Next.Closer()
	if closer == nil {
		return Call{}, false
	}
	return Call{Span{t, closer}, Range{t.Next, closer}.Split(',')}, true
}

// Split cuts a range at each separator that is outside brackets, and leaves out empty parts.
func (r Range) Split(separator preproc.Kind) (parts []Span) {
	start := r.Before.Next
	for t := start; ; t = t.Next {
		end := t == r.After || t.Kind == preproc.EOF
		switch {
		case end || t.Kind == separator && t.Directive == r.Before.Directive:
			if t != start {
				parts = append(parts, Span{start, t.Prev})
			}
			if start = t.Next; end {
				return parts
			}
		case t.Kind == '(' || t.Kind == '[' || t.Kind == '{':
			if closer := t.Closer(); closer != nil {
				t = closer
			}
		}
	}
}
