// Package reference draws a scene on the CPU. Its picture is the one that every GPU's is judged against.
//
// It is the interpreter with a rasteriser around it. Interpolation, the shader, the tests, blending and packing
// are all one lane program, so no Go code runs for each pixel.
package reference

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"runtime"
	"runtime/debug"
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
		if err := r.draw(ctx, t, nil); err != nil {
			return nil, err
		}
	}
	return t.image(), nil
}

// RequireEnd returns the error of a draw that is past a limit, such as an endless loop. It draws only one that has loops.
func RequireEnd(ctx context.Context, d scene.Draw) error {
	r, err := newRenderer(d, interp.Options{}, false)
	if err != nil || !r.program.Loops() {
		return err
	}
	return r.draw(ctx, newTarget(d), nil)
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

// draw rasterises the whole picture. Prepare, if not nil, is given each worker first.
func (r *renderer) draw(ctx context.Context, t *target, prepare func(*worker)) error {
	needsBackdrop := t.prepare(r.pipeline, r.triangles)
	return r.onAllCores(ctx, (t.height+lanes.Height-1)/lanes.Height, prepare, func(ctx context.Context, w *worker, row int) error {
		if needsBackdrop {
			t.paintBackdrop(row * lanes.Height)
		}
		return w.drawRow(ctx, t, r.triangles, row*lanes.Height)
	})
}

// onAllCores shares out some numbered tasks among workers.
func (r *renderer) onAllCores(ctx context.Context, tasks int, prepare func(*worker), do func(context.Context, *worker, int) error) error {
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), tasks) {
		group.Go(func() (err error) {
			defer func() { // no caller could recover it
				if bug := recover(); bug != nil {
					err = fmt.Errorf("shaderport has a bug: %v\n%s", bug, debug.Stack())
				}
			}()
			w := r.newWorker()
			defer r.workers.Put(w)
			if prepare != nil {
				prepare(w)
			}
			for i := int(next.Add(1) - 1); i < tasks; i = int(next.Add(1) - 1) {
				if err := cmp.Or(do(ctx, w, i), ctx.Err()); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
