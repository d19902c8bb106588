package shaderport

import (
	"context"
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/trial"
	"github.com/shaderport/shaderport/validator/verdict"
)

// posture is how the quad stands. Each is named as its case is.
type posture string

const (
	asGiven posture = ""
	exposed posture = "exposed" // as given, but with nothing to hide it
	tilted  posture = "tilted"
	turned  posture = "back"   // its back is to the camera
	curved  posture = "curved" // its corners differ in every attribute
	deep    posture = "deep"   // its unit cube reaches the backdrop, as a decal's must
	framed  posture = "framed" // moved and scaled so that the camera sees what the vertex function makes
)

// pose stands a draw's quad as the case asks. It reports false if that has nothing to show.
func (c *candidate) pose(d scene.Draw, hidden bool) (posed scene.Draw, flags []string, ok bool) {
	flags = slices.Clone(c.flags)
	if d.Shader.PassCount > 1 && d.Step == "" {
		flags = append(flags, "--pass", d.Pass.Label())
	}
	cull, program := d.Pass.State.Cull, d.Pass.Program
	if hidden && (c.posture == exposed || c.madeUp) || c.posture == framed {
		d.Pass = expose(d.Pass)
	}
	if c.posture == asGiven || c.posture == exposed {
		return d, flags, c.posture == asGiven || hidden
	} else if d.Pass.Mesh != ir.Quad || d.Values[ir.ObjectToWorld] != nil {
		return d, nil, false
	}
	var matrices map[string][]float64
	switch c.posture {
	case curved:
		d.Scene = d.Shaped(scene.Curved)
		return d, flags, c.madeUp || slices.ContainsFunc(program.Vertex.Inputs, isSameOnAQuad)
	case tilted:
		d.Scene = d.Tilt()
		matrices = d.Stretched(1, 1, 1)
	case turned:
		if cull == ir.CullFront || cull == ir.CullNone && program.Fragment.Input(ir.FrontFacing) != nil {
			matrices = d.Stretched(-1, 1, -1)
		}
	case deep:
		matrices = d.Stretched(1, 1, 8)
	case framed:
		if d.Scene = d.Tilt().Shaped(scene.Curved); program.Vertex.Input(ir.VertexID) != nil && program.Vertex.Input(ir.MeshPosition) == nil {
			d.Shape = scene.Numbered
		}
		matrices = d.Framed(reference.Positions(d))
	}
	d.Scene = new(*d.Scene)
	d.Values = merged(d.Values, matrices)
	return d, append(flags, setFlags(matrices)...), matrices != nil
}

// isSameOnAQuad reports whether an attribute is one value at all of the quad's corners, or a copy of another.
func isSameOnAQuad(attribute *ir.Var) bool {
	return !slices.Contains([]string{ir.MeshPosition, ir.MeshUV, ir.VertexID}, attribute.Semantic) && !attribute.IsSystem()
}

// expose returns the pass without the tests that hide it until another has drawn, or the camera has moved.
// One that only writes depth or stencil shows its colour.
func expose(pass *ir.Pass) *ir.Pass {
	c := *pass
	c.State.Cull, c.State.DepthTest, c.State.Stencil = ir.CullNone, ir.Always, nil
	if isColorless(pass) {
		c.State.Blend, c.State.ColorMask = ir.NoBlend, ir.DefaultState().ColorMask
	}
	return &c
}

func isColorless(pass *ir.Pass) bool {
	keep := ir.Equation{Op: ir.BlendAdd, Src: ir.FactorZero, Dst: ir.FactorOne}
	return pass.State.ColorMask == "" || pass.State.Blend.Color == keep && pass.State.Blend.Alpha == keep
}

// showsExposed reports whether the render state keeps any of the mesh from being drawn.
func showsExposed(ctx context.Context, t *trial.Trial) bool {
	if t.Pass.State.Stencil != nil || t.Pass.State.Cull == ir.CullFront {
		return true
	}
	picture, err := reference.Render(ctx, scene.Draw{Scene: t.Scene, Pass: expose(t.Pass)})
	return err == nil && verdict.Differing(t.Picture, picture, verdict.Tolerance) > 0
}
