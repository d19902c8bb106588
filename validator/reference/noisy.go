package reference

import (
	"context"
	"image"
	"runtime/pprof"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/scene"
)

// Noisy draws a pass again and again, each time with other errors of the size that a GPU may make.
type Noisy struct {
	// Foreign is for judging another compiler's picture, in which a variable that was never set may hold anything.
	Foreign bool
	// Grain spares the operations on uniforms alone.
	Grain bool

	draw     scene.Draw
	renderer *renderer
	target   *target
	maxWork  int
}

// Label marks the samples that a CPU profile takes of noisy runs.
const Label = "noise"

// NewNoisy compiles nothing until it is first used. A Noisy is for one goroutine.
func NewNoisy(d scene.Draw) *Noisy { return &Noisy{draw: d, maxWork: interp.MaxWork} }

// runawayWork is how soon a run is given up, once another has been.
const runawayWork = 1 << 18

// Runs with a seed above plainRuns take these turns. Those above mixedRuns look for what is rare.
const (
	plainRuns = 16
	mixedRuns = 256
)

var turns = []interp.Mix{interp.Loud, interp.Coherent, interp.Louder, interp.Calm, interp.Narrow, interp.Louder, interp.Tied}

// Run draws at least the given pixels, which count from the top left, or all if they are nil.
// The picture depends on the seed and the pixels alone, and lasts until the next call.
func (n *Noisy) Run(ctx context.Context, seed int, pixels []image.Point) (picture *image.NRGBA, err error) {
	pprof.Do(ctx, pprof.Labels(Label, "on"), func(ctx context.Context) { picture, err = n.run(ctx, seed, pixels) })
	return picture, err
}

func (n *Noisy) run(ctx context.Context, seed int, pixels []image.Point) (*image.NRGBA, error) {
	if n.renderer == nil {
		var err error
		if n.renderer, err = newRenderer(n.draw, interp.Options{Noise: true, Foreign: n.Foreign, Grain: n.Grain}, false); err != nil {
			return nil, err
		}
		n.target = newTarget(n.draw)
	}
	err := n.drawPixels(ctx, seed, pixels)
	if _, endless := err.(*diag.Diagnostic); endless {
		// Noise can keep a search from ending, and such a run says nothing of the picture.
		n.maxWork = runawayWork
		return Render(ctx, n.draw)
	}
	return n.target.image(), err
}

func (n *Noisy) drawPixels(ctx context.Context, seed int, pixels []image.Point) error {
	var triangles []*triangle
	n.renderer.vertices.machine.MaxWork = n.maxWork
	if problem := diag.Catch(func() { triangles = n.renderer.vertices.run(uint64(seed)) }); problem != nil {
		return problem
	}
	// With an odd height, targets that count rows from the top pair them differently for derivatives.
	quads := n.target.quadsOf(pixels, -(seed & n.draw.Height & 1))
	n.target.reset()
	return n.renderer.drawQuads(ctx, n.target, triangles, quads, uint64(seed), func(w *worker) { w.Mix, w.MaxWork = mixOf(seed), n.maxWork })
}

func mixOf(seed int) interp.Mix {
	switch {
	case seed > mixedRuns:
		return interp.Coherent
	case seed > plainRuns:
		return turns[seed%len(turns)]
	}
	return interp.Plain
}
