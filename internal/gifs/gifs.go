// Package gifs encodes animations as GIFs, with one palette for all frames so that what stands still does not flicker.
package gifs

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"math"
)

// A GIF counts time in hundredths of a second, up to 65535. Browsers slow a frame of less than 2 down to 10.
const (
	minFPS = 0.002
	maxFPS = 50

	maxPixels = 1 << 29 // of all frames, which the encoder holds at a byte each
)

// Encode returns a looping GIF. It asks for each frame twice: for its colours, and for its pixels.
// Alpha is ignored, as it is on a screen.
func Encode(frames int, fps float64, frame func(n int) (*image.NRGBA, error)) ([]byte, error) {
	if fps < minFPS || fps > maxFPS {
		return nil, fmt.Errorf("a GIF plays at %v to %d frames a second, not %v", minFPS, maxFPS, fps)
	}
	colors := new(histogram)
	for n := range frames {
		picture, err := frame(n)
		if err != nil {
			return nil, err
		}
		if size := picture.Rect.Size(); frames > maxPixels/(size.X*size.Y) {
			return nil, fmt.Errorf("a GIF of %dx%d may have at most %d frames", size.X, size.Y, maxPixels/(size.X*size.Y))
		}
		colors.add(picture)
	}
	ditherer := newDitherer(colors.palette())
	var palette color.Palette
	for _, c := range ditherer.palette {
		palette = append(palette, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
	}
	animation := gif.GIF{Config: image.Config{ColorModel: palette}}
	// Rounding each frame's start, and not its length, keeps the whole in time.
	start := func(n int) int { return int(math.Round(float64(n) * 100 / fps)) }
	for n := range frames {
		picture, err := frame(n)
		if err != nil {
			return nil, err
		}
		paletted := image.NewPaletted(picture.Rect, palette)
		ditherer.draw(paletted, picture)
		animation.Image, animation.Delay = append(animation.Image, paletted), append(animation.Delay, start(n+1)-start(n))
		animation.Config.Width, animation.Config.Height = picture.Rect.Dx(), picture.Rect.Dy()
	}
	var encoded bytes.Buffer
	err := gif.EncodeAll(&encoded, &animation)
	return encoded.Bytes(), err
}
