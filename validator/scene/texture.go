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
		return fromImage(given, t.Dim)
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
	if opaque, ok := picture.(interface{ Opaque() bool }); ok && opaque.Opaque() {
		draw.Draw((*image.RGBA)(straight), straight.Rect, picture, bounds.Min, draw.Src)
		return straight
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
	return straight
}

// Flipped returns some layers of texels with the rows of each in the opposite order.
// A cube's faces are stored top row first everywhere, so they stay as they are.
func Flipped(texels []uint32, dim ir.Dimension, width, height int) []uint32 {
	if dim == ir.TextureCube {
		return slices.Clone(texels)
	}
	flipped := make([]uint32, len(texels))
	for row := range len(texels) / width {
		copy(flipped[(row/height*height+height-1-row%height)*width:], texels[row*width:][:width])
	}
	return flipped
}

func fromImage(picture image.Image, dim ir.Dimension) *interp.Texture {
	straight := Straight(picture)
	width, height := straight.Rect.Dx(), straight.Rect.Dy()
	t := blank(dim, width, height, 1)
	if dim != ir.Texture2D {
		t.Height, t.Depth = width, height/width
	}
	copy(Bytes(t.Texels), straight.Pix)
	t.Texels = Flipped(t.Texels, dim, t.Width, t.Height)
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
