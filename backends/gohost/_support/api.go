package support

import (
	"image"
	"image/color"
	"math"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
)

// Effect is a pass of a shader, with its parameters. Draw from one goroutine at a time.
type Effect interface {
	// Draw draws src on dst through the pass. The two may be the same image, and src and op may be nil.
	// src is premultiplied as usual, unless it is dst or a pass has left Unity's straight alpha in it.
	Draw(dst, src *ebiten.Image, op *DrawOptions)
}

// DrawOptions say where and when a pass is drawn.
type DrawOptions struct {
	// GeoM places the quad, as it places an image in DrawImage.
	GeoM ebiten.GeoM

	// ColorScale is the vertex colour, as a SpriteRenderer's colour is. A shader that reads none ignores it.
	ColorScale ebiten.ColorScale

	// Size is the quad's size before GeoM. If it is zero, the quad is as large as src, or covers dst
	// when src is nil or dst itself.
	Size image.Point

	// Time is the time in seconds. If it is nil, it is the time for which the game has run.
	Time *float64

	// SourceOver lays the pass over dst as DrawImage would: one with Blend Off blends by its alpha, and an opaque dst
	// stays opaque. Without it, dst gets the very bytes that Unity's target would.
	SourceOver bool

	// Camera matters only to a shader that reads depth or world positions. If it is nil, it is DefaultCamera.
	Camera *Camera
}

// Camera looks along +z. A quad faces it, and lands where GeoM puts it whatever these are.
type Camera struct {
	Position    [3]float64
	Distance    float64 // to the quad
	FieldOfView float64 // vertical, in degrees
	Near, Far   float64
}

// DefaultCamera has the lens of Unity's default camera, and puts the middle of the screen at the origin.
var DefaultCamera = Camera{Position: [3]float64{0, 0, -6}, Distance: 6, FieldOfView: 60, Near: 0.3, Far: 1000}

// Viewport turns a position in pixels, such as the cursor's, into Unity's viewport coordinates:
// (0, 0) at the bottom left of bounds, and (1, 1) at its top right.
func Viewport(x, y int, bounds image.Rectangle) (u, v float32) {
	u = (float32(x-bounds.Min.X) + 0.5) / float32(bounds.Dx())
	v = (float32(bounds.Max.Y-y) - 0.5) / float32(bounds.Dy())
	return u, v
}

// RGBA returns a colour as a parameter takes it: from 0 to 1, with straight alpha.
func RGBA(c color.Color) [4]float32 {
	s := straightColor(c)
	return [4]float32{float32(s.R) / 255, float32(s.G) / 255, float32(s.B) / 255, float32(s.A) / 255}
}

// LoadSprite loads a sprite or a post effect's source, premultiplied. ebiten.NewImageFromImage will do as well,
// but it rounds down, which darkens the faintest pixels of a shader that ignores their alpha.
func LoadSprite(picture image.Image) *ebiten.Image {
	return ebiten.NewImageFromImage((*image.RGBA)(encoded(picture, func(c color.Color) color.NRGBA {
		s := straightColor(c)
		times := func(channel uint8) uint8 { return uint8((int(channel)*int(s.A) + 127) / 255) }
		return color.NRGBA{R: times(s.R), G: times(s.G), B: times(s.B), A: s.A}
	})))
}

// LoadTexture loads a material's texture with straight alpha, since premultiplying would destroy noise and masks.
// The layers of a cube, 3D or array texture are squares, from top to bottom.
func LoadTexture(picture image.Image) *ebiten.Image {
	return loadTexels(picture, straightColor)
}

// LoadDepth loads the scene's depth from a picture's red channel, which runs from 0 at the near plane to 1 at the far
// one as OpenGL's depth does. It keeps all 16 bits of an image.Gray16.
func LoadDepth(picture image.Image) *ebiten.Image {
	return loadTexels(picture, func(c color.Color) color.NRGBA {
		red, _, _, _ := c.RGBA()
		return packedDepth(float64(red) / 0xffff)
	})
}

// DepthColor returns the colour that stands for something at a distance from the camera, to draw the scene's depth with.
func (c Camera) DepthColor(distance float64) color.Color {
	return packedDepth((1/c.Near - 1/distance) / (1/c.Near - 1/c.Far))
}

func packedDepth(depth float64) color.NRGBA {
	steps := uint32(math.Round(min(max(depth, 0), 1) * (1<<24 - 1)))
	return color.NRGBA{R: uint8(steps >> 16), G: uint8(steps >> 8), B: uint8(steps), A: 255}
}

// straightColor keeps the colour under zero alpha, which color.NRGBAModel loses from 16 bits.
func straightColor(c color.Color) color.NRGBA {
	if c, ok := c.(color.NRGBA64); ok {
		return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

func encoded(picture image.Image, encode func(color.Color) color.NRGBA) *image.NRGBA {
	bounds := picture.Bounds()
	texels := image.NewNRGBA(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			texels.SetNRGBA(x, y, encode(picture.At(x, y)))
		}
	}
	return texels
}

func loadTexels(picture image.Image, encode func(color.Color) color.NRGBA) *ebiten.Image {
	img := offAtlas(picture.Bounds().Size())
	img.WritePixels(encoded(picture, encode).Pix)
	return img
}

// offAtlas returns an image of its own, in which srcPos keeps all its precision.
func offAtlas(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// Chain draws src through each pass in turn, as a row of Blits does. Only the last draws on dst, as op says;
// the others draw on images of src's size.
func Chain(dst, src *ebiten.Image, op *DrawOptions, passes ...Effect) {
	if len(passes) == 0 {
		return
	}
	if op == nil {
		op = &noOptions
	}
	area, size := op.area(dst, src), dst.Bounds().Size()
	if src != nil {
		size = src.Bounds().Size()
	}
	if size.X == 0 || size.Y == 0 {
		return
	}
	if src == dst {
		markStraight(src)
	}
	stepOptions = DrawOptions{Time: op.Time, Camera: op.Camera}
	for i, pass := range passes[:len(passes)-1] {
		step := stepImages[i%2].sized(size)
		step.Clear()
		pass.Draw(step, src, &stepOptions)
		markStraight(step)
		src = step
	}
	stepOptions = *op
	stepOptions.Size, stepOptions.GeoM = area.Size(), ebiten.GeoM{}
	stepOptions.GeoM.Translate(float64(area.Min.X), float64(area.Min.Y))
	stepOptions.GeoM.Concat(op.GeoM)
	passes[len(passes)-1].Draw(dst, src, &stepOptions)
}

// Premultiply makes an ordinary image of one that a pass has drawn with straight alpha, so that its translucent pixels
// are right in DrawImage. Passes read it rightly with or without this.
func Premultiply(img *ebiten.Image) {
	bounds := img.Bounds()
	op := ebiten.DrawImageOptions{Blend: ebiten.Blend{
		BlendFactorSourceRGB:        ebiten.BlendFactorZero,
		BlendFactorSourceAlpha:      ebiten.BlendFactorZero,
		BlendFactorDestinationRGB:   ebiten.BlendFactorDestinationAlpha,
		BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	}}
	op.GeoM.Scale(float64(bounds.Dx()), float64(bounds.Dy()))
	op.GeoM.Translate(float64(bounds.Min.X), float64(bounds.Min.Y))
	img.DrawImage(standIn{}.image(), &op)
	delete(straightTargets, weak.Make(img))
}
