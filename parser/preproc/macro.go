package preproc

import (
	"slices"
	"strconv"

	"github.com/shaderport/shaderport/diag"
)

// Macro is a #define.
type Macro struct {
	name       string
	pos        diag.Pos
	comments   []Comment
	params     []string
	body       []Token
	function   bool
	variadic   bool
	predefined bool // its body is in no file
	authored   bool
	expanding  bool
}

// context is tokens that come before the rest of the source: an expansion, or something put back.
type context struct {
	tokens []Token
	macro  *Macro
	buffer []Token // that tokens is in
}

func (p *preprocessor) define(l *lexer, predefined bool) {
	name := l.next()
	if name.Kind != Ident {
		p.errorf(name.Pos, "a macro needs a name")
		return
	}
	m := &Macro{name: name.Text, pos: name.Pos, predefined: predefined, function: l.peek(0) == '('}
	if m.function {
		l.next()
		for t := l.next(); t.Kind != ')'; t = l.next() {
			switch t.Kind {
			case Ident:
				m.params = append(m.params, t.Text)
			case ellipsis:
				m.params, m.variadic = append(m.params, "__VA_ARGS__"), true
			case ',':
			default:
				p.errorf(t.Pos, "expected a parameter's name or \")\"")
				return
			}
		}
	}
	if len(m.params) > maxParams {
		panic(p.files.New(diag.Limit, name.Pos, "this macro has more than %d parameters", maxParams))
	}
	m.body = append([]Token(nil), p.restOfLine(l)...)
	p.Macros[m.name], p.defined = m, m
}

// take returns the next token, unexpanded.
func (p *preprocessor) take() Token {
	for len(p.contexts) > 0 {
		c := &p.contexts[len(p.contexts)-1]
		if len(c.tokens) > 0 {
			t := c.tokens[0]
			c.tokens = c.tokens[1:]
			return t
		}
		if c.macro != nil {
			c.macro.expanding = false
			p.nesting--
		}
		p.release(c.buffer)
		p.contexts = p.contexts[:len(p.contexts)-1]
	}
	return p.read()
}

func (p *preprocessor) putBack(tokens ...Token) {
	buffer := append(p.buffer(), tokens...)
	p.contexts = append(p.contexts, context{tokens: buffer, buffer: buffer})
}

// expanded returns the next token that is not a macro.
func (p *preprocessor) expanded() Token {
	for {
		t := p.take()
		if t.Kind != Ident || t.flags&painted != 0 {
			return t
		}
		m := p.Macros[t.Text]
		switch {
		case m == nil && t.Text == "__LINE__":
			return Token{strconv.Itoa(p.line(t)), t.Pos, Number, t.flags}
		case m == nil:
			return t
		case m.expanding:
			t.flags |= painted
			return t
		case !p.expand(m, t):
			return t
		}
	}
}

// buffer returns an empty list, with the memory of one that has been released if there is any.
func (p *preprocessor) buffer() []Token {
	n := len(p.spare) - 1
	if n < 0 {
		return make([]Token, 0, 16)
	}
	buffer := p.spare[n]
	p.spare = p.spare[:n]
	return buffer[:0]
}

func (p *preprocessor) release(buffer []Token) { p.spare = append(p.spare, buffer) }

func (p *preprocessor) descend(pos diag.Pos) {
	if p.nesting++; p.nesting > maxNesting {
		panic(p.files.New(diag.Limit, pos, "macros and their arguments nest more than %d deep", maxNesting))
	}
}

// expandAll expands tokens on their own, with nothing after them.
func (p *preprocessor) expandAll(tokens []Token, pos diag.Pos) []Token {
	return p.appendExpanded(nil, tokens, pos)
}

func (p *preprocessor) appendExpanded(out, tokens []Token, pos diag.Pos) []Token {
	if !slices.ContainsFunc(tokens, func(t Token) bool { return t.Kind == Ident && p.Macros[t.Text] != nil }) {
		return append(out, tokens...)
	}
	p.descend(pos)
	p.putBack(Token{Kind: endOfLine, Pos: pos})
	p.putBack(tokens...)
	for t := p.expanded(); t.Kind != endOfLine; t = p.expanded() {
		out = append(out, t)
	}
	p.nesting--
	return out
}

// expand replaces a use of m, and reports false if it was only the name of a function-like macro.
func (p *preprocessor) expand(m *Macro, use Token) bool {
	var args [][]Token
	if m.function {
		if t := p.take(); t.Kind != '(' {
			p.putBack(t)
			return false
		}
		var ok bool
		if args, ok = p.appendArguments(make([][]Token, 0, 8), m, use); !ok {
			return true
		}
	}
	out := p.substitute(m, args, use)
	if len(out) > 0 {
		out[0].flags = out[0].flags&painted | use.flags
	}
	for _, arg := range args {
		p.release(arg)
	}
	p.noteUse(m, use, out)
	p.spend(tokensPerExpansion, use.Pos)
	p.descend(use.Pos)
	m.expanding = true
	p.contexts = append(p.contexts, context{out, m, out})
	return true
}

func (p *preprocessor) appendArguments(args [][]Token, m *Macro, use Token) (_ [][]Token, ok bool) {
	args = append(args, p.buffer())
	for depth := 0; ; {
		t := p.take()
		p.spend(1, use.Pos)
		switch {
		case t.Kind == EOF || t.Kind == endOfLine:
			p.putBack(t)
			p.errorf(use.Pos, "the arguments of macro %s are never closed", diag.Quote(m.name))
			return nil, false
		case t.Kind == ',' && depth == 0 && !(m.variadic && len(args) == len(m.params)):
			args = append(args, p.buffer())
			continue
		case t.Kind == '(':
			depth++
		case t.Kind == ')':
			depth--
		}
		if depth < 0 {
			break
		}
		args[len(args)-1] = append(args[len(args)-1], t)
	}
	if m.variadic && len(args) == len(m.params)-1 {
		args = append(args, nil)
	}
	if len(args) != len(m.params) && (len(args) > 1 || len(args[0]) > 0 || len(m.params) > 0) {
		p.errorf(use.Pos, "macro %s takes %d arguments, not %d", diag.Quote(m.name), len(m.params), len(args))
		return nil, false
	}
	return args, true
}

func (p *preprocessor) substitute(m *Macro, args [][]Token, use Token) []Token {
	out := p.buffer()
	argument := func(i int) ([]Token, bool) {
		if i < len(m.body) && m.body[i].Kind == Ident {
			if n := slices.Index(m.params, m.body[i].Text); n >= 0 {
				return args[n], true
			}
		}
		return nil, false
	}
	var single [1]Token
	glue, piece := false, 0 // piece is where the left side of a ## starts in out
	for i := 0; i < len(m.body); i++ {
		t := m.body[i]
		if t.Kind == paste {
			glue = true
			continue
		}
		arg, isArg := argument(i)
		tokens := arg
		if quoted, ok := argument(i + 1); ok && t.Kind == '#' {
			single[0], tokens = Token{`"` + spell(quoted) + `"`, use.Pos, String, t.flags}, single[:]
			p.spend(len(single[0].Text)/bytesPerToken, use.Pos)
			i++
		} else if !isArg {
			t.Pos = p.placed(m, t, use)
			single[0], tokens = t, single[:]
		} else if !glue && (i+1 == len(m.body) || m.body[i+1].Kind != paste) {
			piece = len(out)
			out = p.appendExpanded(out, arg, use.Pos)
			p.spend(1+len(out)-piece, use.Pos)
			continue
		}
		p.spend(1+len(tokens), use.Pos)
		if !glue {
			piece = len(out)
		} else if len(out) > piece && len(tokens) > 0 && p.glue(&out[len(out)-1], tokens[0]) {
			tokens = tokens[1:]
		}
		out, glue = append(out, tokens...), false
	}
	return out
}

func (p *preprocessor) placed(m *Macro, t, use Token) diag.Pos {
	if m.predefined {
		return use.Pos
	}
	return p.files.Expand(m.name, t.Pos, use.Pos)
}

// glue joins right onto left if together they are one token. Unity's headers rely on others staying apart.
func (p *preprocessor) glue(left *Token, right Token) bool {
	l := lexer{text: left.Text + right.Text}
	p.spend(len(l.text), left.Pos)
	joined := l.next()
	if joined.Text != l.text {
		return false
	}
	left.Text, left.Kind, left.flags = joined.Text, joined.Kind, left.flags&^painted
	return true
}
