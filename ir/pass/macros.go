package pass

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// NameMacros makes a constant of each #define that stands for a value. Run it before any pass that rewrites expressions.
func (p *Program) NameMacros() {
	if len(p.Macros) == 0 {
		return
	}
	usage := p.Usage()
	n := macroNamer{macros: p.Macros, constants: make([]*ir.Var, len(p.Macros)), asWritten: make([]bool, len(p.Macros))}
	usage.Visit(func(e *ir.Expr) {
		if e.Macro != 0 && ir.Same(e.Type, p.Macros[e.Macro-1].Type) {
			n.asWritten[e.Macro-1] = true
		}
	})
	usage.Replace(n.expr)
}

type macroNamer struct {
	macros, constants []*ir.Var
	asWritten         []bool // some use has the macro's own type
}

func (n *macroNamer) expr(e *ir.Expr) *ir.Expr {
	if e.Macro == 0 {
		return e.MapArgs(n.expr)
	}
	i := e.Macro - 1
	value := n.macros[i].Value
	if e.Op == ir.Const && value.Op == ir.Const {
		return n.literal(e, value)
	}
	if !sameSource(e, value) {
		return e.MapArgs(n.expr)
	}
	if n.constants[i] == nil {
		n.define(i, e.MapArgs(n.expr))
	}
	return ir.Read(n.constants[i]).At(e.Pos)
}

// literal undoes the folding of a minus, or of a conversion to float, into a macro's number.
func (n *macroNamer) literal(e, value *ir.Expr) *ir.Expr {
	i, cast := e.Macro-1, ir.Cast(value, e.Type.Scalar)
	negated := cast.Imm != e.Imm
	if !e.Type.Scalar.IsFloat() && !ir.Same(e.Type, value.Type) || negated && (cast.Number() != -e.Number() || e.Type.Scalar == ir.Uint) {
		return e
	}
	if n.constants[i] == nil {
		if !n.asWritten[i] {
			value = cast
		}
		n.define(i, value)
	}
	named := ir.Cast(ir.Read(n.constants[i]).At(e.Pos), e.Type.Scalar)
	if negated {
		return ir.New(ir.Neg, e.Type, named)
	}
	return named
}

func (n *macroNamer) define(i uint16, value *ir.Expr) {
	v := *n.macros[i]
	v.Type, v.Value, v.Folds = value.Type, value, interp.IsConstant(value)
	n.constants[i] = &v
}

// sameSource is ir.Equal across copies of a program, which each have their own constants.
func sameSource(a, b *ir.Expr) bool {
	if a.Op == ir.Load && b.Op == ir.Load && a.Var().Class == ir.Constant && b.Var().Class == ir.Constant {
		return a.Var().Pos == b.Var().Pos && a.Var().Name == b.Var().Name && ir.Same(a.Type, b.Type)
	}
	return ir.Equal(a.With(a.Type), b.With(b.Type)) && slices.EqualFunc(a.Args, b.Args, sameSource)
}
