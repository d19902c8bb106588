package trial

import (
	"image"

	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/verdict"
)

// Evidence is how much a picture that passes has shown.
type Evidence int

const (
	DrewNothing Evidence = iota
	DrewFlat
	DrewVaried
)

// Evidence looks at the pixels that were judged.
func (t *Trial) Evidence(loose verdict.Set) Evidence {
	near := func(a, b uint32) bool {
		for shift := 0; shift < 32; shift += 8 {
			if off := int(uint8(a>>shift)) - int(uint8(b>>shift)); max(off, -off) > verdict.Tolerance {
				return false
			}
		}
		return true
	}
	backdrop := t.Backdrop().Texels
	var first *reference.Shade
	drew, varied := false, false
	for i := 0; i < len(t.Shades) && !(drew && varied); i++ {
		s, p := &t.Shades[i], image.Pt(i%t.Width, i/t.Width)
		if !s.Covered || s.Undefined || loose[p] {
			continue
		}
		if first == nil {
			first = s
		}
		c := t.Picture.NRGBAAt(p.X, p.Y)
		stored := uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
		// A pass that copies what is behind it has drawn too.
		drew = drew || !s.Discarded && t.Pass.State.ColorMask != "" && (!near(stored, backdrop[(t.Height-1-p.Y)*t.Width+p.X]) || near(stored, s.Color))
		varied = varied || s.Discarded != first.Discarded || !s.Discarded && !near(s.Color, first.Color)
	}
	switch {
	case !drew:
		return DrewNothing
	case !varied:
		return DrewFlat
	}
	return DrewVaried
}
