package reference

import (
	"image"
	"math"
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
	"github.com/shaderport/shaderport/validator/scene"
)

// target is the colour, depth and stencil buffers. Each is filled only once a pass needs it.
type target struct {
	start          scene.Draw
	width, height  int
	color          []uint32 // top row first
	depth, stencil []uint32 // bottom row first; depth is floats, and only one row while all are the same
	painted        bool
	ownsDepth      bool
}

func newTarget(d scene.Draw) *target {
	return &target{start: d, width: d.Width, height: d.Height, color: make([]uint32, d.Width*d.Height)}
}

func (t *target) reset() { t.painted, t.ownsDepth, t.depth, t.stencil = false, false, nil, nil }

func (t *target) image() *image.NRGBA {
	return &image.NRGBA{Pix: scene.Bytes(t.color), Stride: 4 * t.width, Rect: image.Rect(0, 0, t.width, t.height)}
}

// row returns a row of one of the buffers, counted from the bottom.
func (t *target) row(b buffer, y int) []uint32 {
	switch b {
	case depthBuffer:
		return t.depth[min(y*t.width, len(t.depth)-t.width):][:t.width]
	case stencilBuffer:
		return t.stencil[y*t.width:][:t.width]
	}
	return t.color[(t.height-1-y)*t.width:][:t.width]
}

// prepare fills the depth and stencil that a draw reads. It reports whether the draw reads the backdrop, or leaves it showing.
func (t *target) prepare(p *pipeline, triangles []*triangle) (needsBackdrop bool) {
	needsBackdrop, t.painted = !t.painted && (p.readsColor || !t.coveredBy(triangles)), true
	if t.stencil == nil && p.state.Stencil != nil {
		t.stencil = make([]uint32, len(t.color))
	}
	writesDepth := p.stored[depthBuffer] != p.loaded[depthBuffer]
	if t.depth == nil && (p.state.DepthTest != ir.Always || writesDepth) {
		if start := t.start.StartingDepth(); start != nil {
			t.depth = start.Texels
		} else {
			t.depth = slices.Repeat([]uint32{math.Float32bits(t.start.FarDepth())}, t.width)
		}
	}
	if writesDepth && !t.ownsDepth {
		t.depth, t.ownsDepth = slices.Repeat(t.depth, len(t.color)/len(t.depth)), true
	}
	return needsBackdrop
}

// paintBackdrop fills one row of batches, just before it is drawn over, so that it is then in the cache.
func (t *target) paintBackdrop(bottom int) {
	backdrop := t.start.Backdrop().Texels
	for y := bottom; y < min(bottom+lanes.Height, t.height); y++ {
		copy(t.row(colorBuffer, y), backdrop[y*t.width:])
	}
}

func (t *target) paintQuads(quads []image.Point) {
	backdrop := t.start.Backdrop().Texels
	for _, quad := range quads {
		for y := max(quad.Y, 0); y < min(quad.Y+2, t.height); y++ {
			copy(t.row(colorBuffer, y)[quad.X:min(quad.X+2, t.width)], backdrop[y*t.width+quad.X:])
		}
	}
}

// coveredBy reports whether the triangles leave no pixel out.
func (t *target) coveredBy(triangles []*triangle) bool {
	for y := range t.height {
		reach := 0
		for before := -1; before < reach; {
			before = reach
			for _, tri := range triangles {
				if s := tri.span(y); s.from <= reach {
					reach = max(reach, s.to)
				}
			}
		}
		if reach < t.width {
			return false
		}
	}
	return true
}
