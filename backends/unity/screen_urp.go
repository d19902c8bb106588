package unity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/edit"
)

// leaveToHeader takes a screen texture from URP's header, which makes it an array under XR.
func (p *port) leaveToHeader(texture string) {
	sampler, size := "sampler"+texture, texture+"_TexelSize"
	changed := slices.Concat(p.undeclare(texture), p.undeclare(sampler), p.undeclare(size))
	if texture == blitTexture {
		markReshaped(changed)
		offered := p.sourceSampler()
		markReshaped(p.renameAll(func(name string) string {
			if name == sampler {
				return offered
			}
			return name
		}))
	}
	var passed []passing
	for b, t := range p.names() {
		if t.Next.Next.Text != texture {
			continue
		}
		call, isCall := t.Call()
		if !isCall || len(call.Args) == 0 || call.Args[0].Compact() != texture {
			continue
		}
		if t.Text == "SAMPLE_DEPTH_TEXTURE" || t.Text == "SAMPLE_DEPTH_TEXTURE_LOD" {
			t.Text = strings.Replace(t.Text, "DEPTH_TEXTURE", "TEXTURE2D", 1)
			call.Last.Append(".r")
		}
		if t.Text == "TEXTURE2D_ARGS" {
			passed = append(passed, passing{t, b})
		} else if !sampleThroughHeader(call, texture) {
			useStereoMacro(t)
		}
	}
	var known *callees
	for _, to := range passed {
		if known == nil {
			known = p.newCallees()
		}
		if !known.takeArrayUnderXR(to) {
			p.warn(to.argument.Pos, "for XR, declare its parameter with TEXTURE2D_X_PARAM and sample it with SAMPLE_TEXTURE2D_X",
				"under single-pass XR this texture is an array, which the function does not take")
		}
	}
	if p.mention(size) != nil {
		p.buffer = append(p.buffer, "#if UNITY_VERSION < 202320\nfloat4 "+size+"; // later versions declare it\n#endif")
	}
}

// sourceSampler picks one of Blit.hlsl's, since the source has none of its own.
func (p *port) sourceSampler() string {
	for _, pass := range p.Original.Passes {
		for _, s := range pass.Program.Usage().Samplers {
			if p.Renamed[s.Texture.Name] == blitTexture && (s.Name == "" || s.Name == "sampler"+s.Texture.Name) {
				return "sampler_" + cmp.Or(map[ir.Filter]string{ir.Point: "Point"}[s.Filter], "Linear") + cmp.Or(map[ir.Wrap]string{ir.Repeat: "Repeat"}[s.Wrap[0]], "Clamp")
			}
		}
	}
	return "sampler_LinearClamp"
}

// sampleThroughHeader uses URP's own function for a plain sample, which also follows dynamic resolution.
func sampleThroughHeader(call edit.Call, texture string) bool {
	if !strings.HasPrefix(call.First.Text, "SAMPLE_TEXTURE2D") || len(call.Args) != 3 || call.Args[1].Compact() != "sampler"+texture {
		return false
	}
	uv, swizzle := call.Args[2].String(), ""
	swizzled := call.Span
	if call.Last.Next.Kind == '.' {
		swizzled.Last = call.Last.Next.Next
		swizzle = swizzled.Last.Text
	}
	switch {
	case texture == depthTexture && (swizzle == "r" || swizzle == "x"):
		swizzled.Replace("SampleSceneDepth(" + uv + ")")
	case texture != opaqueTexture:
		return false
	case swizzle == "rgb" || swizzle == "xyz":
		swizzled.Replace("SampleSceneColor(" + uv + ")")
	case swizzle != "" && !strings.ContainsAny(swizzle, "aw"):
		call.Replace("SampleSceneColor(" + uv + ")")
	default:
		call.Replace("half4(SampleSceneColor(" + uv + "), 1)")
	}
	return true
}
