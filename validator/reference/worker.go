package reference

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// worker draws batches on one goroutine.
type worker struct {
	*interp.Machine
	*pipeline
	activeLanes *lanes.Vector
	whole       bool // the triangle covers all of the batch at hand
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

// place moves to the batch with that left edge, and reports whether the band covers any of it.
func (w *worker) place(b *band, left int) bool {
	whole := b.inner.from <= left && left+lanes.Width <= b.inner.to
	covered := whole
	for i := 0; !(whole && w.whole) && i < len(w.spans); i++ {
		s := span{max(b.spans[i].from-left, 0), min(b.spans[i].to-left, lanes.Width)}
		if s.from >= s.to {
			s = span{}
		}
		w.spans[i], covered = s, covered || s != span{}
	}
	if w.activeLanes != nil && !(whole && w.whole) {
		clear(w.activeLanes[:])
		for i, s := range w.spans {
			from, to := s.from&^1, (s.to+1)&^1 // whole quads, for the sake of derivatives
			copy(w.activeLanes[i*lanes.Width+from:], activeRow[from:to])
			copy(w.activeLanes[(i^1)*lanes.Width+from:], activeRow[from:to])
		}
	}
	w.whole = whole
	w.Set(w.originX, math.Float32bits(float32(left)))
	w.Set(w.originY, math.Float32bits(float32(b.bottom)))
	return covered
}

var activeRow = slices.Repeat([]uint32{math.MaxUint32}, lanes.Width)

func (w *worker) drawRow(ctx context.Context, t *target, triangles []*triangle, bottom int) error {
	for _, tri := range triangles {
		band := tri.band(bottom, image.Rect(0, 0, t.width, t.height))
		if band.outer.to == 0 {
			continue
		}
		w.bind(tri)
		for left := band.outer.from &^ (lanes.Width - 1); left < band.outer.to; left += lanes.Width {
			if !w.place(&band, left) {
				continue
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			default:
			}
			w.load(t, left, bottom)
			if err := w.Run(); err != nil {
				return err
			}
			w.store(t, left, bottom)
			if w.afterBatch != nil {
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
