package reference

import (
	"image"

	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// grid cuts a target into batches, which are numbered in rows from the bottom left.
type grid struct {
	columns, rows int
	lowest        int // the first row of the lowest batches: 0 or -1
	screen        image.Rectangle
}

// grid takes the seed of a noisy run, or 0.
func (t *target) grid(seed uint64) grid {
	// With an odd height, targets that count rows from the top pair them differently for derivatives.
	lowest := -(int(seed) & t.height & 1)
	return grid{(t.width + lanes.Width - 1) / lanes.Width, (t.height - lowest + lanes.Height - 1) / lanes.Height, lowest, image.Rect(0, 0, t.width, t.height)}
}

func (g grid) bottom(row int) int { return g.lowest + row*lanes.Height }

// bounds returns a batch's pixels, from the bottom left.
func (g grid) bounds(batch int) image.Rectangle {
	return image.Rect(0, 0, lanes.Width, lanes.Height).Add(image.Pt(batch%g.columns*lanes.Width, g.bottom(batch/g.columns))).Intersect(g.screen)
}

// holding returns the batches of some pixels, which count from the top left, or all for nil.
func (g grid) holding(pixels []image.Point) (batches []int) {
	held := make([]bool, g.rows*g.columns)
	for _, p := range pixels {
		held[(g.screen.Max.Y-1-p.Y-g.lowest)/lanes.Height*g.columns+p.X/lanes.Width] = true
	}
	for batch := range held {
		if held[batch] || pixels == nil {
			batches = append(batches, batch)
		}
	}
	return batches
}

// band is what a triangle covers of a row of batches.
type band struct {
	bottom       int
	spans        [lanes.Height]span
	outer, inner span // the columns that any of its rows has, and that all have
}

func (tri *triangle) band(bottom int, clip image.Rectangle) band {
	b := band{bottom: bottom, outer: span{clip.Max.X, 0}, inner: span{0, clip.Max.X}}
	for i := range b.spans {
		s := tri.span(bottom + i)
		if s = (span{max(s.from, clip.Min.X), min(s.to, clip.Max.X)}); s.from < s.to && bottom+i >= clip.Min.Y && bottom+i < clip.Max.Y {
			b.spans[i], b.outer = s, span{min(b.outer.from, s.from), max(b.outer.to, s.to)}
		}
		b.inner = span{max(b.inner.from, b.spans[i].from), min(b.inner.to, b.spans[i].to)}
	}
	return b
}
