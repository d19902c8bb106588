package gifs

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"math"
	"slices"
	"testing"
)

const width, height = 128, 64

func encoded(t *testing.T, frames int, fps float64, paint func(n, x, y int) color.NRGBA) *gif.GIF {
	t.Helper()
	data, err := Encode(frames, fps, func(n int) (*image.NRGBA, error) {
		picture := image.NewNRGBA(image.Rect(0, 0, width, height))
		for i := range width * height {
			picture.SetNRGBA(i%width, i/width, paint(n, i%width, i/width))
		}
		return picture, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return animation
}

func TestFewColoursStayExact(t *testing.T) {
	grey := func(n, x, _ int) color.NRGBA { v := uint8(n*width + x); return color.NRGBA{v, v, v, v} }
	for n, frame := range encoded(t, 2, 10, grey).Image {
		for x := range width {
			if v := grey(n, x, 0).R; frame.At(x, x%height) != (color.RGBA{v, v, v, 255}) {
				t.Fatalf("frame %d has %v for %d", n, frame.At(x, x%height), v)
			}
		}
	}
}

func TestGradientsKeepTheirMeanAndDoNotFlicker(t *testing.T) {
	paint := func(n, x, y int) color.NRGBA {
		if n == 1 && y < 4 { // a flash, in a colour that no other frame has
			return color.NRGBA{0, 255, 255, 255}
		}
		return color.NRGBA{uint8(2 * x), uint8(3 * y), 40, 255}
	}
	frames := encoded(t, 3, 10, paint).Image
	if frames[1].At(5, 1) != (color.RGBA{0, 255, 255, 255}) {
		t.Errorf("the flash is %v", frames[1].At(5, 1))
	}
	if !slices.Equal(frames[0].Pix[4*width:], frames[1].Pix[4*width:]) {
		t.Error("pixels that stand still differ between frames")
	}
	var total float64
	for block := range width * height / 16 {
		off := 0
		for i := range 16 {
			x, y := block%(width/4)*4+i%4, block/(width/4)*4+i/4
			off += int(frames[0].At(x, y).(color.RGBA).R) - int(paint(0, x, y).R)
		}
		total += math.Abs(float64(off)) / 16
	}
	if mean := total / (width * height / 16); mean > 1.5 {
		t.Errorf("the mean red of a 4x4 block is off by %.2f", mean)
	}
}

func TestDelaysAddUp(t *testing.T) {
	animation := encoded(t, 6, 30, func(_, _, _ int) color.NRGBA { return color.NRGBA{} })
	if want := []int{3, 4, 3, 3, 4, 3}; !slices.Equal(animation.Delay, want) || animation.LoopCount != 0 {
		t.Errorf("the delays are %v, not %v, and the loop count is %d", animation.Delay, want, animation.LoopCount)
	}
}
