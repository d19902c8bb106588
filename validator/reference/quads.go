package reference

import (
	"context"
	"image"
	"math"

	"github.com/shaderport/shaderport/ir/interp/lanes"
)

const quadsPerBatch = lanes.Count / 4

// quadsOf returns the bottom left corners of the 2x2 quads that hold some pixels, which count from the top left,
// or all for nil. Neighbours come together, since they mostly run the same code. The lowest row is 0 or -1.
func (t *target) quadsOf(pixels []image.Point, lowest int) (quads []image.Point) {
	const tile = 8
	columns, rows := (t.width+1)/2, (t.height-lowest+1)/2
	held := make([]bool, columns*rows)
	for _, p := range pixels {
		held[(t.height-1-p.Y-lowest)/2*columns+p.X/2] = true
	}
	for bottom := 0; bottom < rows; bottom += tile {
		for x := range columns {
			for y := bottom; y < min(bottom+tile, rows); y++ {
				if pixels == nil || held[y*columns+x] {
					quads = append(quads, image.Pt(2*x, 2*y+lowest))
				}
			}
		}
	}
	return quads
}

var corners = [4]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}}

func (t *triangle) covers(p image.Point) bool {
	s := t.span(p.Y)
	return s.from <= p.X && p.X < s.to
}

func (t *triangle) touches(quad image.Point) bool {
	below, above := t.span(quad.Y), t.span(quad.Y+1)
	return below.from < quad.X+2 && quad.X < below.to || above.from < quad.X+2 && quad.X < above.to
}

// drawQuads draws only some quads. It packs them into batches wherever they lie, so scattered ones cost no more than a block.
func (r *renderer) drawQuads(ctx context.Context, t *target, triangles []*triangle, quads []image.Point, seed uint64, prepare func(*worker)) error {
	t.prepare(r.pipeline, triangles)
	t.paintQuads(quads)
	touched := make([]image.Point, 0, len(quads))
	for n, tri := range triangles {
		touched = touched[:0]
		for _, quad := range quads {
			if tri.touches(quad) {
				touched = append(touched, quad)
			}
		}
		err := r.onAllCores(ctx, (len(touched)+quadsPerBatch-1)/quadsPerBatch, prepare, func(_ context.Context, w *worker, batch int) error {
			w.Seed(seed, uint64(n<<32|batch))
			return w.drawQuads(t, tri, touched[batch*quadsPerBatch:min((batch+1)*quadsPerBatch, len(touched))])
		})
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// laneOf returns the lane of a corner of a batch's nth quad.
func laneOf(n int, corner image.Point) int {
	const across = lanes.Width / 2
	return (n/across*2+corner.Y)*lanes.Width + n%across*2 + corner.X
}

// drawQuads fills in every lane's place, so the worker can no longer draw rows.
func (w *worker) drawQuads(t *target, tri *triangle, quads []image.Point) error {
	var unread lanes.Vector
	orUnread := func(v *lanes.Vector) *lanes.Vector {
		if v == nil {
			return &unread
		}
		return v
	}
	x, y, active := orUnread(w.Machine.Input(w.laneX)), orUnread(w.Machine.Input(w.laneY)), orUnread(w.activeLanes)
	type shown struct {
		image.Point
		lane int
	}
	covered := make([]shown, 0, lanes.Count)
	for n := range quadsPerBatch {
		for _, corner := range corners {
			// A lane that is left over repeats a quad, so that it runs no code of its own.
			p, lane := quads[min(n, len(quads)-1)].Add(corner), laneOf(n, corner)
			x[lane], y[lane], active[lane] = math.Float32bits(float32(p.X)+0.5), math.Float32bits(float32(p.Y)+0.5), 0
			if n < len(quads) {
				if active[lane] = math.MaxUint32; tri.covers(p) {
					covered = append(covered, shown{p, lane})
				}
			}
		}
	}
	for b, into := range w.loads {
		for i := 0; into != nil && i < len(covered); i++ {
			into[covered[i].lane] = t.row(buffer(b), covered[i].Y)[covered[i].X]
		}
	}
	w.bind(tri)
	if err := w.Run(); err != nil {
		return err
	}
	for b, value := range w.stored {
		if value != w.loaded[b] {
			from := w.Output(value)
			for _, p := range covered {
				t.row(buffer(b), p.Y)[p.X] = from.At(p.lane)
			}
		}
	}
	return nil
}
