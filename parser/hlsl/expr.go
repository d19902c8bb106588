package hlsl

import (
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/preproc"
)

func (p *parser) node(kind ExprKind, t *preproc.Token, args ...*Expr) *Expr {
	own := p.args.take(len(args))
	copy(own, args)
	return p.exprs.new(Expr{Kind: kind, Pos: t.Pos, Text: t.Text, Args: own})
}

// spelled notes the macro, if any, that gave all the tokens from start to here, which are e.
func (p *parser) spelled(e *Expr, start int) *Expr {
	if m := p.source.MacroOf(p.tokens[start:p.at]); m != nil {
		e.Macro = m
	}
	return e
}

func (p *parser) lengthen(chain *int) {
	if *chain++; *chain > maxChain {
		panic(p.files.New(diag.Limit, p.token.Pos, "more than %d operators or branches follow one another", maxChain))
	}
}

func (p *parser) expr() *Expr {
	e := p.assignment()
	for chain := 0; p.token.Kind == ','; p.lengthen(&chain) {
		e = p.node(Binary, p.advance(), e, p.assignment())
	}
	return e
}

func (p *parser) initializer() *Expr {
	if p.token.Kind != '{' {
		return p.assignment()
	}
	p.descend()
	open := p.advance()
	var items []*Expr
	for more := true; more && p.token.Kind != '}'; more = p.accept(',') {
		items = append(items, p.initializer())
	}
	p.expect('}')
	p.depth--
	return p.node(List, open, items...)
}

func (p *parser) assignment() *Expr {
	p.descend()
	e := p.binary(1)
	switch op := p.token; op.Kind {
	case '?':
		p.advance()
		then := p.expr()
		p.expect(':')
		e = p.node(Ternary, op, e, then, p.assignment())
	case '=', preproc.Compound:
		p.advance()
		e = p.node(Assign, op, e, p.assignment())
		e.Text = strings.TrimSuffix(op.Text, "=")
	}
	p.depth--
	return e
}

func (p *parser) binary(lowest int) *Expr {
	start := p.at
	e := p.operand()
	for chain := 0; p.token.Kind.Precedence() >= lowest; p.lengthen(&chain) {
		op := p.advance()
		e = p.spelled(p.node(Binary, op, e, p.binary(op.Kind.Precedence()+1)), start)
	}
	return e
}

func (p *parser) operand() *Expr {
	start := p.at
	return p.spelled(p.unary(), start)
}

func (p *parser) unary() (e *Expr) {
	switch op := p.token; {
	case op.Kind == '-' || op.Kind == '+' || op.Kind == '!' || op.Kind == '~' || op.Kind == preproc.Increment || op.Kind == preproc.Decrement:
		p.descend()
		p.advance()
		e = p.node(Prefix, op, p.operand())
	case op.Kind == '(' && p.atCast():
		p.descend()
		p.advance()
		t := p.typ()
		t.Dims = p.dims()
		p.expect(')')
		e = p.node(Cast, op, p.operand())
		e.Type = t
	default:
		return p.postfix()
	}
	p.depth--
	return e
}

func (p *parser) postfix() *Expr {
	start := p.at
	e := p.primary()
	for chain := 0; ; p.lengthen(&chain) {
		p.spelled(e, start)
		switch op := p.token; op.Kind {
		case '.':
			p.advance()
			if name := p.name(); p.token.Kind == '(' {
				e = p.call(Method, name, e)
			} else {
				e = p.node(Member, name, e)
			}
		case '[':
			p.advance()
			e = p.node(Index, op, e, p.expr())
			p.expect(']')
		case preproc.Increment, preproc.Decrement:
			e = p.node(Postfix, p.advance(), e)
		default:
			return e
		}
	}
}

func (p *parser) primary() *Expr {
	switch t := p.token; {
	case t.Kind == preproc.Number:
		return p.node(Number, p.advance())
	case t.Kind == '(':
		p.advance()
		e := p.expr()
		p.expect(')')
		return e
	case t.Kind != preproc.Ident:
		panic(p.expected("an expression"))
	case p.peek(1).Kind == '<' && isGeneric(t.Text):
		typ := p.typ()
		e := p.call(Construct, t)
		e.Type = typ
		return e
	case p.peek(1).Kind == '(':
		return p.call(Call, p.advance())
	}
	return p.node(Name, p.advance())
}

func (p *parser) call(kind ExprKind, name *preproc.Token, object ...*Expr) *Expr {
	args := append(make([]*Expr, 0, 8), object...)
	p.expect('(')
	for more := p.token.Kind != ')'; more; more = p.accept(',') {
		args = append(args, p.assignment())
	}
	p.expect(')')
	return p.node(kind, name, args...)
}
