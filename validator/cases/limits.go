package cases

import (
	"math"

	"github.com/shaderport/shaderport/ir"
)

// findLimits lists the constants that each uniform is compared with, and under "" all that anything is.
// Those that it is tested to equal are also its modes.
func findLimits(shader *ir.Shader) (limits, modes map[string][]float64) {
	limits, modes = map[string][]float64{}, map[string][]float64{}
	note := func(op ir.Op, compared *ir.Expr, constants ...*ir.Expr) {
		for _, constant := range constants {
			if constant.Op != ir.Const || math.IsNaN(constant.Number()) || math.Abs(constant.Number()) > 1e4 {
				continue
			}
			limits[""] = append(limits[""], constant.Number())
			compared.Visit(func(e *ir.Expr) {
				if e.Op == ir.Load && e.Var().Class == ir.Uniform {
					name := e.Var().Source.Name
					if limits[name] = append(limits[name], constant.Number()); op == ir.Equals {
						modes[name] = append(modes[name], constant.Number())
					}
				}
			})
		}
	}
	for _, pass := range shader.Passes {
		for _, f := range pass.Program.Usage().Funcs {
			f.Body.Visit(func(e *ir.Expr) {
				if e.Op.IsComparison() {
					note(e.Op, e.Args[0], e.Args[1])
					note(e.Op, e.Args[1], e.Args[0])
				}
			})
			f.Body.Walk(func(s ir.Stmt) {
				if s, ok := s.(*ir.Switch); ok {
					for _, arm := range s.Cases {
						note(ir.Equals, s.Value, arm.Values...)
					}
				}
			})
		}
	}
	return limits, modes
}
