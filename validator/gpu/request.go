package gpu

import (
	"image"
	"math"
	"slices"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/scene"
)

// Job is a pass in its scene, and its translation.
type Job struct {
	scene.Draw
	Translation *backends.Translation
}

// startsAtTop reports whether a target's runtime stores the top row first.
func startsAtTop(target string) bool { return target == "wgsl" || target == "kage" }

// NewRequest binds each job as its manifest says. The jobs share a target and a scene's size.
func NewRequest(jobs ...Job) *Request {
	first, target := jobs[0], jobs[0].Translation.Manifest.Target
	r := &Request{Width: first.Width, Height: first.Height, SRGB: first.Translation.Manifest.Linear, Color: upload(first.Backdrop(), target).Levels[0].Pixels}
	if depth := first.StartingDepth(); depth != nil && target != "kage" {
		for _, bits := range oriented(depth.Texels, ir.Texture2D, r.Width, r.Height, target) {
			r.Depth = append(r.Depth, math.Float32frombits(bits))
		}
	}
	for _, job := range jobs {
		r.Draws = append(r.Draws, job.bind())
	}
	return r
}

// picture turns a response's bytes into an upright picture.
func (r *Request) picture(pixels []byte) *image.NRGBA {
	picture := &image.NRGBA{Pix: pixels, Stride: 4 * r.Width, Rect: image.Rect(0, 0, r.Width, r.Height)}
	if !startsAtTop(r.Draws[0].Manifest.Target) {
		rows := slices.Collect(slices.Chunk(pixels, picture.Stride))
		slices.Reverse(rows)
		picture.Pix = slices.Concat(rows...)
	}
	return picture
}

func (j Job) bind() Draw {
	d, usage := Draw{Translation: *j.Translation}, j.Pass.Program.Usage()
	vertices, indices := j.Triangles()
	d.Indices = indices
	for _, a := range d.Manifest.Attributes {
		var data []float32
		for vertex := range vertices {
			value := j.Attribute(a.Semantic, vertex)
			for _, x := range value[:a.Components] {
				data = append(data, float32(x))
			}
		}
		d.Attributes = append(d.Attributes, data)
	}
	for _, u := range d.Manifest.Uniforms {
		source := ir.Source{Name: u.Setting}
		if i := slices.IndexFunc(usage.Globals, func(v *ir.Var) bool { return v.Source.Name == u.Setting }); i >= 0 {
			source = usage.Globals[i].Source
		}
		d.Uniforms = append(d.Uniforms, u.Bits(j.Value(source)))
	}
	for _, t := range d.Manifest.Textures {
		i := slices.IndexFunc(usage.Samplers, func(s *ir.Sampler) bool { return s.Texture.Name == t.Setting })
		d.Textures = append(d.Textures, upload(encoded(j.Texture(usage.Samplers[i].Texture), t), d.Manifest.Target))
	}
	if d.Manifest.Ebitengine != nil {
		j.placeRectangle(&d)
	}
	return d
}

func (j Job) placeRectangle(d *Draw) {
	fromTop := func(r image.Rectangle) image.Rectangle {
		return image.Rect(r.Min.X, j.Height-r.Max.Y, r.Max.X, j.Height-r.Min.Y)
	}
	d.Rectangle = image.Rect(0, 0, j.Width, j.Height)
	if x, y, side := j.QuadPixels(); !j.Pass.Mesh.FullScreen() {
		d.Rectangle = fromTop(image.Rect(x, y, x+side, y+side))
	}
	if d.Manifest.Ebitengine.DrawOrder {
		d.Hidden = fromTop(j.InFront())
	}
	c := j.Attribute(ir.MeshColor, 0)
	d.Color = [4]float32{float32(c[0] * c[3]), float32(c[1] * c[3]), float32(c[2] * c[3]), float32(c[3])}
}

func oriented(texels []uint32, dim ir.Dimension, width, height int, target string) []uint32 {
	if startsAtTop(target) {
		return scene.Flipped(texels, dim, width, height)
	}
	return texels
}

func upload(t *interp.Texture, target string) Texture {
	out := Texture{Dim: t.Dim, Float: t.Float}
	for n := range t.Levels {
		width, height, depth, start := t.Level(n)
		out.Levels = append(out.Levels, Level{width, height, depth, scene.Bytes(oriented(t.Texels[start:][:width*height*depth], t.Dim, width, height, target))})
	}
	return out
}

// encoded returns a texture in the form that a manifest asks for.
func encoded(t *interp.Texture, as backends.Texture) *interp.Texture {
	if as.Encoding == "" {
		return t
	}
	c := *t
	c.Levels, c.Float, c.Texels = 1, false, slices.Clone(t.Texels[:t.Width*t.Height*t.Depth])
	switch as.Encoding {
	case backends.Premultiplied:
		for texel := range slices.Chunk(scene.Bytes(c.Texels), 4) {
			for i := range 3 {
				texel[i] = uint8((int(texel[i])*int(texel[3]) + 127) / 255)
			}
		}
	case backends.PackedDepth:
		for i, texel := range c.Texels {
			c.Texels[i] = scene.PackDepth(texel)
		}
	}
	return &c
}

// AsHeld returns the job's scene with what is left of each texture once Ebitengine holds it:
// no mipmaps, and colours rounded by their alpha. It reports false if nothing is lost.
func (j Job) AsHeld() (scene.Draw, bool) {
	held := map[string]*interp.Texture{}
	for _, s := range j.Pass.Program.Usage().Samplers {
		i := slices.IndexFunc(j.Translation.Manifest.Textures, func(t backends.Texture) bool { return t.Setting == s.Texture.Name })
		if i < 0 || j.Translation.Manifest.Textures[i].Encoding == "" || s.Texture.Role == ir.SceneDepth {
			continue
		}
		as, original := j.Translation.Manifest.Textures[i], j.Texture(s.Texture)
		t := encoded(original, as)
		for texel := range slices.Chunk(scene.Bytes(t.Texels), 4) {
			for c := 0; c < 3 && as.Encoding == backends.Premultiplied; c++ {
				texel[c] = uint8((int(texel[c])*255 + int(texel[3])/2) / max(int(texel[3]), 1))
			}
		}
		if !slices.Equal(t.Texels, original.Texels) {
			held[s.Texture.Name] = t
		}
	}
	adapted := j.Adapted(func(t *ir.Texture, pixels *interp.Texture) *interp.Texture {
		if held[t.Name] != nil {
			return held[t.Name]
		}
		return pixels
	})
	return scene.Draw{Scene: adapted, Pass: j.Pass}, len(held) > 0
}
