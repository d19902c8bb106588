package reference

import (
	"context"
	"image"
	"runtime/pprof"
	"slices"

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
	runsAway bool // a run has met a loop that did not end
	// kept spares later targets the runs that the first asked for, since their doubts mostly lie in the same places.
	kept map[batchRun][]uint32
}

type batchRun struct{ seed, batch int }

// maxKept batches take 8 MiB.
const maxKept = 8192

// Label marks the samples that a CPU profile takes of noisy runs.
const Label = "noise"

// NewNoisy compiles nothing until it is first used. A Noisy is for one goroutine.
func NewNoisy(d scene.Draw) *Noisy { return &Noisy{draw: d, kept: map[batchRun][]uint32{}} }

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
	g := n.target.grid(uint64(seed))
	batches := g.holding(pixels)
	missing := slices.DeleteFunc(slices.Clone(batches), func(batch int) bool { return n.kept[batchRun{seed, batch}] != nil })
	err := n.drawBatches(ctx, seed, g, missing)
	if _, endless := err.(*diag.Diagnostic); endless {
		// Noise can keep a search from ending, and such a run says nothing of the picture.
		if !n.runsAway {
			clear(n.kept) // those ran under another limit
		}
		n.runsAway = true
		return Render(ctx, n.draw)
	} else if err != nil {
		return nil, err
	}
	for _, batch := range batches {
		if key := (batchRun{seed, batch}); n.kept[key] != nil {
			n.target.paste(g.bounds(batch), n.kept[key])
		} else if len(n.kept) < maxKept {
			n.kept[key] = n.target.cut(g.bounds(batch))
		}
	}
	return n.target.image(), nil
}

func (n *Noisy) drawBatches(ctx context.Context, seed int, g grid, batches []int) error {
	if len(batches) == 0 {
		return ctx.Err()
	}
	how := run{seed: uint64(seed), wanted: make([]bool, g.rows*g.columns)}
	for _, batch := range batches {
		how.wanted[batch] = true
	}
	if seed > mixedRuns {
		how.mix = interp.Coherent
	} else if seed > plainRuns {
		how.mix = turns[seed%len(turns)]
	}
	if n.runsAway {
		n.renderer.vertices.machine.MaxWork, how.prepare = runawayWork, func(w *worker) { w.MaxWork = runawayWork }
	}
	n.target.reset()
	return n.renderer.draw(ctx, n.target, how)
}
