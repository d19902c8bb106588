package edit

import (
	"iter"
	"strings"

	"github.com/shaderport/shaderport/parser/preproc"
)

// Span is a run of tokens, with both its ends.
type Span struct{ First, Last *Token }

// Span returns the token alone.
func (t *Token) Span() Span { return Span{t, t} }

// Range returns the span as it lies between its neighbours.
func (s Span) Range() Range { return Range{s.First.Prev, s.Last.Next} }

// Tokens yields the span's tokens.
func (s Span) Tokens() iter.Seq[*Token] { return s.Range().Tokens() }

// String returns the span as it is written.
func (s Span) String() string {
	text := s.Range().String()
	return text[len(s.First.Space) : len(text)-len(s.Last.Next.Space)]
}

// Compact returns the span's tokens with nothing between them, for comparing.
func (s Span) Compact() string {
	var b strings.Builder
	for t := range s.Tokens() {
		b.WriteString(t.Text)
	}
	return b.String()
}

// Find returns the first token with the text, or nil.
func (r Range) Find(text string) *Token {
	for t := range r.Tokens() {
		if t.Text == text {
			return t
		}
	}
	return nil
}

// AsCall reads a span that is one call and nothing else.
func (s Span) AsCall() (Call, bool) {
	call, ok := s.First.Call()
	return call, ok && call.Last == s.Last
}

// IsPrimary reports whether the span is an expression that no operator beside it can pull apart.
func (s Span) IsPrimary() bool {
	for t := s.First; ; t = t.Next {
		switch {
		case t.Kind == '(' && t.Prev.Kind != ')' || t.Kind == '[' || t == s.First && t.Kind == '(':
			if t = t.Closer(); t == nil {
				return false
			}
		case t.Kind == '.':
		case t != s.First && t.Prev.Kind != '.' || t.Kind != preproc.Ident && t.Kind != preproc.Number:
			return false
		}
		if t == s.Last || t.Kind == preproc.EOF {
			return true
		}
	}
}

// Operand returns the span's text, in parentheses unless it needs none.
func (s Span) Operand() string {
	if s.IsPrimary() {
		return s.String()
	}
	return "(" + s.String() + ")"
}

// StandsAlone reports whether no operator is beside the span, so that any expression can take its place.
func (s Span) StandsAlone() bool {
	before, after := s.First.Prev, s.Last.Next
	opens := before.Text == "return" || before.Kind == preproc.Compound || before.Kind < preproc.Increment && strings.ContainsRune("([{,;=", rune(before.Kind))
	return opens && after.Kind < preproc.Increment && strings.ContainsRune(")]},;", rune(after.Kind))
}

// Replace puts text in the span's place, and indents its later lines to match. The span's first token is the first new one.
func (s Span) Replace(text string) {
	first, after := s.First, s.Last.Next
	if strings.Contains(text, "\n") && !strings.Contains(s.String(), "\n") {
		text = s.First.indented(text)
	}
	added := Parse(text, 0)
	if added.Empty() {
		s.Delete()
		return
	}
	head := added.Before.Next
	for t := range added.Tokens() {
		if t.Pos = first.Pos; first.Directive != nil && first.Directive != first {
			t.Directive = first.Directive
		} else if t.Directive == head {
			t.Directive = first
		}
	}
	added.After.Prev.Next, after.Prev, after.Space = after, added.After.Prev, added.After.Space+after.Space
	head.Space, head.Prev = first.Space+head.Space, first.Prev
	*first = *head
	first.Next.Prev = first
}

// indented gives each later line of text the token's indentation. In a macro there is only one line.
func (t *Token) indented(text string) string {
	if t.Directive != nil && t.Directive != t {
		return strings.ReplaceAll(text, "\n", " ")
	}
	lines, indent := strings.Split(text, "\n"), t.Indent()
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = indent + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// Delete removes the span, and its lines if nothing else is on them.
func (s Span) Delete() {
	before, after := s.First.Prev, s.Last.Next
	rest, _, endsLine := strings.Cut(after.Space, "\n")
	lineStart := strings.LastIndexByte(s.First.Space, '\n')
	switch {
	case lineStart >= 0 && endsLine && strings.TrimSpace(s.First.Space[lineStart:]+rest) == "":
		above, below := s.First.Space[:lineStart], after.Space[len(rest):]
		if isBlankLine(above[strings.LastIndexByte(above, '\n')+1:]) && strings.Contains(above, "\n") || before.Kind == '{' {
			below = withoutBlankLines(below)
		}
		if closes := after.Kind == '}' || strings.HasPrefix(after.Text, "END"); closes && strings.TrimSpace(below) == "" {
			above = strings.TrimRight(above, " \t\n")
		}
		after.Space = above + below
	case lineStart >= 0 && !(endsLine && strings.TrimSpace(rest) == ""):
		after.Space = s.First.Space + strings.TrimLeft(after.Space, " \t")
	case strings.TrimSpace(s.First.Space) != "" || after.Space == "" && after.Kind == preproc.Ident:
		after.Space = s.First.Space + after.Space
	}
	before.Next, after.Prev = after, before
	s.First.Next = after
}

func isBlankLine(line string) bool { return strings.TrimSpace(line) == "" }

// withoutBlankLines takes those off a space that starts with a line's end.
func withoutBlankLines(space string) string {
	for {
		line, rest, ended := strings.Cut(space[1:], "\n")
		if !ended || !isBlankLine(line) {
			return space
		}
		space = "\n" + rest
	}
}

// Cut deletes a span with the comments right above it and after it, and returns those.
func (s Span) Cut() (above []string, remark string) {
	after := s.Last.Next
	if rest, _, endsLine := strings.Cut(after.Space, "\n"); endsLine && strings.HasPrefix(strings.TrimSpace(rest), "//") && !strings.HasSuffix(rest, `\`) {
		remark, after.Space = " "+strings.TrimSpace(rest), after.Space[len(rest):]
	}
	lines := strings.Split(s.First.Space, "\n")
	last := len(lines) - 1
	first := last
	for first > 1 && strings.HasPrefix(strings.TrimSpace(lines[first-1]), "//") && !strings.Contains(s.First.Space, "/*") && !strings.Contains(s.First.Space, "\\\n") {
		first--
	}
	for _, line := range lines[first:last] {
		above = append(above, strings.TrimSpace(line))
	}
	s.First.Space = strings.Join(append(lines[:first], lines[last]), "\n")
	s.Delete()
	return above, remark
}

// AddLines puts text on lines of its own after the token and the rest of its line's comments, with the given indentation.
func (t *Token) AddLines(indent, text string) {
	after := t.Next
	rest, _, endsLine := strings.Cut(after.Space, "\n")
	if !endsLine || strings.Contains(rest, "/*") || strings.HasSuffix(rest, `\`) { // the comment goes on
		rest = ""
	}
	var b strings.Builder
	b.WriteString(rest)
	for line := range strings.SplitSeq(text, "\n") {
		b.WriteByte('\n')
		if line != "" {
			b.WriteString(indent + line)
		}
	}
	if after.Space = after.Space[len(rest):]; !strings.HasPrefix(after.Space, "\n") {
		after.Space = "\n" + indent + strings.TrimLeft(after.Space, " \t")
	}
	t.splice(b.String())
}

// Append puts text right after the token.
func (t *Token) Append(text string) {
	after := t.Next
	t.splice(text)
	for added := range (Range{t, after}).Tokens() {
		added.Directive = t.Directive
	}
}

func (t *Token) splice(text string) {
	added, after := Parse(text, 0), t.Next
	if after.Space = added.After.Space + after.Space; added.Empty() {
		return
	}
	for a := range added.Tokens() {
		a.Pos = t.Pos
	}
	span := added.Span()
	t.Next, span.First.Prev, span.Last.Next, after.Prev = span.First, t, after, span.Last
}
