package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// builtinInputs start the names of what Built-in fills in for a shader that declares it, and URP does not.
var builtinInputs = []string{"_CameraGBufferTexture", "_CameraReflectionsTexture", "_ShadowMapTexture", "_LightTexture", "_LightBuffer", "unity_Projector"}

// requireInputs refuses a shader that would compile, and then be given nothing by its new pipeline. The reference could not tell.
func (p *port) requireInputs() {
	for _, pass := range p.Original.Passes {
		if s := pass.State.Stencil; s != nil && p.FullScreen && p.To == URP && s.Front.Compare != ir.Always {
			panic(p.Original.Files.New(diag.UnsupportedByTarget, pass.Pos, "this pass tests the stencil, and URP's blit has none").
				WithHint("draw the mask into a texture, and clip by that"))
		}
		if p.To != URP || p.from == URP {
			continue
		}
		refuse := func(name string, pos diag.Pos) {
			if slices.ContainsFunc(builtinInputs, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
				panic(p.Original.Files.New(diag.UnsupportedByTarget, pos, "URP does not fill in %s", diag.Quote(name)))
			}
		}
		for _, s := range pass.Program.Usage().Samplers {
			refuse(s.Texture.Name, s.Texture.Pos)
		}
		for _, v := range pass.Program.Usage().Of(ir.Uniform) {
			refuse(v.Name, v.Pos)
		}
	}
	if p.To != URP || p.from == URP || p.FullScreen {
		return
	}
	if grab := p.mention("ComputeGrabScreenPos"); grab != nil && p.textures(ir.SceneColor) == nil {
		p.warn(grab.Pos, "put that GrabPass in this shader too, and convert it again", "if this reads another shader's GrabPass, nothing fills that texture in URP")
	}
	if sprite := p.Original.Property(mainTexture); sprite != nil && slices.Contains(sprite.Attributes, "PerRendererData") && p.Original.Property("_Stencil") == nil {
		p.warn(p.passes[0].Pos, "from Unity 2023, multiply the colour by unity_SpriteColor and the position's xy by unity_SpriteProps.xy",
			"under the SRP Batcher, a SpriteRenderer's colour and flip do not come with the vertices")
	}
}
