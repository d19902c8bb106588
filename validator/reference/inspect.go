package reference

import (
	"cmp"
	"context"
	"image"
	"slices"
	"sync"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/ir/interp/lanes"
	"github.com/shaderport/shaderport/validator/scene"
)

// LoopCap is how many rounds of all its loops llvmpipe gives a group of pixels before it silently leaves them.
const LoopCap = 65535

// Inspection is a pass's picture, and what happened while it was drawn.
type Inspection struct {
	Picture *image.NRGBA
	// Shades is the fragment function's own colour for each pixel that it covers, in rows from the top.
	Shades []Shade

	Reached    map[diag.Pos]bool    // the author's statements
	Magnitudes map[diag.Pos]float64 // the largest argument of each periodic function
	Hazards    []Hazard             // in the order of the source
	Work       int                  // the most operations that a batch spent in loops
	LongLoop   diag.Pos             // one that was running when LoopCap was passed
}

// Shade is what became of one pixel.
type Shade struct {
	Color     uint32 // as RGBA bytes
	Covered   bool
	Discarded bool
	Undefined bool // HLSL promises nothing of it
	Capped    bool // its loops pass LoopCap
}

// Hazard is a place that gave a result on which GPUs differ.
type Hazard struct {
	Kind   interp.ProbeKind
	Pos    diag.Pos
	Op     ir.Op
	Output bool // NaN or infinity that it made was returned
}

// Inspect draws one pass with probes in it. It gives up on a pixel that takes more than maxWork operations.
func Inspect(ctx context.Context, d scene.Draw, maxWork int) (*Inspection, error) {
	all := &Inspection{Shades: make([]Shade, d.Width*d.Height), Reached: map[diag.Pos]bool{}, Magnitudes: map[diag.Pos]float64{}}
	shared := &inspector{Inspection: all, draw: d, hazards: map[Hazard]bool{}}
	vertices := &watcher{inspector: shared}
	r, err := compile(d, interp.Options{Probes: interp.Reached | interp.Rounds | interp.Magnitude | interp.Hazards}, vertices.observe, shared.outputs)
	if err != nil {
		return nil, err
	}
	count, _ := d.Triangles()
	for vertex := range count {
		shared.vertexOrigin = cmp.Or(shared.vertexOrigin, vertices.origins[vertex])
		shared.vertexUndefined = vertices.settle(vertex, false) || shared.vertexUndefined
	}
	t := newTarget(d)
	err = r.draw(ctx, t, func(w *worker) {
		own := &watcher{inspector: shared, worker: w}
		w.MaxWork, w.Observe, w.afterBatch = maxWork, own.observe, own.finishBatch
	})
	all.Picture = t.image()
	slices.SortFunc(all.Hazards, func(a, b Hazard) int { return cmp.Or(int(a.Pos-b.Pos), int(a.Kind)-int(b.Kind), int(a.Op)-int(b.Op)) })
	return all, err
}

// inspector is what the goroutines of one inspection share.
type inspector struct {
	sync.Mutex
	*Inspection
	draw             scene.Draw
	hazards          map[Hazard]bool
	shade, notFinite interp.Value
	vertexOrigin     *interp.Probe
	vertexUndefined  bool
}

func (s *inspector) outputs(p *pipeline) []interp.Value {
	shown := make([]interp.Value, len(p.color))
	for i := range p.color {
		if p.state.Shows(i) {
			p.Use(p.color[i : i+1])
			shown[i] = p.color[i]
		}
	}
	s.shade, s.notFinite = p.Pack(shown), p.AnyNotFinite(shown)
	return append(p.merge(false), s.shade, s.notFinite, p.discarded)
}

func (s *inspector) record(p *interp.Probe, output bool) {
	s.Lock()
	defer s.Unlock()
	if h := (Hazard{p.Kind, p.Pos, p.Op, output}); !s.hazards[h] {
		s.hazards[h], s.Hazards = true, append(s.Hazards, h)
	}
}

// watcher follows one machine through a batch.
type watcher struct {
	*inspector
	worker   *worker
	rounds   int
	origins  [lanes.Count]*interp.Probe // what first made NaN, or else infinity
	causes   [lanes.Count]*interp.Probe // what first left the pixel undefined
	recorded *interp.Probe
}

func (w *watcher) observe(p *interp.Probe, mask, value interp.View) (again bool) {
	switch p.Kind {
	case interp.Reached:
		w.Lock()
		defer w.Unlock()
		w.Reached[p.Pos] = true
		return false
	case interp.Rounds:
		if w.rounds++; w.rounds == LoopCap {
			w.Lock()
			defer w.Unlock()
			w.LongLoop = max(w.LongLoop, p.Pos)
		}
	case interp.Magnitude:
		w.Lock()
		defer w.Unlock()
		w.Magnitudes[p.Pos] = max(w.Magnitudes[p.Pos], ir.Float.Decode(value.At(0)))
	default:
		for lane := range lanes.Count {
			switch origin := w.origins[lane]; {
			case mask.At(lane) == 0:
			case p.Kind&(interp.MakesNaN|interp.MakesInfinity) == 0:
				w.causes[lane] = cmp.Or(w.causes[lane], p)
			case origin == nil || origin.Kind == interp.MakesInfinity && p.Kind == interp.MakesNaN:
				w.origins[lane] = p
			}
		}
	}
	return true
}

// settle records a lane's hazards, and reports whether they leave it undefined.
func (w *watcher) settle(lane int, notFinite bool) bool {
	cause, origin := w.causes[lane], cmp.Or(w.origins[lane], w.vertexOrigin)
	switch {
	case notFinite:
		w.record(cmp.Or(origin, &interp.Probe{Kind: interp.MakesNaN}), true)
		return true
	case cause == nil:
		return false
	case cause.Kind == interp.DecidesOnNaN && origin != nil:
		cause = origin
	}
	if cause != w.recorded {
		w.recorded = cause
		w.record(cause, false)
	}
	return cause.Kind != interp.UsesUnset // every translation starts its variables at zero
}

func (w *watcher) finishBatch(left, bottom int) {
	shade, discarded, notFinite := w.worker.Output(w.shade), w.worker.Output(w.worker.discarded), w.worker.Output(w.notFinite)
	for row, span := range w.worker.spans {
		for x := span.from; x < span.to; x++ {
			lane := row*lanes.Width + x
			s := Shade{Color: shade.At(lane), Covered: true, Discarded: discarded.At(lane) != 0, Capped: w.rounds >= LoopCap, Undefined: w.vertexUndefined}
			if returned := notFinite.At(lane) != 0 && !s.Discarded; returned || w.causes[lane] != nil {
				s.Undefined = w.settle(lane, returned) || s.Undefined
			}
			w.Shades[(w.draw.Height-1-bottom-row)*w.draw.Width+left+x] = s
		}
	}
	w.rounds = 0
	clear(w.origins[:])
	clear(w.causes[:])
	w.Lock()
	defer w.Unlock()
	w.Work = max(w.Work, w.worker.Work)
}

// ShouldVary reports whether the fragment function reads a texture, or coordinates that differ across the mesh.
func ShouldVary(d scene.Draw) (varies bool) {
	if len(ir.Reach(d.Pass.Program.Fragment.Main).Samplers) > 0 {
		return true
	}
	r, err := compile(d, interp.Options{}, nil, func(*pipeline) []interp.Value { return nil })
	if err != nil {
		return true
	}
	options := r.Options
	options.Uniform = nil // so that no value can fold the coordinates away
	return diag.Catch(func() {
		p := newPipeline(d, options, r.triangles)
		varies = p.DependsOn(append(p.color, p.discarded), []interp.Value{p.laneX, p.laneY})
	}) != nil || varies
}

// TestsForTies reports whether the author's code asks if two floats that it computes are equal.
func TestsForTies(pass *ir.Pass) (found bool) {
	computed := func(e *ir.Expr) bool {
		for e.Op == ir.Splat {
			e = e.Args[0]
		}
		return e.Op != ir.Const && e.Type.Scalar.IsFloat() && !(e.Op == ir.Load && e.Var().Class == ir.Uniform)
	}
	pass.Program.Usage().Visit(func(e *ir.Expr) {
		found = found || (e.Op == ir.Equals || e.Op == ir.NotEquals) && computed(e.Args[0]) && computed(e.Args[1]) && pass.Program.Files.Authored(e.Pos)
	})
	return found
}
