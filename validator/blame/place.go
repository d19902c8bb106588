package blame

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
	"github.com/shaderport/shaderport/ir/pass"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
)

// place is where the reference's rasteriser puts a pixel on the mesh.
type place struct {
	pixel             image.Point
	weights, position field
	front             float64
}

// field is four numbers at a pixel, and their changes to the right and upwards.
type field [3][4]float64

func (f *field) at(c int, x, y float64) float64 { return f[0][c] + f[1][c]*x + f[2][c]*y }

// locate returns nil if the mesh does not cover the pixel.
func locate(d scene.Draw, pixel image.Point) (*place, error) {
	p := pass.Start(d.Pass.Program)
	id := ir.Cast(vertexID(&p.Vertex), ir.Float)
	weights := passDown(p, "weights", "WEIGHTS", p.Apply(ownComponent, ir.Number(ir.FloatType, 1), id))
	position := &ir.Var{Name: "position", Type: ir.Float4, Class: ir.Input, Semantic: ir.Position}
	front := &ir.Var{Name: "front", Type: ir.BoolType, Class: ir.Input, Semantic: ir.FrontFacing}
	target := p.Fragment.Output(ir.Target)
	p.Fragment = ir.Stage{Inputs: []*ir.Var{weights.Var(), position, front}, Outputs: []*ir.Var{target}}
	d.Pass = new(*d.Pass)
	d.Pass.Program = p.Program

	found := &place{pixel: pixel}
	var facing [4]float64
	questions := map[*[4]float64]*ir.Expr{&facing: asFloat4(ir.Read(front))}
	for f, e := range map[*field]*ir.Expr{&found.weights: weights, &found.position: ir.Read(position)} {
		questions[&f[0]], questions[&f[1]], questions[&f[2]] = e, ir.New(ir.Ddx, e.Type, e), ir.New(ir.Ddy, e.Type, e)
	}
	for answer, e := range questions {
		p.Fragment.Main = &ir.Func{Result: ir.Void, Effects: true, Body: ir.Block{&ir.Assign{Target: ir.Read(target), Value: e}}}
		f, err := reference.Trace(d, pixel)
		if err != nil || !f.Covered {
			return nil, err
		}
		for c, x := range f.Color {
			answer[c] = float64(x)
		}
	}
	found.front = facing[0]
	return found, nil
}

// quad is the pixel with the three that it takes derivatives from. It repeats over all the lanes.
type quad struct {
	*place
	own    image.Point   // within the quad, from the bottom left
	errors [4][3]float64 // of each pixel: in where its varyings are evaluated, and their relative error
}

func (p *place) quad(s *scene.Scene) *quad {
	return &quad{place: p, own: image.Pt(p.pixel.X&1, (s.Height-1-p.pixel.Y)&1)}
}

func (q *quad) lane() int { return q.own.Y*lanes.Width + q.own.X }

// disturb adds the errors of a GPU's interpolator. Targets also differ in which rows they pair.
func (q *quad) disturb(random *rand.Rand, doubt float64) {
	q.own.Y = random.IntN(2)
	for i := range q.errors {
		for j, size := range [...]float64{doubt, doubt, 2e-7} {
			q.errors[i][j] = size * (2*random.Float64() - 1)
		}
	}
}

// offset returns where a lane lies from the pixel, and its errors.
func (q *quad) offset(lane int) (x, y float64, errors [3]float64) {
	column, row := lane&1, lane/lanes.Width&1
	return float64(column - q.own.X), float64(row - q.own.Y), q.errors[2*row+column]
}

func (q *quad) varying(corners [maxVertices]float64, lane int) float64 {
	x, y, errors := q.offset(lane)
	value := corners[0]
	for i := 1; i < maxVertices; i++ {
		if weight := q.weights.at(i, x+errors[0], y+errors[1]); weight != 0 {
			value += weight * (corners[i] - corners[0])
		}
	}
	return value * (1 + errors[2])
}

func (q *quad) system(semantic string, lane, c int) float64 {
	x, y, errors := q.offset(lane)
	switch {
	case semantic == ir.FrontFacing:
		return q.front
	case c < 2:
		return q.position.at(c, x, y)
	}
	return q.position.at(c, x+errors[0], y+errors[1]) * (1 + errors[2])
}

// doubt is how far, in pixels, from a pixel's centre a GPU may evaluate its varyings.
// It is larger if vertices lie between pixels, since GPUs snap them to different grids.
func doubt(s *scene.Scene, vertices int, corners func(semantic string, c int) [maxVertices]float64) float64 {
	const subpixel = 1.0 / 256
	rounding, w := 1e-3+1e-6*float64(max(s.Width, s.Height)), corners(ir.Position, 3)
	for axis, size := range []int{s.Width, s.Height} {
		for i := range vertices {
			if at := (corners(ir.Position, axis)[i]/w[i] + 1) / 2 * float64(size); math.Abs(at-math.Round(at)) > subpixel/2 {
				return rounding + 2*subpixel
			}
		}
	}
	return rounding
}
