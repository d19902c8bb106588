// Package reference draws a scene on the CPU. Its picture is the one that every GPU's is judged against.
//
// It is the interpreter with a rasteriser around it. Interpolation, the shader, the tests, blending and packing
// are all one lane program, so no Go code runs for each pixel.
package reference

import (
	"context"
	"image"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/ir/interp/lanes"
	"github.com/shaderport/shaderport/validator/scene"
)

// Render draws passes of one scene, one after another, over its backdrop.
func Render(ctx context.Context, draws ...scene.Draw) (*image.NRGBA, error) {
	t := newTarget(draws[0])
	for _, d := range draws {
		r, err := newRenderer(d, false, len(draws) > 1)
		if err != nil {
			return nil, err
		}
		if err := r.draw(ctx, t, 0, nil); err != nil {
			return nil, err
		}
	}
	return t.image(), nil
}

// Noisy draws a pass again and again, each time with other errors of the size that a GPU may make.
type Noisy struct {
	draw     scene.Draw
	renderer *renderer
	target   *target
}

// NewNoisy compiles nothing until it is first used. A Noisy is for one goroutine.
func NewNoisy(d scene.Draw) *Noisy { return &Noisy{draw: d} }

// Run draws at least the given pixels, which count from the top left. The picture lasts until the next call.
func (n *Noisy) Run(ctx context.Context, seed int, pixels []image.Point) (*image.NRGBA, error) {
	if n.renderer == nil {
		var err error
		if n.renderer, err = newRenderer(n.draw, true, false); err != nil {
			return nil, err
		}
		n.target = newTarget(n.draw)
	}
	n.target.reset()
	err := n.renderer.draw(ctx, n.target, uint64(seed), pixels)
	return n.target.image(), err
}

// Fragment is what the fragment function gave at one pixel.
type Fragment struct {
	Color     [4]float32
	Covered   bool // the mesh lies over the pixel
	Discarded bool
}

// Trace runs a pass for one pixel, which counts from the top left.
func Trace(d scene.Draw, pixel image.Point) (Fragment, error) {
	r, err := compile(d, false, (*pipeline).fragmentOnly)
	if err != nil {
		return Fragment{}, err
	}
	var f Fragment
	x, y := pixel.X, d.Height-1-pixel.Y
	w := r.newWorker()
	for _, tri := range r.triangles {
		if s := tri.span(y); x < s.from || x >= s.to {
			continue
		}
		w.bind(tri)
		w.place(tri, x&^(lanes.Width-1), y&^(lanes.Height-1), image.Rect(x, y, x+1, y+1))
		if problem := w.Run(); problem != nil {
			return f, problem
		}
		read := func(v interp.Value) uint32 { return w.Output(v).At(y%lanes.Height*lanes.Width + x%lanes.Width) }
		f.Covered, f.Discarded = true, read(r.discarded) != 0
		for i, v := range r.color {
			f.Color[i] = math.Float32frombits(read(v))
		}
	}
	return f, nil
}

// renderer is one compiled draw.
type renderer struct {
	*pipeline
	vertices  *vertexStage
	triangles []*triangle
	program   *interp.Program
	workers   sync.Pool
}

func newRenderer(d scene.Draw, noisy, keepDepth bool) (*renderer, error) {
	return compile(d, noisy, func(p *pipeline) []interp.Value { return p.merge(keepDepth) })
}

func compile(d scene.Draw, noisy bool, finish func(*pipeline) []interp.Value) (*renderer, error) {
	r := new(renderer)
	options := interp.Options{
		Support: d.Pass.Program.Support, Files: d.Shader.Files, Texture: d.Texture, Noise: noisy,
		Uniform: func(v *ir.Var) []uint32 { return v.Type.Leaf().EncodeAll(v.Numbers(d.Value(v.Source))) },
	}
	if problem := diag.Catch(func() {
		r.vertices = newVertexStage(d, options)
		r.triangles = r.vertices.run(0)
		r.pipeline = newPipeline(d, options, r.triangles)
		r.program = r.Finish(finish(r.pipeline)...)
	}); problem != nil {
		return nil, problem
	}
	return r, nil
}

// draw rasterises on all cores. With pixels, it draws only the batches that hold them.
func (r *renderer) draw(ctx context.Context, t *target, seed uint64, pixels []image.Point) error {
	triangles := r.triangles
	g := grid{columns: (t.width + lanes.Width - 1) / lanes.Width}
	if r.Noise {
		if problem := diag.Catch(func() { triangles = r.vertices.run(seed) }); problem != nil {
			return problem
		}
		// With an odd height, targets that count rows from the top pair them differently for derivatives.
		g.lowest = -(int(seed) & t.height & 1)
	}
	rows := (t.height - g.lowest + lanes.Height - 1) / lanes.Height
	if pixels != nil {
		g.wanted = make([]bool, rows*g.columns)
		for _, p := range pixels {
			g.wanted[(t.height-1-p.Y-g.lowest)/lanes.Height*g.columns+p.X/lanes.Width] = true
		}
	}
	t.prepare(r.pipeline, triangles)

	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), rows) {
		group.Go(func() error {
			w := r.newWorker()
			defer r.workers.Put(w)
			for row := int(next.Add(1) - 1); row < rows; row = int(next.Add(1) - 1) {
				if err := w.drawRow(ctx, t, triangles, g, row, seed); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// grid cuts the target into batches.
type grid struct {
	columns int
	lowest  int // the first row of the lowest batches: 0 or -1
	wanted  []bool
}
