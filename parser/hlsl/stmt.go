package hlsl

import (
	"math"

	"github.com/shaderport/shaderport/parser/preproc"
)

func (p *parser) block() []*Stmt {
	p.expect('{')
	outer := len(p.hidden)
	list := p.appendComments(p.appendStatements(nil, math.MaxInt))
	p.hidden = p.hidden[:outer]
	p.expect('}')
	return list
}

func (p *parser) atEndOfBlock() bool { return p.token.Kind == '}' || p.token.Kind == preproc.EOF }

// appendStatements stops at the end of the block, or once the list is long enough.
func (p *parser) appendStatements(list []*Stmt, enough int) []*Stmt {
	for !p.atEndOfBlock() && len(list) < enough {
		list = p.appendComments(list)
		p.attempt(func() { list = p.appendStatement(list) })
	}
	return list
}

// body parses what an if or a loop controls, with or without braces.
func (p *parser) body() []*Stmt {
	if p.token.Kind == '{' {
		return p.block()
	}
	return p.appendRemarks(p.appendStatement(p.appendComments(nil)))
}

// elseBody counts a chain of else-ifs by its length: it is not deep to its author.
func (p *parser) elseBody() []*Stmt {
	if p.token.Text != "if" {
		return p.body()
	}
	defer func(depth, chain int) { p.depth, p.elseIfs = depth, chain }(p.depth, p.elseIfs)
	p.depth--
	p.lengthen(&p.elseIfs)
	return p.appendStatement(nil) // comments before it go into its body, so that the chain stays one
}

func (p *parser) condition() *Expr {
	p.expect('(')
	e := p.expr()
	p.expect(')')
	return e
}

// optional parses an expression that may be left out, and the token that ends it.
func (p *parser) optional(end preproc.Kind) (e *Expr) {
	if p.token.Kind != end {
		e = p.expr()
	}
	p.expect(end)
	return e
}

func (p *parser) appendStatement(list []*Stmt) []*Stmt {
	rounds := p.attributes()
	if p.accept(';') {
		return list
	}
	p.descend()
	s := p.stmts.new(Stmt{Pos: p.token.Pos, Rounds: rounds})
	switch {
	case p.token.Kind == '{':
		s.Kind, s.Body = Block, p.block()
	case p.acceptWord("if"):
		s.Kind, s.Value, s.Body = If, p.condition(), p.body()
		if p.acceptWord("else") {
			s.Else = p.elseBody()
		}
	case p.acceptWord("for"):
		p.expect('(')
		comments := p.comments // a loop's header has no room for them
		p.comments = nil
		s.Kind, s.Init, s.Value, s.Step = For, p.appendStatement(nil), p.optional(';'), p.optional(')')
		p.comments = comments
		s.Body = p.body()
	case p.acceptWord("while"):
		s.Kind, s.Value, s.Body = For, p.condition(), p.body()
	case p.acceptWord("do"):
		s.Kind, s.Body = Do, p.body()
		if !p.acceptWord("while") {
			panic(p.expected(`"while"`))
		}
		s.Value = p.condition()
		p.expect(';')
	case p.acceptWord("switch"):
		s.Kind, s.Value, s.Body = Switch, p.condition(), p.block()
	case p.acceptWord("case"):
		s.Kind, s.Value = Case, p.expr()
		p.expect(':')
	case p.acceptWord("default"):
		s.Kind = Case
		p.expect(':')
	case p.acceptWord("return"):
		s.Kind, s.Value = Return, p.optional(';')
	case p.acceptWord("break"):
		s.Kind = Break
		p.expect(';')
	case p.acceptWord("continue"):
		s.Kind = Continue
		p.expect(';')
	case p.acceptWord("discard"):
		s.Kind = Discard
		p.expect(';')
	case p.atDeclaration():
		s.Kind, s.Variables = Declaration, p.locals()
	default:
		s.Kind, s.Value = Expression, p.optional(';')
	}
	p.depth--
	for _, line := range p.inner() { // expressions hold no comments, so theirs go above the statement
		list = append(list, p.stmts.new(Stmt{Kind: Comment, Text: line}))
	}
	return append(list, s)
}
