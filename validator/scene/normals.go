package scene

import (
	"math"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// The textures in which the pipelines keep the scene's normals.
const (
	BuiltinNormals = "_CameraDepthNormalsTexture"
	URPNormals     = "_CameraNormalsTexture"

	// PackedNormals is the keyword under which URP reads its normals from unsigned bytes, the only kind that a scene has.
	PackedNormals = "_GBUFFER_NORMALS_OCT"
)

// AgreeOnNormals returns a texture as it must be for both pipelines to see the same normals and the same depths.
func (s *Scene) AgreeOnNormals(t *ir.Texture, pixels *interp.Texture) *interp.Texture {
	if t.Name != URPNormals && t.Role != ir.SceneDepth {
		return pixels
	}
	agreed := s.screen.backdropNormals()
	agreed.Float = t.Role == ir.SceneDepth
	for i, texel := range agreed.Texels {
		if agreed.Texels[i] = packedNormal(texel); agreed.Float {
			digits := float64(texel>>16&255*255+texel>>24) + 0.1 // clear of where a digit wraps around
			agreed.Texels[i] = math.Float32bits(s.rawDepth(digits / (255 * 255) * s.Camera.Far))
		}
	}
	return agreed
}

// packedNormal takes Built-in's stereographic normal in view space to URP's octahedral one in the world, in 12 bits an axis.
func packedNormal(texel uint32) uint32 {
	x, y := (float64(texel&255)/127.5-1)*1.7777, (float64(texel>>8&255)/127.5-1)*1.7777
	scale := 2 / (x*x + y*y + 1)
	x, y, z := x*scale, y*scale, 1-scale // the camera looks along +z
	sum := math.Abs(x) + math.Abs(y) + math.Abs(z)
	fold := max(-z/sum, 0)
	bits := func(c float64) uint32 { return uint32((c/sum+math.Copysign(fold, c)+1)*2047.5 + 0.5) }
	return bits(x)&255 | bits(y)&255<<8 | (bits(x)>>8|bits(y)>>8<<4)<<16 | 255<<24
}
