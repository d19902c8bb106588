package shaderport

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/scene"
)

// posture is how the quad stands.
type posture int

const (
	asGiven posture = iota
	tilted
	turned  // its back is to the camera
	exposed // as given, but with nothing to hide it
)

// pose stands a draw's quad as the case asks. It reports false if that has nothing to show.
func (c *candidate) pose(d scene.Draw, hidden bool) (posed scene.Draw, flags []string, ok bool) {
	flags = slices.Clone(c.flags)
	if d.Shader.PassCount > 1 && d.Step == "" {
		flags = append(flags, "--pass", d.Pass.Label())
	}
	onQuad, cull := d.Pass.Mesh == ir.Quad && d.Values[ir.ObjectToWorld] == nil, d.Pass.State.Cull
	if hidden && (c.posture == exposed || c.madeUp) {
		d.Pass = expose(d.Pass)
	}
	switch {
	case c.posture == exposed:
		return d, flags, hidden
	case c.posture == tilted && !onQuad, c.posture == turned && (!onQuad || cull == ir.CullBack || cull == ir.CullNone && d.Pass.Program.Fragment.Input(ir.FrontFacing) == nil):
		return d, nil, false
	case c.posture == tilted:
		d.Scene = d.Tilt()
	case c.posture == asGiven:
		return d, flags, true
	}
	const inverse = "unity_WorldToObject"
	matrices := map[string][]float64{ir.ObjectToWorld: d.Value(ir.Source{Name: ir.ObjectToWorld}), inverse: d.Value(ir.Source{Name: inverse})}
	if c.posture == turned { // about the quad's own y axis
		for i := range 8 {
			matrices[ir.ObjectToWorld][2*i] *= -1
			matrices[inverse][i/4*8+i%4] *= -1
		}
		d.Scene = new(*d.Scene)
		d.Values = merged(d.Values, matrices)
	}
	return d, append(flags, setFlags(matrices)...), true
}

// expose returns the pass without the tests that hide it until another has drawn, or the camera has moved.
func expose(pass *ir.Pass) *ir.Pass {
	c := *pass
	c.State.Cull, c.State.DepthTest, c.State.Stencil = ir.CullNone, ir.Always, nil
	return &c
}
