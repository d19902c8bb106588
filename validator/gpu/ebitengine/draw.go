//go:build linux

package ebitengine

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/gpu"
)

var (
	factors = map[ir.Factor]ebiten.BlendFactor{
		ir.FactorZero: ebiten.BlendFactorZero, ir.FactorOne: ebiten.BlendFactorOne,
		ir.SrcColor: ebiten.BlendFactorSourceColor, ir.OneMinusSrcColor: ebiten.BlendFactorOneMinusSourceColor,
		ir.SrcAlpha: ebiten.BlendFactorSourceAlpha, ir.OneMinusSrcAlpha: ebiten.BlendFactorOneMinusSourceAlpha,
		ir.DstColor: ebiten.BlendFactorDestinationColor, ir.OneMinusDstColor: ebiten.BlendFactorOneMinusDestinationColor,
		ir.DstAlpha: ebiten.BlendFactorDestinationAlpha, ir.OneMinusDstAlpha: ebiten.BlendFactorOneMinusDestinationAlpha,
	}
	operations = map[ir.BlendOp]ebiten.BlendOperation{
		ir.BlendAdd: ebiten.BlendOperationAdd, ir.BlendSubtract: ebiten.BlendOperationSubtract,
		ir.BlendReverseSubtract: ebiten.BlendOperationReverseSubtract, ir.BlendMin: ebiten.BlendOperationMin, ir.BlendMax: ebiten.BlendOperationMax,
	}
)

// frame owns the images of one request.
type frame struct {
	owned   []*ebiten.Image
	shaders *gpu.Cache[*ebiten.Shader]
}

// cutOut returns an image that lies among loud neighbours, as one in a game's atlas does, so that a stray read shows.
// Its origin is even, which keeps derivatives on the same quads as in the other targets.
func (f *frame) cutOut(width, height int, pixels []byte) *ebiten.Image {
	at := image.Pt(4+2*len(f.owned), 2)
	sheet := ebiten.NewImageWithOptions(image.Rect(0, 0, at.X+width+2, at.Y+height+2), &ebiten.NewImageOptions{Unmanaged: true})
	f.owned = append(f.owned, sheet)
	sheet.Fill(color.RGBA{R: 255, B: 255, A: 255})
	part := sheet.SubImage(image.Rect(0, 0, width, height).Add(at)).(*ebiten.Image)
	part.WritePixels(pixels)
	return part
}

// draw returns the target's bytes, top row first.
func draw(r *gpu.Request, shaders *gpu.Cache[*ebiten.Shader]) ([]byte, error) {
	f := &frame{shaders: shaders}
	defer shaders.Trim()
	defer func() {
		for _, object := range f.owned {
			object.Deallocate()
		}
	}()
	target := f.cutOut(r.Width, r.Height, r.Color)
	for i := range r.Draws {
		d := &r.Draws[i]
		var front []byte
		hidden := target.SubImage(d.Hidden.Add(target.Bounds().Min)).(*ebiten.Image)
		if !d.Hidden.Empty() {
			front = make([]byte, 4*d.Hidden.Dx()*d.Hidden.Dy())
			hidden.ReadPixels(front)
		}
		if err := f.draw(target, d); err != nil {
			return nil, err
		}
		if front != nil {
			hidden.WritePixels(front)
		}
	}
	pixels := make([]byte, 4*r.Width*r.Height)
	target.ReadPixels(pixels)
	return pixels, nil
}

func (f *frame) draw(target *ebiten.Image, d *gpu.Draw) error {
	shader, err := f.shaders.Get(d.Source(".kage"), func() (*ebiten.Shader, func(), error) {
		shader, err := ebiten.NewShader([]byte(d.Source(".kage")))
		if err != nil {
			return nil, func() {}, err
		}
		return shader, shader.Deallocate, nil
	})
	if err != nil {
		return err
	}
	blend := d.Manifest.Ebitengine.Blend
	options := &ebiten.DrawTrianglesShaderOptions{Uniforms: map[string]any{}, Blend: ebiten.Blend{
		BlendFactorSourceRGB: factors[blend.Color.Src], BlendFactorDestinationRGB: factors[blend.Color.Dst], BlendOperationRGB: operations[blend.Color.Op],
		BlendFactorSourceAlpha: factors[blend.Alpha.Src], BlendFactorDestinationAlpha: factors[blend.Alpha.Dst], BlendOperationAlpha: operations[blend.Alpha.Op],
	}}
	for i, u := range d.Manifest.Uniforms {
		options.Uniforms[u.Name] = uniform(d.Uniforms[i], u.Scalar, u.Columns)
	}
	source := image.Rect(0, 0, 1, 1)
	for i, t := range d.Manifest.Textures {
		level := d.Textures[i].Levels[0]
		options.Images[t.Binding] = f.cutOut(level.Width, level.Height*level.Depth, level.Pixels)
		source = options.Images[0].Bounds()
	}
	area := d.Rectangle.Add(target.Bounds().Min)
	var vertices []ebiten.Vertex
	for _, corner := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		vertices = append(vertices, ebiten.Vertex{
			DstX: float32(area.Min.X + corner.X*area.Dx()), DstY: float32(area.Min.Y + corner.Y*area.Dy()),
			SrcX: float32(source.Min.X + corner.X*source.Dx()), SrcY: float32(source.Min.Y + corner.Y*source.Dy()),
			ColorR: d.Color[0], ColorG: d.Color[1], ColorB: d.Color[2], ColorA: d.Color[3],
		})
	}
	target.DrawTrianglesShader(vertices, []uint16{0, 1, 2, 1, 2, 3}, shader, options)
	return nil
}

// uniform returns a value of the Go type that Ebitengine wants. A vector of bools is one of floats in Kage.
func uniform(bits []uint32, scalar string, columns int) any {
	floats, ints, bools := make([]float32, len(bits)), make([]int32, len(bits)), make([]bool, len(bits))
	for i, b := range bits {
		if floats[i], ints[i], bools[i] = math.Float32frombits(b), int32(b), b != 0; scalar == "bool" {
			floats[i] = float32(b)
		}
	}
	switch {
	case scalar == "float" || scalar == "bool" && columns > 1:
		return floats
	case scalar == "bool":
		return bools
	}
	return ints
}
