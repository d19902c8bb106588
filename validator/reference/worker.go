package reference

import (
	"context"
	"image"
	"math"

	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// worker draws batches on one goroutine.
type worker struct {
	*interp.Machine
	*pipeline
	activeLanes *lanes.Vector
	allActive   bool
	loads       [bufferCount]*lanes.Vector
	spans       [lanes.Height]span // of the batch at hand, from its left edge
	afterBatch  func(left, bottom int)
}

func (r *renderer) newWorker() *worker {
	if w, ok := r.workers.Get().(*worker); ok {
		return w
	}
	w := &worker{Machine: r.program.NewMachine(), pipeline: r.pipeline}
	for x, y, i := w.Machine.Input(r.laneX), w.Machine.Input(r.laneY), 0; i < lanes.Count; i++ {
		if x != nil {
			x[i] = math.Float32bits(float32(i%lanes.Width) + 0.5)
		}
		if y != nil {
			y[i] = math.Float32bits(float32(i/lanes.Width) + 0.5)
		}
	}
	w.activeLanes = w.Machine.Input(r.active)
	for b := range bufferCount {
		if r.loaded[b] != interp.Zero {
			w.loads[b] = w.Machine.Input(r.loaded[b])
		}
	}
	return w
}

// Run is the Machine's: the Builder's is done with.
func (w *worker) Run() error {
	if problem := w.Machine.Run(); problem != nil {
		return problem
	}
	return nil
}

func (w *worker) bind(tri *triangle) {
	for i, setting := range w.settings {
		w.Set(setting, tri.settings[i])
	}
}

// place moves to the batch with that bottom left pixel, and reports whether the triangle covers any of it inside clip.
func (w *worker) place(tri *triangle, left, bottom int, clip image.Rectangle) bool {
	covered, whole := false, true
	for i := range w.spans {
		s := tri.span(bottom + i)
		s = span{max(max(s.from, clip.Min.X)-left, 0), min(min(s.to, clip.Max.X)-left, lanes.Width)}
		if s.from >= s.to || bottom+i < clip.Min.Y || bottom+i >= clip.Max.Y {
			s = span{}
		}
		w.spans[i], covered, whole = s, covered || s != span{}, whole && s == span{0, lanes.Width}
	}
	if !covered {
		return false
	}
	w.Set(w.originX, math.Float32bits(float32(left)))
	w.Set(w.originY, math.Float32bits(float32(bottom)))
	if w.activeLanes != nil && !(whole && w.allActive) {
		clear(w.activeLanes[:])
		for i, s := range w.spans {
			for x := s.from &^ 1; x < (s.to+1)&^1; x++ { // whole quads, for the sake of derivatives
				w.activeLanes[i*lanes.Width+x], w.activeLanes[(i^1)*lanes.Width+x] = math.MaxUint32, math.MaxUint32
			}
		}
		w.allActive = whole
	}
	return true
}

func (w *worker) drawRow(ctx context.Context, t *target, triangles []*triangle, g grid, row int, seed uint64) error {
	bottom, screen := g.lowest+row*lanes.Height, image.Rect(0, 0, t.width, t.height)
	for _, tri := range triangles {
		w.bind(tri)
		for column := range g.columns {
			batch, left := row*g.columns+column, column*lanes.Width
			if g.wanted != nil && !g.wanted[batch] || !w.place(tri, left, bottom, screen) {
				continue
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			default:
			}
			w.load(t, left, bottom)
			w.Seed(seed, uint64(batch))
			if err := w.Run(); err != nil {
				return err
			}
			if w.store(t, left, bottom); w.afterBatch != nil {
				w.afterBatch(left, bottom)
			}
		}
	}
	return nil
}

func (w *worker) load(t *target, left, bottom int) {
	for b, into := range w.loads {
		for i := 0; into != nil && i < lanes.Height; i++ {
			if s := w.spans[i]; s.to > 0 {
				copy(into[i*lanes.Width+s.from:], t.row(buffer(b), bottom+i)[left+s.from:left+s.to])
			}
		}
	}
}

func (w *worker) store(t *target, left, bottom int) {
	for b, value := range w.stored {
		if value == w.loaded[b] {
			continue
		}
		from := w.Output(value)
		for i, s := range w.spans {
			if s.to > 0 {
				copy(t.row(buffer(b), bottom+i)[left+s.from:left+s.to], from.Row(i)[s.from:])
			}
		}
	}
}
