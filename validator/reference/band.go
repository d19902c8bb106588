package reference

import (
	"image"

	"github.com/shaderport/shaderport/ir/interp/lanes"
)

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
