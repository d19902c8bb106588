package scene

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/image/draw"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// Bytes returns the memory of some texels. All the processors that Go and GPUs meet on are little-endian.
func Bytes(texels []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(texels))), 4*len(texels))
}

func blank(dim ir.Dimension, width, height, depth int) *interp.Texture {
	return &interp.Texture{Dim: dim, Width: width, Height: height, Depth: depth, Levels: 1, Texels: make([]uint32, width*height*depth)}
}

// once makes a picture the first time that any scene of the family asks for it.
func (s *Scene) once(key any, build func() *interp.Texture) *interp.Texture {
	get, _ := s.pictures.LoadOrStore(key, sync.OnceValue(build))
	return get.(func() *interp.Texture)()
}

// Texture returns the pixels that a texture is bound to. Do not change them.
func (s *Scene) Texture(t *ir.Texture) *interp.Texture {
	key := *t
	key.Pos = 0
	pixels := s.once(key, func() *interp.Texture {
		return imported(s.topLevel(t), t)
	})
	if t.Role == ir.SceneColor && s.grabbed != nil {
		pixels = imported(s.grabbed, t)
	}
	if s.adapt != nil {
		return s.adapt(t, pixels)
	}
	return pixels
}

// imported returns a picture with a texture's import settings.
func imported(picture *interp.Texture, t *ir.Texture) *interp.Texture {
	pixels := *picture
	if pixels.SRGB = t.SRGB; t.Mipmaps {
		addMipmaps(&pixels)
	}
	return &pixels
}

func (s *Scene) topLevel(t *ir.Texture) *interp.Texture {
	if given := s.Textures[t.Name]; given != nil && t.Role == ir.SceneDepth {
		return depthFromImage(given)
	} else if given != nil {
		return fromImage(given, t.Dim, t.Mipmaps)
	}
	switch t.Role {
	case ir.SourceTexture:
		return testPicture(t.Dim, s.screen.Width, s.screen.Height, 1, 0)
	case ir.SceneColor:
		return s.screen.Backdrop()
	case ir.SceneDepth:
		return s.screen.BackdropDepth()
	case ir.SceneNormals:
		return s.screen.backdropNormals()
	}
	return materialPicture(t)
}

// Straight returns a picture's pixels with straight alpha, from (0, 0). Colours under zero alpha survive.
func Straight(picture image.Image) *image.NRGBA {
	bounds := picture.Bounds()
	if straight, ok := picture.(*image.NRGBA); ok && bounds.Min == (image.Point{}) && straight.Stride == 4*bounds.Dx() {
		return straight
	}
	straight := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	straighten(straight, picture)
	return straight
}

// straighten copies a picture into one of its size that starts at (0, 0).
func straighten(straight *image.NRGBA, picture image.Image) {
	bounds := picture.Bounds()
	if from, ok := picture.(*image.NRGBA); ok {
		for y := range bounds.Dy() {
			copy(straight.Pix[y*straight.Stride:][:straight.Stride], from.Pix[y*from.Stride:])
		}
		return
	}
	if opaque, ok := picture.(interface{ Opaque() bool }); ok && opaque.Opaque() {
		draw.Draw((*image.RGBA)(straight), straight.Rect, picture, bounds.Min, draw.Src)
		return
	}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			c := picture.At(bounds.Min.X+x, bounds.Min.Y+y)
			if wide, ok := c.(color.NRGBA64); ok {
				c = color.NRGBA{R: uint8(wide.R >> 8), G: uint8(wide.G >> 8), B: uint8(wide.B >> 8), A: uint8(wide.A >> 8)}
			}
			straight.Set(x, y, c)
		}
	}
}

// Flipped returns some layers of texels with the rows of each in the opposite order.
// A cube's faces are stored top row first everywhere, so they stay as they are.
func Flipped(texels []uint32, dim ir.Dimension, width, height int) []uint32 {
	flipped := slices.Clone(texels)
	flip(flipped, dim, width, height)
	return flipped
}

func flip(texels []uint32, dim ir.Dimension, width, height int) {
	if dim == ir.TextureCube {
		return
	}
	spare := make([]uint32, width)
	for layer := range slices.Chunk(texels, width*height) {
		for y := range height / 2 {
			upper, lower := layer[y*width:][:width], layer[(height-1-y)*width:][:width]
			copy(spare, upper)
			copy(upper, lower)
			copy(lower, spare)
		}
	}
}

// fromImage makes a texture with no copy in between, since one can be 256 MiB. It can leave room for addMipmaps.
func fromImage(picture image.Image, dim ir.Dimension, roomForMipmaps bool) *interp.Texture {
	size := picture.Bounds().Size()
	t := &interp.Texture{Dim: dim, Width: size.X, Height: size.Y, Depth: 1, Levels: 1}
	if dim != ir.Texture2D {
		t.Height, t.Depth = size.X, size.Y/size.X
	}
	room := size.X * size.Y
	if roomForMipmaps {
		room = texelsWithMipmaps(t)
	}
	t.Texels = make([]uint32, size.X*size.Y, room)
	straighten(&image.NRGBA{Pix: Bytes(t.Texels), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}, picture)
	flip(t.Texels, dim, t.Width, t.Height)
	return t
}

// depthFromImage takes raw depth from the red channel.
func depthFromImage(picture image.Image) *interp.Texture {
	bounds := picture.Bounds()
	t := blank(ir.Texture2D, bounds.Dx(), bounds.Dy(), 1)
	t.Float = true
	for i := range t.Texels {
		red, _, _, _ := picture.At(bounds.Min.X+i%t.Width, bounds.Max.Y-1-i/t.Width).RGBA()
		t.Texels[i] = math.Float32bits(float32(math.Round(float64(red)/0xffff*DepthSteps)) / DepthSteps)
	}
	return t
}

func rgba(r, g, b, a int) uint32 { return uint32(r | g<<8 | b<<16 | a<<24) }
