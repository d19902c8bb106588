package parser

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/parser/unity"
)

// mesh decides whether a pass is a post effect, and which full-screen mesh its vertex function expects.
func (l *loader) mesh(pass *ir.Pass, vertexFunction string) ir.Mesh {
	vertex := &pass.Program.Vertex
	projects := slices.ContainsFunc(ir.Reach(vertex.Main).Globals, ir.IsProjection)
	fromIDs := vertex.Input(ir.VertexID) != nil && vertex.Input(ir.MeshPosition) == nil && !projects
	readsSource := func(s *ir.Sampler) bool { return unity.TextureRole(s.Texture.Name, true) == ir.SourceTexture }
	isEffect := fromIDs || unity.IsFullScreenVertex(vertexFunction) ||
		pass.State.DepthTest == ir.Always && pass.State.Blend == ir.NoBlend && slices.ContainsFunc(pass.Program.Usage().Samplers, readsSource)
	switch {
	case fromIDs && l.Geometry != OnQuad:
		return ir.VertexIDs
	case l.Geometry == OnQuad || l.Geometry == "" && !isEffect:
		return ir.Quad
	case projects || movesOriginToCorner(pass.Program):
		return ir.BlitQuad
	}
	return ir.ClipTriangle
}

// movesOriginToCorner reports whether the vertex function does the blit quad's projection by hand.
func movesOriginToCorner(p *ir.Program) bool {
	b := interp.NewBuilder(interp.Options{Support: p.Support, Files: p.Files})
	for _, v := range p.Vertex.Inputs {
		b.Bind(v, []interp.Value{interp.Zero, interp.Zero, interp.Zero, b.Float(1)}[:v.Type.Cols])
	}
	b.Run(&p.Vertex, interp.True)
	x, known := b.Constant(b.Read(p.Vertex.Output(ir.Position))[0])
	return known && ir.Float.Decode(x) == -1
}
