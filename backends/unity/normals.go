package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// bindNormals reads the scene's normals from where the new pipeline keeps them. Built-in has them in view space, packed
// with the depth; URP has them in world space. The rules have already dealt with URP's SampleSceneNormals.
func (p *port) bindNormals() {
	old := normalsTexture
	if p.To == URP {
		old = depthNormalsTexture
		helper, _ := p.rules.find("SampleSceneDepthNormals")
		for _, t := range p.names() {
			if call, isCall := t.Call(); isCall && strings.HasPrefix(t.Text, "SAMPLE_TEXTURE2D") && len(call.Args) > 2 && call.Args[0].Compact() == old {
				call.Replace(p.carry(helper, t.Pos) + "(" + call.Args[2].String() + ")")
			}
		}
	}
	if p.from == p.To {
		return
	}
	if p.mentions(old) == 1 {
		p.undeclare(old)
		p.undeclare("sampler" + old)
		p.renameTexture(old, depthTexture) // for its size
		delete(p.Renamed, old)
	} else if use := p.mention(old); use != nil && slices.Contains(p.textures(ir.SceneNormals), old) {
		panic(p.refusal(use.Pos, "%v has no %s, and only a plain sample of it can be made from what it does have", p.To, diag.Quote(old)).
			WithHint("sample it with tex2D in Built-in, or with SampleSceneNormals in URP"))
	}
}
