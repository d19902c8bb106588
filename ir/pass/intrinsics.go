package pass

import (
	"github.com/shaderport/shaderport/ir"
)

// ExpandIntrinsics replaces each intrinsic that has no spelling in the target by its definition.
func (p *Program) ExpandIntrinsics(spelling func(*ir.Intrinsic) string) {
	lacks := func(op ir.Op) bool {
		return op.IsIntrinsic() && op.Intrinsic().Body != "" && spelling(op.Intrinsic()) == ""
	}
	var expand func(*ir.Expr) *ir.Expr
	expand = func(e *ir.Expr) *ir.Expr {
		if !lacks(e.Op) {
			return e
		}
		return p.defined(e).Map(expand)
	}
	p.substitute(ir.Ops(lacks), expand)
}

type definitionKey struct {
	op ir.Op
	on *ir.Type
}

func (p *Program) defined(e *ir.Expr) *ir.Expr {
	in, t := e.Op.Intrinsic(), plain(e.Args[0].Type)
	key := definitionKey{e.Op, t}
	if p.definitions[key] == nil {
		p.definitions[key] = p.Helper(in.Definition(t), nil)
		p.definitions[key].Name = in.Name + suffix(t)
	}
	return inlined(p.definitions[key], e.Args...)
}
