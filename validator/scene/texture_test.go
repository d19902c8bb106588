package scene

import (
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/shaderport/shaderport/ir"
)

func TestAPictureIsCopiedOnce(t *testing.T) {
	const side = 512
	bounds, texture := image.Rect(0, 0, side, side), &ir.Texture{Name: "map", Dim: ir.Texture2D, Mipmaps: true}
	for _, picture := range []image.Image{image.NewNRGBA(bounds), image.NewGray(bounds)} {
		s, err := New(new(ir.Shader), Settings{Textures: map[string]image.Image{texture.Name: picture}})
		if err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		pixels := s.Texture(texture)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; pixels.Levels != 10 || used > 4*side*side*3/2 {
			t.Errorf("a %T takes %d bytes for %d levels", picture, used, pixels.Levels)
		}
	}
}

func TestPackedDepthIsClamped(t *testing.T) {
	for depth, want := range map[float32]uint32{-1: rgba(0, 0, 0, 255), 0.25: rgba(64, 0, 0, 255), 1.5: rgba(255, 255, 255, 255)} {
		if got := PackDepth(math.Float32bits(depth)); got != want {
			t.Errorf("%g is packed as %#x", depth, got)
		}
	}
}
