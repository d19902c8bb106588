package preproc

import (
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/diag"
)

// test evaluates the rest of an #if, #elif, #ifdef or #ifndef line.
func (p *preprocessor) test(s *source, directive Token) bool {
	if directive.Text == "ifdef" || directive.Text == "ifndef" {
		name := s.next()
		if name.Kind != Ident {
			p.errorf(directive.Pos, "#%s needs a name", directive.Text)
		}
		return p.isDefined(name) == (directive.Text == "ifdef")
	}
	p.putBack(Token{Kind: endOfLine, Pos: directive.Pos})
	p.putBack(p.restOfLine(&s.lexer)...)
	c := calculator{p: p}
	c.advance()
	value := c.conditional()
	if c.token.Kind != endOfLine {
		c.fail()
	}
	for c.token.Kind != endOfLine {
		c.advance()
	}
	return value != 0
}

func (p *preprocessor) isDefined(name Token) bool {
	p.TestsStage = p.TestsStage || strings.HasPrefix(name.Text, "SHADER_STAGE_")
	return p.Macros[name.Text] != nil
}

// calculator evaluates the integer expression of a condition.
type calculator struct {
	p      *preprocessor
	token  Token
	depth  int
	failed bool
}

func (c *calculator) advance() { c.token = c.p.expanded() }

func (c *calculator) fail() {
	if !c.failed {
		c.p.errorf(c.token.Pos, "this condition is not a valid integer expression")
	}
	c.failed = true
}

func (c *calculator) expect(k Kind) {
	if c.token.Kind != k {
		c.fail()
		return
	}
	c.advance()
}

func (c *calculator) descend() {
	if c.depth++; c.depth > maxNesting {
		panic(c.p.files.New(diag.Limit, c.token.Pos, "this condition nests more than %d deep", maxNesting))
	}
}

func (c *calculator) conditional() int64 {
	c.descend()
	value := c.binary(1)
	if c.token.Kind == '?' {
		c.advance()
		then := c.conditional()
		c.expect(':')
		if otherwise := c.conditional(); value == 0 {
			then = otherwise
		}
		value = then
	}
	c.depth--
	return value
}

func (c *calculator) binary(lowest int) int64 {
	left := c.unary()
	for op := c.token.Kind; op.Precedence() >= lowest; op = c.token.Kind {
		c.advance()
		left = apply(op, left, c.binary(op.Precedence()+1))
	}
	return left
}

func (c *calculator) unary() (value int64) {
	c.descend()
	defer func() { c.depth-- }()
	switch t := c.token; t.Kind {
	case '!':
		c.advance()
		return truth(c.unary() == 0)
	case '~':
		c.advance()
		return ^c.unary()
	case '-', '+':
		c.advance()
		return apply(t.Kind, 0, c.unary())
	case '(':
		c.advance()
		value = c.conditional()
		c.expect(')')
	case Number:
		var err error
		if value, err = strconv.ParseInt(strings.TrimRight(t.Text, "uUlL"), 0, 64); err != nil {
			c.fail()
		}
		c.advance()
	case Ident:
		if t.Text == "defined" {
			return c.defined()
		}
		c.p.isDefined(t) // a name that is left is 0, but it may still ask about the stage
		c.advance()
		return truth(t.Text == "true")
	default:
		c.fail()
	}
	return value
}

func (c *calculator) defined() int64 {
	c.token = c.p.take()
	bracketed := c.token.Kind == '('
	if bracketed {
		c.token = c.p.take()
	}
	value := truth(c.p.isDefined(c.token))
	c.expect(Ident)
	if bracketed {
		c.expect(')')
	}
	return value
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func apply(op Kind, a, b int64) int64 {
	switch op {
	case OrOr:
		return truth(a != 0 || b != 0)
	case AndAnd:
		return truth(a != 0 && b != 0)
	case '|':
		return a | b
	case '^':
		return a ^ b
	case '&':
		return a & b
	case Equals:
		return truth(a == b)
	case NotEquals:
		return truth(a != b)
	case '<':
		return truth(a < b)
	case '>':
		return truth(a > b)
	case LessEquals:
		return truth(a <= b)
	case GreaterEquals:
		return truth(a >= b)
	case ShiftLeft:
		return a << (b & 63)
	case ShiftRight:
		return a >> (b & 63)
	case '+':
		return a + b
	case '-':
		return a - b
	case '*':
		return a * b
	}
	switch {
	case b == 0: // harmless in an operand that && or || would skip
		return 0
	case op == '/':
		return a / b
	}
	return a % b
}
