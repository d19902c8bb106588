package pass

import "github.com/shaderport/shaderport/ir"

// HoistCalls makes an Invoke of each call of a function that matches, which may then be given effects.
// Run TestLoopsFirst and LocaliseConstants first.
func (p *Program) HoistCalls(matches func(*ir.Func) bool) {
	for _, f := range p.Using(ir.Call).Funcs {
		f.Body = hoistCalls(f.Body, func(call *ir.Expr) bool { return matches(call.Func()) })
	}
}

// TestLoopsInBody turns each loop's condition into an if that breaks. Run TestLoopsFirst first.
func (p *Program) TestLoopsInBody() {
	p.Usage().Rewrite(func(s ir.Stmt, out *ir.Block) {
		if loop, ok := s.(*ir.Loop); ok {
			testInBody(loop)
		}
		out.Add(s)
	})
}
