package printer

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// How tightly each kind of expression binds, in what all the targets agree on.
const (
	loosest = iota // ?:
	logical
	comparison
	bitwise
	sum
	product
	prefix
	primary
)

func (p *Printer) binding(e *ir.Expr) int {
	switch op := e.Op; {
	case op == ir.Const && e.Imm>>31 != 0 && e.Type.Scalar != ir.Bool && e.Type.Scalar != ir.Uint:
		return prefix
	case op == ir.Load && e.Var().Class.IsOut() && p.Operator(e) == "*": // through a pointer
		return prefix
	case op == ir.Product:
		return product
	case !op.IsUnary() && !op.IsBinary() && op != ir.Select || p.Operator(e) == "":
		return primary
	case op == ir.Select:
		return loosest
	case op.IsUnary():
		return prefix
	case op == ir.Add || op == ir.Sub:
		return sum
	case op == ir.Mul || op == ir.Div || op == ir.Rem:
		return product
	case op == ir.And || op == ir.Or:
		return logical
	case op.IsComparison():
		return comparison
	}
	return bitwise
}

// Primary prints an expression so that a suffix can follow it.
func (p *Printer) Primary(e *ir.Expr) { p.bracketedIf(p.binding(e) < primary, e) }

func (p *Printer) bracketedIf(needed bool, e *ir.Expr) {
	if !needed {
		p.Expr(e)
		return
	}
	p.Write("(")
	p.Nested(p.nesting-1, func() { p.Expr(e) })
	p.Write(")")
}

// Expr prints an expression.
func (p *Printer) Expr(e *ir.Expr) {
	if p.SpecialExpr(e) {
		return
	}
	switch op := e.Op; {
	case op == ir.Const:
		digits := e.Digits()
		if p.Gofmt {
			digits = goDigits(digits)
		}
		p.Write(digits)
		if e.Type.Scalar == ir.Uint {
			p.Write("u")
		}
	case op == ir.Load:
		p.Write(p.Name(e.Var()))
	case op == ir.Field:
		p.Primary(e.Args[0])
		p.Write(".", p.Field(e.Args[0].Type.Fields[e.Imm]))
	case op == ir.Swizzle:
		p.Primary(e.Args[0])
		p.Write(".", e.Letters())
	case op == ir.Index:
		p.Nested(0, func() { p.Primary(e.Args[0]) })
		p.Write("[")
		p.Nested(p.nesting+1, func() { p.Expr(e.Args[1]) })
		p.Write("]")
	case op == ir.Construct:
		p.Call(p.Type(e.Type), cells(e)...)
	case op == ir.Splat || op == ir.Convert:
		p.Call(p.Type(e.Type), e.Args...)
	case op == ir.Call:
		p.Call(p.Name(e.Func()), e.Args...)
	case op == ir.Transpose:
		p.Call("transpose", e.Args...)
	case op == ir.Select:
		p.ternary(e)
	case op.IsUnary():
		p.Write(p.Operator(e))
		p.Primary(e.Args[0])
	case op.IsIntrinsic():
		p.intrinsic(e)
	default:
		p.infix(e)
	}
}

func (p *Printer) ternary(e *ir.Expr) {
	breaking := p.takeBreak()
	for i, symbol := range []string{"", "? ", ": "} {
		operand := func() {
			p.Write(symbol)
			p.bracketedIf(i < 2 && p.binding(e.Args[i]) == loosest, e.Args[i])
		}
		if i > 0 {
			p.Write(" ")
		}
		if breaking && i > 0 {
			p.newLine()
			p.Indented(func() { p.wrapped(operand) })
		} else {
			operand()
		}
	}
}

// cells spells a matrix by its numbers where its rows are just lists of them.
func cells(e *ir.Expr) []*ir.Expr {
	if !e.Type.IsSquare() {
		return e.Args
	}
	var all []*ir.Expr
	for _, row := range e.Args {
		if row.Op != ir.Construct || len(row.Args) != row.Type.Cols {
			return e.Args
		}
		all = append(all, row.Args...)
	}
	return all
}

// operands returns the two sides of an operator in the order, and the form, in which they are written.
func (p *Printer) operands(e *ir.Expr) (left, right *ir.Expr) {
	left, right = e.Args[0], e.Args[1]
	switch {
	case e.Op == ir.Product && right.Type.Width() != 1:
		return right, left // rows are stored as columns
	case e.Op == ir.Product || !p.Broadcasts(e.Op):
	case right.Op == ir.Splat:
		right = right.Args[0]
	case left.Op == ir.Splat && (e.Op.IsArithmetic() || e.Op == ir.Rem):
		left = left.Args[0]
	}
	return left, right
}

// needsBrackets is generous: languages disagree on how logical and bitwise operators mix with others, and readers do too.
func (p *Printer) needsBrackets(e, side *ir.Expr, isRight bool) bool {
	inner := p.binding(side)
	if inner >= prefix {
		return false
	}
	level, chained := p.binding(e), side.Op == e.Op && !isRight && e.Op != ir.ShiftLeft && e.Op != ir.ShiftRight
	if level == bitwise || inner == bitwise || level == logical && (e.Type.Cols > 1 || inner == logical) {
		return !chained
	}
	return inner < level || inner == level && (isRight || level == comparison)
}

func (p *Printer) infix(e *ir.Expr) {
	left, right := p.operands(e)
	symbol, space := "*", " "
	if e.Op != ir.Product {
		symbol = p.Operator(e)
	}
	if !p.spaced(e) {
		space = ""
	}
	first, second := func() { p.operand(e, left, false) }, func() { p.operand(e, right, true) }
	switch breaking := p.takeBreak(); {
	case !breaking:
		first()
		p.Write(space, symbol, space)
		start := len(p.text)
		second()
		if p.text[start-1] == '-' && p.text[start] == '-' { // as in a- -b*c
			p.text = slices.Insert(p.text, start, ' ')
		}
		return
	case p.binding(left) == p.binding(e): // the rest of one chain
		p.breaking = true
		first()
	default:
		p.wrapped(first)
	}
	p.Write(space, symbol, space)
	p.continued(second)
}

func (p *Printer) operand(e, side *ir.Expr, isRight bool) {
	bracketed, outer := p.needsBrackets(e, side, isRight), p.nesting
	if p.Gofmt && (isRight || bracketed || p.goPrecedence(side) != p.goPrecedence(e)) {
		p.nesting++
	}
	p.bracketedIf(bracketed, side)
	p.nesting = outer
}

// Verbatim returns an expression that prints as the text, for an argument that is no value in the IR.
func (p *Printer) Verbatim(text string) *ir.Expr {
	v := &ir.Var{Type: ir.Void}
	p.Alias(v, text)
	return ir.Read(v)
}

// Whole converts a texel's coordinates or a level to ints, which they often were to begin with.
func Whole(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Convert && e.Args[0].Type.Scalar == ir.Int {
		return e.Args[0]
	}
	return ir.Cast(e, ir.Int)
}

func (p *Printer) intrinsic(e *ir.Expr) {
	name, scalars, _ := strings.Cut(p.Spelling(e.Op.Intrinsic()), ":")
	args := e.Args
	if scalars != "" && !strings.ContainsFunc(scalars, func(i rune) bool { return args[i-'0'].Op != ir.Splat }) {
		args = slices.Clone(args)
		for _, i := range scalars {
			args[i-'0'] = args[i-'0'].Args[0]
		}
	}
	if base, generic := strings.CutSuffix(name, "<>"); generic {
		name = base + "<" + p.Type(e.Type) + ">"
	}
	p.Call(name, args...)
}

// Call prints a name and arguments in brackets.
func (p *Printer) Call(name string, args ...*ir.Expr) {
	p.builtin(name)
	p.Write(name, "(")
	p.Nested(p.nesting+min(len(args)/2, 1), func() { p.List(args...) })
	p.Write(")")
}

// List prints expressions with commas between them.
func (p *Printer) List(args ...*ir.Expr) {
	mayHoldAngle := func(e *ir.Expr) bool { return p.binding(e) > loosest && p.binding(e) <= bitwise }
	item := func(i int) {
		// WGSL would read a < b, c > d as a template.
		a := args[i]
		p.bracketedIf(mayHoldAngle(a) && slices.ContainsFunc(args[i+1:], mayHoldAngle) && a.Contains(func(e *ir.Expr) bool { return e.Op == ir.Less }), a)
	}
	if len(args) > 1 && p.takeBreak() {
		p.brokenList(len(args), item)
		return
	}
	for i := range args {
		if i > 0 {
			p.Write(", ")
		}
		item(i)
	}
}
