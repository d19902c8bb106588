package wgsl

import "github.com/shaderport/shaderport/ir"

// mayDiverge reports whether the code takes a derivative that only some pixels might reach.
func mayDiverge(usage *ir.Usage) (diverges bool) {
	derives := map[*ir.Func]bool{}
	for _, f := range usage.Funcs {
		isDerivative := func(e *ir.Expr) bool { return e.Op.IsDerivative() || e.Op == ir.Call && derives[e.Func()] }
		mayHaveReturned := false
		for _, top := range f.Body {
			_, isLoop := top.(*ir.Loop)
			ir.Block{top}.Walk(func(s ir.Stmt) {
				ir.Operands(s, func(e **ir.Expr) {
					if (*e).Contains(isDerivative) {
						shortCircuits := (*e).Contains(func(e *ir.Expr) bool { return e.Op == ir.And || e.Op == ir.Or })
						derives[f], diverges = true, diverges || s != top || isLoop || mayHaveReturned || shortCircuits
					}
				})
				if _, returns := s.(*ir.Return); returns {
					mayHaveReturned = true
				}
			})
		}
	}
	return diverges
}
