package shaderport

import (
	"context"
	"image"

	"github.com/shaderport/shaderport/validator/reference"
)

// Trace runs the first pass, or the last step of a chain, for one pixel, which counts from the top left.
func (s *Shader) Trace(ctx context.Context, pixel image.Point) (reference.Fragment, error) {
	if err := ctx.Err(); err != nil {
		return reference.Fragment{}, err
	}
	draws, err := s.draws(ctx)
	if err != nil {
		return reference.Fragment{}, err
	}
	d := draws[0]
	if d.Step != "" {
		d = draws[len(draws)-1]
	}
	if !pixel.In(image.Rect(0, 0, d.Width, d.Height)) {
		return reference.Fragment{}, usageErrorf("pixel %d,%d is outside the picture, which is %dx%d", pixel.X, pixel.Y, d.Width, d.Height)
	}
	return reference.Trace(d, pixel)
}
