package kage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

const (
	maxImages = 4

	unpremultiply = `// Ebitengine multiplies colours by their alpha, and Unity does not.
		float4 straight(float4 c) { return float4(c.rgb / max(c.a, 1e-6), c.a); }`

	// The divisor is 2^24 - 1, split so that every term is exact.
	unpackDepth = `// Depth has 24 bits, in red, green and blue.
		float4 unpackDepth(float4 c) {
			float3 bytes = floor(c.rgb * 255 + 0.5);
			return float4(dot(bytes, float3(65536, 256, 1)) / 16777215, 0, 0, 1);
		}`
)

func encodingOf(t *ir.Texture) backends.Encoding {
	switch t.Role {
	case ir.SourceTexture, ir.SpriteTexture:
		return backends.Premultiplied
	case ir.SceneDepth:
		return backends.PackedDepth
	}
	// What is already drawn holds the same bytes as Unity's target would.
	return backends.Straight
}

// bindImages gives each texture one of Ebitengine's images, and rewrites reads of texels and sizes for them.
// Afterwards a Texel takes a position in its image, and a TextureSize is that of the whole image.
func (t *translation) bindImages() {
	usage := t.Usage()
	samplers := map[*ir.Texture]*ir.Sampler{}
	for _, s := range usage.Samplers {
		if samplers[s.Texture] == nil {
			samplers[s.Texture], t.images = s, append(t.images, s.Texture)
		}
	}
	if len(t.images) > maxImages {
		panic(t.refuse(t.images[maxImages].Pos, "Ebitengine binds at most %d images, and this pass reads %d", maxImages, len(t.images)).
			WithHint("pack textures into the channels of one, or split the pass"))
	}
	// srcPos runs over image 0, so that is the sprite or the source.
	if i := slices.IndexFunc(t.images, func(x *ir.Texture) bool { return encodingOf(x) == backends.Premultiplied }); i > 0 {
		t.images[0], t.images[i] = t.images[i], t.images[0]
	}
	readers := map[*ir.Texture]*ir.Func{}
	for slot, image := range t.images {
		described := t.manifest.AddTexture(fmt.Sprint("imageSrc", slot), samplers[image], slot, t.shader)
		described.Encoding, described.Mipmaps = encodingOf(image), false
		if image.Mipmaps {
			t.diagnostics.Add(t.Files.New(diag.NoMipmaps, image.Pos, "Kage has no mipmaps, so %s is always read at full size", diag.Quote(image.Name)).
				WithHint("bind a smaller or a blurred image where the shader counts on a mipmap"))
		}
		readers[image] = t.reader(samplers[image])
	}
	halves := map[*ir.Expr][2]*ir.Expr{} // of each vector that knownUniform gives
	usage.Map(func(e *ir.Expr) *ir.Expr {
		switch {
		case e.Op == ir.Swizzle && halves[e.Args[0]][0] != nil:
			return withinHalf(e, halves[e.Args[0]])
		case e.Op == ir.Texel:
			return ir.CallTo(readers[e.Sampler().Texture], e.Args[0])
		case e.Op == ir.TextureSize:
			return t.size(e.Sampler().Texture)
		case e.Op == ir.Load && e.Var().Class == ir.Uniform:
			return t.knownUniform(e, halves)
		}
		return e
	})
}

// size returns a texture's size. The layers of one that has them lie in its image from top to bottom.
func (t *translation) size(texture *ir.Texture) *ir.Expr {
	whole := t.builtin(fmt.Sprintf("imageSrc%dSize()", slices.Index(t.images, texture)), ir.Float2)
	if texture.Dim == ir.Texture2D {
		return whole
	}
	layers := ir.Number(ir.FloatType, 6)
	if texture.Dim != ir.TextureCube {
		layers = t.EngineUniform(texture.Name+ir.LayersSuffix, ir.FloatType)
	}
	return t.Apply("float3 layerSize(float2 size, float layers) { return float3(size.x, floor(size.y / layers + 0.5), layers); }", whole, layers)
}

// reader builds the function that reads one texel of a texture, by Unity's coordinates.
func (t *translation) reader(s *ir.Sampler) *ir.Func {
	texture := s.Texture
	p := &ir.Var{Name: "p", Type: texture.Dim.Coords(), Class: ir.Param}
	row := map[ir.Dimension]string{ir.Texture2D: "height - p.y - 0.5", ir.TextureCube: "p.z * height + p.y + 0.5"}[texture.Dim]
	if row == "" {
		row = "(p.z + 1) * height - p.y - 0.5"
	}
	f := &ir.Func{Name: "texel" + exported(texture.Name), Params: []*ir.Var{p}, Result: ir.Float4}
	f.Doc = []string{fmt.Sprintf(" %s is image %d, with its top row first.", texture.Name, slices.Index(t.images, texture))}
	if f.Doc = append(f.Doc, texture.DocLines()...); texture.Remark != "" {
		f.Doc = append(f.Doc, texture.Remark)
	}
	name := map[bool]string{true: "texelCentre", false: "layerTexelCentre"}[texture.Dim == ir.Texture2D]
	centre := t.Apply(fmt.Sprintf("float2 %s(%s p, float height) { return float2(p.x + 0.5, %s); }", name, p.Type, row), ir.Read(p), ir.Pick(t.size(texture), 1))
	texel := ir.OnTexture(ir.Texel, ir.Float4, s, centre)
	switch encodingOf(texture) {
	case backends.Premultiplied:
		texel = t.Apply(unpremultiply, texel)
	case backends.PackedDepth:
		texel = t.Apply(unpackDepth, texel)
	}
	if texture.SRGB {
		texel = t.Apply(ir.DecodeSRGB, texel)
	}
	f.Body.Add(&ir.Return{Value: texel})
	return f
}

// withinHalf makes a swizzle read from the half of its vector that holds all it picks, if one does.
func withinHalf(e *ir.Expr, halves [2]*ir.Expr) *ir.Expr {
	lanes := e.Lanes()
	half := lanes[0] / 2
	for i := range lanes {
		if lanes[i] -= 2 * half; lanes[i] < 0 || lanes[i] > 1 {
			return e
		}
	}
	var pick func(*ir.Expr) *ir.Expr
	pick = func(e *ir.Expr) *ir.Expr {
		if e.Op.IsBinary() {
			return ir.Binary(e.Op, pick(e.Args[0]), pick(e.Args[1]))
		}
		return ir.Pick(e, lanes...)
	}
	return pick(halves[half])
}

// knownUniform computes the sizes that Unity would feed, since Kage knows them.
func (t *translation) knownUniform(e *ir.Expr, halves map[*ir.Expr][2]*ir.Expr) *ir.Expr {
	name := e.Var().Name
	texture, isTexelSize := strings.CutSuffix(name, "_TexelSize")
	slot := slices.IndexFunc(t.images, func(x *ir.Texture) bool { return x.Name == texture })
	one := ir.Number(ir.Float2, 1)
	known := func(source string, size, xy, zw *ir.Expr) *ir.Expr {
		whole := t.Apply(source, size)
		if halves[whole] = [2]*ir.Expr{xy, zw}; e.Type.Cols <= 2 {
			return ir.Slice(xy, 0, e.Type.Cols)
		}
		return ir.Slice(whole, 0, e.Type.Cols)
	}
	switch {
	case e.Type.Width() == 0 || !e.Type.Scalar.IsFloat():
	case isTexelSize && slot >= 0:
		size := ir.Slice(t.size(t.images[slot]), 0, 2)
		return known("float4 texelSize(float2 size) { return float4(1 / size, size); }", size, ir.Binary(ir.Div, one, size), size)
	case name == ir.ScreenParams || name == "_ScaledScreenParams":
		size := t.builtin("imageDstSize()", ir.Float2)
		return known("float4 screenParams(float2 size) { return float4(size, 1 + 1 / size); }", size, size, ir.Binary(ir.Add, one, ir.Binary(ir.Div, one, size)))
	}
	return e
}
