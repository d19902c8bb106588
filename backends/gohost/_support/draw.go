package support

import (
	"bytes"
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"time"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
)

// What draws share, so that they allocate nothing after the first.
var (
	noOptions, stepOptions DrawOptions

	stepImages   [2]scratchImage
	imageCopies  [4]scratchImage
	standIns     = map[standIn]*ebiten.Image{}
	quadIndices  = []uint16{0, 1, 2, 1, 2, 3}
	programStart = time.Now()
)

// scratchImage grows to the largest size that it has been asked for.
type scratchImage struct{ whole *ebiten.Image }

func (s *scratchImage) sized(size image.Point) *ebiten.Image {
	want := image.Rectangle{Max: size}
	if s.whole == nil {
		s.whole = offAtlas(size)
	} else if old := s.whole; !want.In(old.Bounds()) {
		s.whole = offAtlas(want.Union(old.Bounds()).Max)
	}
	return s.whole.SubImage(want).(*ebiten.Image)
}

// standIn is what Unity binds for a texture that is not set.
type standIn struct {
	texel [4]uint8
	cube  bool
}

func (s standIn) image() *ebiten.Image {
	if standIns[s] == nil {
		layers := 1
		if s.cube {
			layers = 6
		}
		standIns[s] = offAtlas(image.Pt(1, layers))
		standIns[s].WritePixels(bytes.Repeat(s.texel[:], layers))
	}
	return standIns[s]
}

// kageProgram is one variant of a pass. It is compiled when it is first drawn.
type kageProgram struct {
	source     string
	blend      ebiten.Blend
	textures   []string // Unity's name for each of Kage's images
	postEffect bool

	shader  *ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
}

// drawCall gathers what one draw needs.
type drawCall struct {
	*kageProgram
	dst     *ebiten.Image
	op      *DrawOptions
	camera  Camera
	seconds float64
	quad    ebiten.GeoM // from the unit square to dst
}

func (p *kageProgram) begin(dst, src *ebiten.Image, op *DrawOptions) drawCall {
	if p == nil {
		panic("shaderport: no variant of the shader has these keywords")
	}
	if p.shader == nil {
		shader, err := ebiten.NewShader([]byte(p.source))
		if err != nil {
			panic("shaderport: " + err.Error())
		}
		p.shader, p.options.Uniforms = shader, map[string]any{}
	}
	if op == nil {
		op = &noOptions
	}
	d := drawCall{kageProgram: p, dst: dst, op: op, camera: DefaultCamera}
	if op.Camera != nil {
		d.camera = *op.Camera
	}
	switch {
	case op.Time != nil:
		d.seconds = *op.Time
	case ebiten.TPS() > 0:
		d.seconds = float64(ebiten.Tick()) / float64(ebiten.TPS())
	default:
		d.seconds = time.Since(programStart).Seconds()
	}
	area := op.area(dst, src)
	d.quad.Scale(float64(area.Dx()), float64(area.Dy()))
	d.quad.Translate(float64(area.Min.X), float64(area.Min.Y))
	d.quad.Concat(op.GeoM)
	return d
}

// area returns where the quad is before GeoM.
func (op *DrawOptions) area(dst, src *ebiten.Image) image.Rectangle {
	switch {
	case op.Size != image.Point{}:
		return image.Rectangle{Max: op.Size}
	case src == nil || src == dst:
		return dst.Bounds()
	}
	return image.Rectangle{Max: src.Bounds().Size()}
}

// bindSprite gives a texture that Kage reads as premultiplied its image, or the stand-in if that is nil.
func (d *drawCall) bindSprite(texture string, img *ebiten.Image, unset standIn) {
	if img != nil && (img == d.dst || straightTargets[weak.Make(img)]) {
		d.bindCopy(texture, img, premultiplyingCopy)
	} else {
		d.bind(texture, img, unset)
	}
}

// bindScreen gives a texture its image, or what is already drawn if that is nil.
func (d *drawCall) bindScreen(texture string, img *ebiten.Image) {
	d.bind(texture, cmp.Or(img, d.dst), standIn{})
}

// bind gives a texture its image, or the stand-in if that is nil.
func (d *drawCall) bind(texture string, img *ebiten.Image, unset standIn) {
	switch slot := slices.Index(d.textures, texture); {
	case slot < 0: // only another variant reads it
	case img == nil:
		d.options.Images[slot] = unset.image()
	case img == d.dst: // no draw can read the image that it writes
		d.bindCopy(texture, img, ebiten.BlendCopy)
	default:
		d.options.Images[slot] = img
	}
}

func (d *drawCall) bindCopy(texture string, img *ebiten.Image, blend ebiten.Blend) {
	if slot := slices.Index(d.textures, texture); slot >= 0 && !img.Bounds().Empty() {
		d.options.Images[slot] = imageCopies[slot].sized(img.Bounds().Size())
		d.options.Images[slot].DrawImage(img, &ebiten.DrawImageOptions{Blend: blend})
	}
}

var premultiplyingCopy = ebiten.Blend{
	BlendFactorSourceRGB:        ebiten.BlendFactorSourceAlpha,
	BlendFactorSourceAlpha:      ebiten.BlendFactorOne,
	BlendFactorDestinationRGB:   ebiten.BlendFactorZero,
	BlendFactorDestinationAlpha: ebiten.BlendFactorZero,
}

// straightTargets are the images that passes have left with Unity's straight alpha.
var straightTargets = map[weak.Pointer[ebiten.Image]]bool{}

func markStraight(img *ebiten.Image) {
	if key := weak.Make(img); !straightTargets[key] {
		maps.DeleteFunc(straightTargets, func(key weak.Pointer[ebiten.Image], _ bool) bool { return key.Value() == nil })
		straightTargets[key] = true
	}
}

// keepsPremultiplied reports whether a blend leaves alpha alone, or builds it up as DrawImage does.
func keepsPremultiplied(b ebiten.Blend) bool {
	return b.BlendFactorSourceAlpha == ebiten.BlendFactorZero && b.BlendFactorDestinationAlpha == ebiten.BlendFactorOne ||
		b.BlendFactorSourceAlpha == ebiten.BlendFactorOne && b.BlendFactorDestinationAlpha == ebiten.BlendFactorOneMinusSourceAlpha
}

func (d *drawCall) draw() {
	source := image.Rect(0, 0, 1, 1) // with no image, srcPos is the uv
	if first := d.options.Images[0]; first != nil {
		source = first.Bounds()
	}
	var vertices [4]ebiten.Vertex
	for i := range vertices {
		across, down := i%2, i/2
		x, y := d.quad.Apply(float64(across), float64(down))
		c := &d.op.ColorScale
		vertices[i] = ebiten.Vertex{
			DstX: float32(x), DstY: float32(y),
			SrcX: float32(source.Min.X + across*source.Dx()), SrcY: float32(source.Min.Y + down*source.Dy()),
			ColorR: c.R(), ColorG: c.G(), ColorB: c.B(), ColorA: c.A(),
		}
	}
	if d.options.Blend = d.blend; d.op.SourceOver {
		d.options.Blend = asSourceOver(d.blend)
	}
	d.dst.DrawTrianglesShader(vertices[:], quadIndices, d.shader, &d.options)
	clear(d.options.Images[:])
	if !keepsPremultiplied(d.options.Blend) {
		markStraight(d.dst)
	}
}

func asSourceOver(b ebiten.Blend) ebiten.Blend {
	if b.BlendFactorSourceRGB == ebiten.BlendFactorOne && b.BlendFactorDestinationRGB == ebiten.BlendFactorZero {
		b.BlendFactorSourceRGB, b.BlendFactorDestinationRGB = ebiten.BlendFactorSourceAlpha, ebiten.BlendFactorOneMinusSourceAlpha
	}
	b.BlendFactorSourceAlpha, b.BlendFactorDestinationAlpha = ebiten.BlendFactorOne, ebiten.BlendFactorOneMinusSourceAlpha
	b.BlendOperationAlpha = ebiten.BlendOperationAdd
	return b
}

// uniformSlice returns the slice that holds a uniform from one draw to the next.
func uniformSlice[T any](d *drawCall, name string, length int) []T {
	held, ok := d.options.Uniforms[name].([]T)
	if !ok {
		held = make([]T, length)
		d.options.Uniforms[name] = held
	}
	return held
}

func setUniform[T float32 | int32 | uint32 | bool](d *drawCall, name string, values ...T) {
	copy(uniformSlice[T](d, name, len(values)), values)
}

// setArray sets an array of vectors or matrices.
func setArray[T any, E [2]T | [3]T | [4]T | [9]T | [16]T](d *drawCall, name string, elements []E) {
	width := len(elements[0])
	held := uniformSlice[T](d, name, len(elements)*width)
	for i := range held {
		held[i] = elements[i/width][i%width]
	}
}

// setColor sets a uniform in the linear colour space, from numbers that are as Unity's inspector shows them.
func setColor(d *drawCall, name string, values ...float32) {
	held := uniformSlice[float32](d, name, len(values))
	copy(held, values)
	for i, c := range values[:min(len(values), 3)] {
		switch c := float64(c); {
		case c <= 0.04045:
			held[i] = float32(c / 12.92)
		case c <= 1:
			held[i] = float32(math.Pow((c+0.055)/1.055, 2.4))
		default:
			held[i] = float32(math.Pow(c, 2.2))
		}
	}
}

// feedUniform sets a uniform that Unity would, to as many of the numbers as it has room for.
func feedUniform[T float32 | int32 | uint32](d *drawCall, name string, length int, numbers engineValue) {
	held := uniformSlice[T](d, name, length)
	for i := range min(length, len(numbers)) {
		held[i] = T(numbers[i])
	}
}
