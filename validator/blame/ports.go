package blame

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/pass"
)

// vertexID reads that input, and adds it if the stage has none.
func vertexID(vertex *ir.Stage) *ir.Expr {
	if vertex.Input(ir.VertexID) == nil {
		vertex.Inputs = append(slices.Clone(vertex.Inputs), &ir.Var{Name: "vertexID", Type: ir.UintType, Class: ir.Input, Semantic: ir.VertexID})
	}
	return ir.Read(vertex.Input(ir.VertexID))
}

// passDown has the vertex stage end by writing a new varying, and returns the fragment stage's read of it.
func passDown(p *pass.Program, name, semantic string, value *ir.Expr) *ir.Expr {
	output := &ir.Var{Name: name, Type: value.Type, Class: ir.Output, Semantic: semantic}
	input := &ir.Var{Name: name, Type: value.Type, Class: ir.Input, Semantic: semantic}
	p.Vertex.Outputs, p.Fragment.Inputs = append(slices.Clone(p.Vertex.Outputs), output), append(slices.Clone(p.Fragment.Inputs), input)
	p.Vertex.Main.Body.Add(&ir.Assign{Target: ir.Read(output), Value: value})
	return ir.Read(input)
}

// keepOutput drops the writes to every output but the one with the semantic.
func keepOutput(body ir.Block, semantic string) ir.Block {
	return body.Rewrite(func(s ir.Stmt, out *ir.Block) {
		if a, ok := s.(*ir.Assign); !ok || a.Target.Root().Class != ir.Output || a.Target.Root().Semantic == semantic {
			out.Add(s)
		}
	})
}
