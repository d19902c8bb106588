package scene

import (
	"hash/crc32"
	"image"
	"math"
	"runtime"
	"sync"

	"golang.org/x/image/draw"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// The default pictures use only integers, so that they are the same on every machine.

const (
	materialWidth  = 96
	materialHeight = 80
	layerSide      = 24
)

func materialPicture(t *ir.Texture) *interp.Texture {
	// Each name gets its own colours, so that textures bound the wrong way round show.
	variant := int(crc32.ChecksumIEEE([]byte(t.Name)) % 24)
	if t.Role == ir.SpriteTexture {
		variant = 0
	}
	if t.Dim == ir.Texture2D {
		return testPicture(t.Dim, materialWidth, materialHeight, 1, variant)
	}
	return testPicture(t.Dim, layerSide, layerSide, 6, variant)
}

// canvas paints one layer. Its coordinates are thousandths of each side, from the bottom left.
type canvas struct {
	texels        []uint32
	width, height int
}

// box returns the part of each row that a rectangle covers.
func (c canvas) box(left, bottom, right, top int) (rows [][]uint32) {
	for y := bottom * c.height / 1000; y < top*c.height/1000; y++ {
		rows = append(rows, c.texels[y*c.width:][left*c.width/1000:right*c.width/1000])
	}
	return rows
}

func fill(texel uint32, rows ...[]uint32) {
	for _, row := range rows {
		for x := range row {
			row[x] = texel
		}
	}
}

// tiles blends four corner colours, and darkens every other square of a chessboard.
func (c canvas) tiles(corners [4][3]int, across int) {
	side := max(2, min(c.width, c.height)/across)
	c.eachRow(func(y int, row []uint32) {
		// The channels are fixed-point numbers in one word, so that one sum steps all three.
		var value, step int64
		for channel := range 3 {
			left := int64(corners[0][channel]*(c.height-y)+corners[2][channel]*y) << 12 / int64(c.height)
			right := int64(corners[1][channel]*(c.height-y)+corners[3][channel]*y) << 12 / int64(c.height)
			value, step = value+left<<(21*channel), step+(right-left)/int64(c.width)<<(21*channel)
		}
		for start := 0; start < len(row); start += side {
			value = ramp(row[start:min(start+side, len(row))], value, step, uint32((start/side+y/side)%2)*0x3f3f3f)
		}
	})
}

// ramp is kept out of line, where its loop has the registers to itself.
//
//go:noinline
func ramp(texels []uint32, value, step int64, shade uint32) int64 {
	for x := range texels {
		texel := uint32(value>>12&0xff | value>>25&0xff00 | value>>38&0xff0000)
		texels[x] = texel - texel>>2&shade | 0xff<<24
		value += step
	}
	return value
}

// eachRow paints a large canvas on all cores.
func (c canvas) eachRow(paint func(y int, row []uint32)) {
	const fewest = 1 << 18 // texels that are worth a goroutine
	parts := min(runtime.GOMAXPROCS(0), len(c.texels)/fewest+1)
	var painted sync.WaitGroup
	for part := range parts {
		painted.Go(func() {
			for y := part * c.height / parts; y < (part+1)*c.height/parts; y++ {
				paint(y, c.texels[y*c.width:][:c.width])
			}
		})
	}
	painted.Wait()
}

func (c canvas) disc(x, y, radius int, texel uint32) {
	x, y, radius = x*c.width/1000, y*c.height/1000, radius*min(c.width, c.height)/1000
	for row := max(y-radius, 0); row < min(y+radius, c.height); row++ {
		dy := 2*(row-y) + 1
		half := int(math.Sqrt(float64(4*radius*radius-dy*dy))+1) / 2
		fill(texel, c.texels[row*c.width:][max(x-half, 0):min(x+half, c.width)])
	}
}

// fade gives a rectangle an alpha, and colours that survive being multiplied by it and divided again.
func fade(rows [][]uint32, alpha, multiple int) {
	for _, row := range rows {
		for x, texel := range row {
			down := func(shift int) int { return int(texel>>shift&255) / multiple * multiple }
			row[x] = rgba(down(0), down(8), down(16), alpha)
		}
	}
}

// testPicture has no symmetry, and has smooth parts, sharp edges, black, white and four levels of alpha.
func testPicture(dim ir.Dimension, width, height, layers, variant int) *interp.Texture {
	t := blank(dim, width, height, layers)
	for layer := range layers {
		c, n := canvas{t.Texels[layer*width*height:][:width*height], width, height}, variant+5*layer
		palette := [4][3]int{{240, 70, 40}, {250, 200, 60}, {30, 40, 170}, {20, 190, 200}}
		var corners [4][3]int
		for i := range 12 {
			corners[i/3][i%3] = palette[(i/3+n/3)%4][(i%3+n)%3]
		}
		c.tiles(corners, 10)
		c.disc(700, 690, 150, rgba(255, 245, 200, 255))
		c.disc(300, 240, 90, rgba(0, 0, 0, 255))
		for _, stroke := range [][4]int{{100, 520, 150, 900}, {100, 820, 320, 900}, {100, 670, 260, 745}} { // an F
			fill(math.MaxUint32, c.box(stroke[0], stroke[1], stroke[2], stroke[3])...)
		}
		fade(c.box(720, 60, 800, 260), 170, 3)
		fade(c.box(800, 60, 880, 260), 85, 3)
		fade(c.box(880, 60, 940, 260), 0, 256)
	}
	return t
}

// The backdrop is a wall that leans away, with a block before it and a post in front of the quad.
var (
	blockBox = [4]int{220, 100, 440, 520}
	postBox  = [4]int{620, 0, 680, 600}
)

const (
	wallNearest, wallFarthest = 10.0, 18.0
	blockDistance             = 9.5
	postDistance              = 2.5
)

func (s *Scene) canvas(t *interp.Texture) canvas { return canvas{t.Texels, s.Width, s.Height} }

// paintObjects paints the block and the post, unless the backdrop is the user's own picture.
func (s *Scene) paintObjects(t *interp.Texture, block, post uint32) *interp.Texture {
	if s.behind == nil {
		fill(block, s.canvas(t).box(blockBox[0], blockBox[1], blockBox[2], blockBox[3])...)
		fill(post, s.canvas(t).box(postBox[0], postBox[1], postBox[2], postBox[3])...)
	}
	return t
}

// Backdrop returns what the target holds before the shader is drawn.
func (s *Scene) Backdrop() *interp.Texture {
	if s.under != nil {
		return s.under
	}
	return s.once("backdrop", func() *interp.Texture {
		if s.behind != nil {
			picture := s.behind
			if size := image.Rect(0, 0, s.Width, s.Height); picture.Bounds().Size() != size.Max {
				scaled := image.NewNRGBA(size)
				draw.ApproxBiLinear.Scale(scaled, size, picture, picture.Bounds(), draw.Src, nil)
				picture = scaled
			}
			return fromImage(picture, ir.Texture2D, false)
		}
		t := blank(ir.Texture2D, s.Width, s.Height, 1)
		s.canvas(t).tiles([4][3]int{{40, 150, 90}, {200, 190, 80}, {60, 110, 230}, {190, 130, 230}}, 14)
		s.canvas(t).disc(400, 740, 110, rgba(255, 250, 235, 255))
		return s.paintObjects(t, rgba(235, 140, 50, 255), rgba(200, 30, 60, 255))
	})
}

// BackdropDepth returns the backdrop's raw depth, as floats.
func (s *Scene) BackdropDepth() *interp.Texture {
	return s.once("depth", func() *interp.Texture {
		t := blank(ir.Texture2D, s.Width, s.Height, 1)
		t.Float = true
		raw := func(distance float64) uint32 { return math.Float32bits(s.rawDepth(s.Camera.place(distance))) }
		s.canvas(t).eachRow(func(y int, row []uint32) { fill(raw(s.wallDistance(y)), row) })
		return s.paintObjects(t, raw(blockDistance), raw(postDistance))
	})
}

func (s *Scene) wallDistance(row int) float64 {
	return wallNearest + (wallFarthest-wallNearest)*float64(row)/float64(s.Height)
}

// backdropNormals is in the form of Built-in's depth and normals texture.
func (s *Scene) backdropNormals() *interp.Texture {
	encode := func(x, y int, distance float64) uint32 {
		digits := int(s.Camera.place(distance) * 255 * 255 / s.Camera.Far)
		return rgba(x, y, digits/255, digits%255)
	}
	t := blank(ir.Texture2D, s.Width, s.Height, 1)
	s.canvas(t).eachRow(func(y int, row []uint32) { fill(encode(128, 150, s.wallDistance(y)), row) })
	return s.paintObjects(t, encode(105, 128, blockDistance), encode(145, 128, postDistance))
}

// FarDepth is what a cleared depth buffer holds.
func (s *Scene) FarDepth() float32 { return s.rawDepth(s.Camera.Far) }

// InFront returns the part of the picture, from the bottom left, in which the backdrop hides the quad.
func (s *Scene) InFront() image.Rectangle {
	if s.behind != nil {
		return image.Rectangle{}
	}
	return image.Rect(postBox[0]*s.Width/1000, postBox[1]*s.Height/1000, postBox[2]*s.Width/1000, postBox[3]*s.Height/1000)
}

// StartingDepth returns the depth buffer before a draw, or nil if all of it is FarDepth. A post effect's target is clear.
func (d Draw) StartingDepth() *interp.Texture {
	if d.Pass.Mesh.FullScreen() {
		return nil
	}
	return d.BackdropDepth()
}
