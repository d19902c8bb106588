package scene

import (
	"image"
	"image/color"
	"math"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// The names of the inputs that are not textures. No texture can have them.
const (
	BackdropInput = "scene-backdrop"
	DepthInput    = "scene-depth"
)

// Inputs returns every picture that a draw reads, by name: its textures, and what it is drawn over if that can show.
func (d Draw) Inputs() map[string]image.Image {
	inputs := map[string]image.Image{}
	for _, s := range d.Pass.Program.Usage().Samplers {
		inputs[s.Texture.Name] = toImage(d.Texture(s.Texture))
	}
	state := d.Pass.State
	if !d.Pass.Mesh.FullScreen() || state.Blend != ir.NoBlend || state.ColorMask != ir.DefaultState().ColorMask || d.Pass.Program.Usage().Discards() {
		inputs[BackdropInput] = toImage(d.Backdrop())
	}
	if depth := d.StartingDepth(); depth != nil && state.DepthTest != ir.Always {
		inputs[DepthInput] = toImage(depth)
	}
	return inputs
}

// toImage undoes fromImage and depthFromImage. Depth keeps 16 of its 24 bits.
func toImage(t *interp.Texture) image.Image {
	texels := Flipped(t.Texels[:t.Width*t.Height*t.Depth], t.Dim, t.Width, t.Height)
	bounds := image.Rect(0, 0, t.Width, t.Height*t.Depth)
	if !t.Float {
		return &image.NRGBA{Pix: Bytes(texels), Stride: 4 * t.Width, Rect: bounds}
	}
	depth := image.NewGray16(bounds)
	for i, bits := range texels {
		depth.SetGray16(i%t.Width, i/t.Width, color.Gray16{Y: uint16(math.Round(float64(math.Float32frombits(bits)) * 0xffff))})
	}
	return depth
}
