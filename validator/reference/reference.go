// Package reference draws a scene on the CPU. Its picture is the one that every GPU's is judged against.
//
// It is the interpreter with a rasteriser around it. Interpolation, the shader, the tests, blending and packing
// are all one lane program, so no Go code runs for each pixel.
package reference

import (
	"context"
	"image"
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
	return RenderHalf(ctx, nil, draws...)
}

// RenderHalf is Render with half and fixed in 16 bits, wherever in the author's code half says so.
func RenderHalf(ctx context.Context, half func(diag.Pos) bool, draws ...scene.Draw) (*image.NRGBA, error) {
	t := newTarget(draws[0])
	for _, d := range draws {
		r, err := newRenderer(d, interp.Options{Half: half}, len(draws) > 1)
		if err != nil {
			return nil, err
		}
		if err := r.draw(ctx, t, run{}); err != nil {
			return nil, err
		}
	}
	return t.image(), nil
}

// Noisy draws a pass again and again, each time with other errors of the size that a GPU may make.
type Noisy struct {
	// Foreign is for judging another compiler's picture, in which a variable that was never set may hold anything.
	Foreign bool
	// Grain spares the operations on uniforms alone.
	Grain bool

	draw     scene.Draw
	renderer *renderer
	target   *target
	runsAway bool // a run has met a loop that did not end
}

// NewNoisy compiles nothing until it is first used. A Noisy is for one goroutine.
func NewNoisy(d scene.Draw) *Noisy { return &Noisy{draw: d} }

// runawayWork is how soon a run is given up, once another has been.
const runawayWork = 1 << 18

// Runs with a seed above plainRuns take these turns. Those above mixedRuns look for what is rare.
const (
	plainRuns = 16
	mixedRuns = 256
)

var turns = []interp.Mix{interp.Loud, interp.Coherent, interp.Louder, interp.Calm, interp.Narrow, interp.Louder, interp.Tied}

// Run draws at least the given pixels, which count from the top left, or all if they are nil.
// The picture lasts until the next call.
func (n *Noisy) Run(ctx context.Context, seed int, pixels []image.Point) (*image.NRGBA, error) {
	if n.renderer == nil {
		var err error
		if n.renderer, err = newRenderer(n.draw, interp.Options{Noise: true, Foreign: n.Foreign, Grain: n.Grain}, false); err != nil {
			return nil, err
		}
		n.target = newTarget(n.draw)
	}
	n.target.reset()
	how := run{seed: uint64(seed), pixels: pixels}
	if seed > mixedRuns {
		how.mix = interp.Coherent
	} else if seed > plainRuns {
		how.mix = turns[seed%len(turns)]
	}
	if n.runsAway {
		n.renderer.vertices.machine.MaxWork, how.prepare = runawayWork, func(w *worker) { w.MaxWork = runawayWork }
	}
	err := n.renderer.draw(ctx, n.target, how)
	if _, endless := err.(*diag.Diagnostic); endless {
		// Noise can keep a search from ending, and such a run says nothing of the picture.
		n.runsAway = true
		return Render(ctx, n.draw)
	}
	return n.target.image(), err
}

// renderer is one compiled draw.
type renderer struct {
	*pipeline
	vertices  *vertexStage
	triangles []*triangle
	program   *interp.Program
	workers   sync.Pool
}

func newRenderer(d scene.Draw, options interp.Options, keepDepth bool) (*renderer, error) {
	return compile(d, options, nil, func(p *pipeline) []interp.Value { return p.merge(keepDepth || p.folded) })
}

// bound returns the options with a draw's uniforms and textures.
func bound(d scene.Draw, options interp.Options) interp.Options {
	options.Support, options.Files, options.Texture = d.Pass.Program.Support, d.Shader.Files, d.Texture
	options.Uniform = func(v *ir.Var) []uint32 { return v.Type.Leaf().EncodeAll(v.Numbers(d.Value(v.Source))) }
	return options
}

// compile also runs the vertex stage, whose probes report to observe.
func compile(d scene.Draw, options interp.Options, observe observer, finish func(*pipeline) []interp.Value) (*renderer, error) {
	r := new(renderer)
	options = bound(d, options)
	if problem := diag.Catch(func() {
		r.vertices = newVertexStage(d, options)
		r.vertices.machine.Observe = observe
		r.triangles = r.vertices.run(0)
		r.pipeline = newPipeline(d, options, r.triangles)
		r.program = r.Finish(finish(r.pipeline)...)
	}); problem != nil {
		return nil, problem
	}
	return r, nil
}

type observer func(p *interp.Probe, mask, value interp.View) (again bool)

// run is one drawing of a compiled pass.
type run struct {
	seed    uint64
	mix     interp.Mix
	pixels  []image.Point // only the batches that hold these are drawn, unless it is nil
	prepare func(*worker)
}

// draw rasterises on all cores.
func (r *renderer) draw(ctx context.Context, t *target, how run) error {
	triangles, seed, pixels := r.triangles, how.seed, how.pixels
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
			if w.Mix = how.mix; how.prepare != nil {
				how.prepare(w)
			}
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
