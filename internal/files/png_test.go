package files

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"
)

func TestAnEncodedFrameDecodesToItself(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	for _, size := range []image.Point{{1, 1}, {3, 2}, {700, 800}} { // the last has three bands
		want := image.NewNRGBA(image.Rectangle{Max: size})
		_, _ = source.Read(want.Pix)
		got, err := png.Decode(bytes.NewReader(EncodeFrame(want)))
		if err != nil {
			t.Fatalf("%v: %v", size, err)
		}
		if got.Bounds() != want.Rect || !bytes.Equal(got.(*image.NRGBA).Pix, want.Pix) {
			t.Errorf("%v: the picture has changed", size)
		}
	}
}
