package printer

import "github.com/shaderport/shaderport/ir"

// Statements prints a block's statements.
func (p *Printer) Statements(b ir.Block) {
	for i, s := range b {
		p.from(s.Position())
		if c, ok := s.(*ir.Comment); ok && c.Trailing && (i == 0 || !isBlank(b[i-1])) {
			p.Remark(c.Text)
		} else if !p.SpecialStmt(s) {
			p.statement(s)
		}
	}
}

func isBlank(s ir.Stmt) bool {
	c, ok := s.(*ir.Comment)
	return ok && c.Text == ""
}

// Block prints statements in braces, and leaves the line open.
func (p *Printer) Block(b ir.Block) { p.Braces(func() { p.Statements(b) }) }

// Condition prints what an if, a while or a switch tests, and a space.
func (p *Printer) Condition(keyword string, e *ir.Expr) {
	p.Write(keyword, " ", p.Open)
	p.Value(e)
	p.Write(p.Close, " ")
}

func (p *Printer) statement(s ir.Stmt) {
	switch s := s.(type) {
	case *ir.Comment:
		if s.Text == "" {
			p.Gap()
		} else {
			p.Line("//", s.Text)
		}
	case *ir.Scope:
		p.Block(s.Body)
		p.Line()
	case *ir.If:
		p.branch(s)
	case *ir.Loop:
		p.Scoped(func() { p.loop(s) })
	default:
		p.Simple(s)
		p.Line(p.End)
	}
}

func (p *Printer) branch(s *ir.If) {
	p.Condition("if", s.Cond)
	p.Block(s.Then)
	if len(s.Else) > 0 {
		p.Write(" else ")
		if next, chained := s.Else[0].(*ir.If); chained && len(s.Else) == 1 {
			p.branch(next)
			return
		}
		p.Block(s.Else)
	}
	p.Line()
}

func (p *Printer) loop(s *ir.Loop) {
	if len(s.Init)+len(s.Post) == 0 && s.Cond != nil {
		p.Condition("while", s.Cond)
	} else {
		p.Write("for ", p.ForOpen)
		for _, init := range s.Init {
			p.Simple(init)
		}
		p.Write(";")
		if s.Cond != nil {
			p.Write(" ")
			p.Expr(s.Cond)
		}
		separator := "; "
		for _, step := range s.Post {
			p.Write(separator)
			p.Simple(step)
			separator = ", "
		}
		if len(s.Post) == 0 {
			p.Write(";")
		}
		p.Write(p.ForClose, " ")
	}
	p.Body(func() { p.Statements(s.Body) })
	p.Line()
}

// Simple prints a statement that holds no others, without its end.
func (p *Printer) Simple(s ir.Stmt) {
	switch s := s.(type) {
	case *ir.Declare:
		p.Declaration(s.Var, s.Value)
	case *ir.Assign:
		p.assignment(s)
	case *ir.Invoke:
		if s.Result != nil {
			p.Declaration(s.Result, s.Call)
		} else {
			p.Value(s.Call)
		}
	case *ir.Break:
		p.Write("break")
	case *ir.Continue:
		p.Write("continue")
	case *ir.Discard:
		p.Write("discard")
	case *ir.Return:
		p.Write("return")
		if s.Value != nil {
			p.Write(" ")
			p.Value(s.Value)
		}
	}
}

func (p *Printer) assignment(s *ir.Assign) {
	value, op := s.Value, s.Value.Op
	if !op.IsBinary() || op.IsComparison() || op == ir.And || op == ir.Or || !ir.Equal(value.Args[0], s.Target) {
		p.Expr(s.Target)
		p.Write(" = ")
		p.Value(value)
		return
	}
	_, value = p.operands(value)
	if (op == ir.Add || op == ir.Sub) && s.Target.Type.Width() == 1 && value.Op == ir.Const && value.Imm == 1 && value.Type.Scalar.IsInteger() {
		p.Nested(1, func() { p.Expr(s.Target) })
		p.Write(op.String(), op.String())
		return
	}
	p.Expr(s.Target)
	p.Write(" ", op.String(), "= ")
	p.Value(value)
}
