package kage

import (
	"math"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// geometry is what merging the stages needs to know about them.
type geometry struct {
	affine    bool          // so the vertex function gives the right varyings when run at the pixel itself
	projected bool          // some varying depends on where the quad is on the screen
	readsZW   bool          // the fragment function needs the depth or the w of its position
	corners   [3][2]float64 // the screen uv of a full-screen triangle's vertices
}

func (t *translation) analyse() (g geometry) {
	program, mesh := t.pass.Program, t.pass.Mesh
	vertex, b := &program.Vertex, interp.SweepMesh(t.pass)
	position := b.Read(vertex.Output(ir.Position))
	t.requireUnmoved(b, position)
	g.corners = t.requireInPlace()

	g.readsZW = readsDepthOrW(program)
	var varyings []interp.Value
	g.affine = vertex.Input(ir.VertexID) == nil
	for _, v := range vertex.Outputs {
		if !v.IsSystem() {
			varyings, g.affine = append(varyings, b.Read(v)...), g.affine && !v.Flat
		} else if g.readsZW {
			varyings = append(varyings, position[2:]...)
		}
	}
	g.affine = g.affine && b.Affine(varyings)
	vars, _ := b.Reads(varyings)
	for v := range vars {
		g.projected = g.projected || ir.IsProjection(v) && mesh == ir.Quad
	}
	return g
}

func readsDepthOrW(program *ir.Program) bool {
	fragment := &program.Fragment
	position := fragment.Input(ir.Position)
	if position == nil {
		return false
	}
	b := interp.NewBuilder(interp.Options{Support: program.Support, Files: program.Files})
	for _, v := range fragment.Inputs {
		values := make([]interp.Value, v.Type.Cols)
		for i := range values {
			values[i] = b.Input()
		}
		b.Bind(v, values)
	}
	b.Run(fragment, interp.True)
	return b.DependsOn(append(b.Read(fragment.Output(ir.Target)), b.Discarded()), b.Read(position)[2:])
}

// probeValue gives each uniform that may take part in placing a vertex a value with no lucky symmetry.
func probeValue(name string) []float64 {
	switch name {
	case ir.ObjectToWorld:
		return []float64{2, 0, 0, 0.25, 0, 4, 0, 0.5, 0, 0, 1, 0, 0, 0, 0, 1}
	case ir.WorldToObject:
		return []float64{0.5, 0, 0, -0.125, 0, 0.25, 0, -0.125, 0, 0, 1, 0, 0, 0, 0, 1}
	case "unity_MatrixV", "unity_MatrixInvV":
		return []float64{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
	case ir.Projection, ir.ViewProjection:
		return []float64{3, 0, 0.5, 0.125, 0, 5, 0.25, 0.375, 0, 0, 1, 0, 0, 0, 0, 1}
	case "_ProjectionParams":
		return []float64{1, 1, 2, 0.5}
	case "_Flip", "unity_SpriteProps", "_ScaleBiasRt", "_BlitScaleBiasRt":
		return ir.NeutralValue(name)
	}
	return nil
}

func (t *translation) moved(reason string) *diag.Diagnostic {
	var pos diag.Pos
	if funcs := ir.Reach(t.pass.Program.Vertex.Main).Funcs; len(funcs) > 1 {
		pos = funcs[len(funcs)-2].Pos // the last before Main is the author's
	}
	return t.refuse(pos, "Kage has no vertex stage, and this vertex function %s", reason).
		WithHint("move the vertices in Go, and leave only the usual projection here; for a post effect, pass --geometry fullscreen")
}

func (t *translation) requireUnmoved(b *interp.Builder, position []interp.Value) {
	vars, textures := b.Reads([]interp.Value{position[0], position[1], position[3]})
	var causes []string
	for v := range vars {
		if v.Class == ir.Uniform && probeValue(v.Name) == nil || v.Semantic == ir.MeshColor {
			causes = append(causes, v.Name)
		}
	}
	if len(causes) > 0 {
		panic(t.moved("moves vertices by " + diag.Quote(slices.Min(causes))))
	} else if textures {
		panic(t.moved("moves vertices by a texture or a table"))
	}
}

// requireInPlace runs the vertex function on each vertex, and returns where the first three land on the screen.
func (t *translation) requireInPlace() (corners [3][2]float64) {
	program, mesh := t.pass.Program, t.pass.Mesh
	uvs, _ := mesh.Shape()
	usesMatrices := slices.ContainsFunc(ir.Reach(program.Vertex.Main).Globals, ir.IsProjection)
	for i := range uvs {
		clip := interp.ClipPosition(t.pass, i, probeValue)
		x, y, p := clip[0]/clip[3], clip[1]/clip[3], mesh.At(ir.MeshPosition, i)
		wantX, wantY := 2*uvs[i][0]-1, 2*uvs[i][1]-1
		if usesMatrices || mesh == ir.Quad {
			wantX, wantY = 3*(2*p[0]+0.25)+0.125, 5*(4*p[1]+0.5)+0.375
		}
		if mesh != ir.VertexIDs && !(math.Hypot(x-wantX, y-wantY) < 1e-4) {
			panic(t.moved("does not leave vertices where they are"))
		}
		if i < len(corners) {
			corners[i] = [2]float64{x/2 + 0.5, y/2 + 0.5}
		}
	}
	t.requireVisible(corners)
	return corners
}

// weights returns how much of the second and of the third corner there is at a screen uv, as rows of (u, v, 1).
func weights(c [3][2]float64) (rows [2][3]float64, clockwise bool) {
	ax, ay, bx, by := c[1][0]-c[0][0], c[1][1]-c[0][1], c[2][0]-c[0][0], c[2][1]-c[0][1]
	area := ax*by - ay*bx
	rows = [2][3]float64{{by / area, -bx / area}, {-ay / area, ax / area}}
	for i := range rows {
		rows[i][2] = -rows[i][0]*c[0][0] - rows[i][1]*c[0][1]
	}
	return rows, area < 0
}

func (t *translation) requireVisible(corners [3][2]float64) {
	clockwise := true
	if t.pass.Mesh == ir.VertexIDs {
		var rows [2][3]float64
		rows, clockwise = weights(corners)
		for _, uv := range [][2]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			second, third := rows[0][0]*uv[0]+rows[0][1]*uv[1]+rows[0][2], rows[1][0]*uv[0]+rows[1][1]*uv[1]+rows[1][2]
			if !(min(second, third, 1-second-third) > -1e-6) {
				panic(t.moved("builds a triangle that does not cover the screen"))
			}
		}
	}
	if cull := t.pass.State.Cull; cull == ir.CullFront && clockwise || cull == ir.CullBack && !clockwise {
		panic(t.refuse(0, "this pass culls the only side of a 2D quad").WithHint("use Cull Off, or convert another pass with --pass"))
	}
}
