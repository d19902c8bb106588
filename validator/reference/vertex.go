package reference

import (
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/scene"
)

// vertex is a clip-space position, followed by the scalars of each varying.
type vertex []float64

// vertexStage runs the vertex function with one vertex in each of the first lanes.
type vertexStage struct {
	draw    scene.Draw
	machine *interp.Machine
	outputs []interp.Value
	flat    []bool // for each output; a flat one's bits travel as a whole number
}

func newVertexStage(d scene.Draw, options interp.Options) *vertexStage {
	program, b := d.Pass.Program, interp.NewBuilder(options)
	inputs := map[*ir.Var][]interp.Value{}
	for _, v := range program.Vertex.Inputs {
		for range v.Type.Cols {
			inputs[v] = append(inputs[v], b.Input())
		}
		b.Bind(v, inputs[v])
	}
	b.Run(&program.Vertex, interp.True)
	s := &vertexStage{draw: d, outputs: b.Read(program.Vertex.Output(ir.Position)), flat: make([]bool, 4)}
	for _, v := range program.Fragment.Inputs {
		if !v.IsSystem() {
			s.outputs = append(s.outputs, b.Read(program.Vertex.Output(v.Semantic))...)
			s.flat = append(s.flat, slices.Repeat([]bool{v.Flat}, v.Type.Cols)...)
		}
	}
	s.machine = b.Finish(s.outputs...).NewMachine()
	count, _ := d.Triangles()
	for v, components := range inputs {
		for c, input := range components {
			for lanes, i := s.machine.Input(input), 0; lanes != nil && i < len(lanes); i++ {
				lanes[i] = v.Type.Scalar.Encode(d.Attribute(v.Semantic, i%count)[c])
			}
		}
	}
	return s
}

// Positions returns where a draw's vertices are in clip space, or nil if a loop never ends.
func Positions(d scene.Draw) (positions [][4]float64) {
	_ = diag.Catch(func() { // drawing will report it
		for _, v := range newVertexStage(d, bound(d, interp.Options{})).shade(0) {
			positions = append(positions, [4]float64(v))
		}
	})
	return positions
}

// shade takes seed 0 for no noise. It panics with a *diag.Diagnostic if a loop never ends.
func (s *vertexStage) shade(seed uint64) []vertex {
	if s.machine.Mix = interp.Plain; seed == 0 {
		s.machine.Mix = interp.Silent
	}
	s.machine.Seed(seed, 0)
	if problem := s.machine.Run(); problem != nil {
		panic(problem)
	}
	count, _ := s.draw.Triangles()
	vertices := make([]vertex, count)
	for i := range vertices {
		for n, output := range s.outputs {
			scalar := ir.Float
			if s.flat[n] {
				scalar = ir.Uint
			}
			vertices[i] = append(vertices[i], scalar.Decode(s.machine.Output(output).At(i)))
		}
	}
	return vertices
}

// run returns the triangles that reach the screen.
func (s *vertexStage) run(seed uint64) (triangles []*triangle) {
	vertices := s.shade(seed)
	_, indices := s.draw.Triangles()
	for corners := range slices.Chunk(indices, 3) {
		r := rasteriser{draw: s.draw, flat: s.flat, provoking: vertices[corners[0]], seed: seed}
		polygon := r.clip([]vertex{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]})
		for i := 2; i < len(polygon); i++ {
			if tri := r.setUp([3]vertex{polygon[0], polygon[i-1], polygon[i]}); tri != nil {
				triangles = append(triangles, tri)
			}
		}
	}
	return triangles
}
