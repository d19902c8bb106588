package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/edit"
	"github.com/shaderport/shaderport/parser/preproc"
	"github.com/shaderport/shaderport/parser/shaderlab"
)

// at returns the shader's token at a position.
func (g *program) at(pos diag.Pos) *edit.Token {
	t := g.main.text.Before.Next
	for t.Pos != pos && t.Kind != preproc.EOF {
		t = t.Next
	}
	return t
}

// command returns a ShaderLab statement of one word and a block or an argument.
func command(first *edit.Token) edit.Span {
	if first.Next.Kind == '{' {
		return edit.Span{First: first, Last: first.Next.Inside().After}
	}
	return edit.Span{First: first, Last: first.Next}
}

// keepChosenPasses takes out what was not loaded, and so cannot be proven: other SubShaders, and passes for shadows and depth.
// A shader that is already in the right pipeline and form keeps all of them.
func (p *port) keepChosenPasses() {
	var dropped []diag.Pos
	for _, other := range p.Lab.SubShaders {
		if other != p.SubShader {
			dropped = append(dropped, other.Pos)
		}
	}
	for index, source := range p.SubShader.Passes {
		chosen := slices.ContainsFunc(p.Original.Passes, func(loaded *ir.Pass) bool { return loaded.Index == index })
		switch {
		case source.Grab != "":
		case !chosen:
			dropped = append(dropped, source.Pos)
		case source.Use != "":
			panic(p.refusal(source.Pos, "UsePass takes a pass as it is, from a shader that this variant cannot change").WithHint("copy the pass into this shader"))
		case source.Bare:
			panic(p.refusal(source.Pos, "this program is in no Pass").WithHint("put Pass { } around it"))
		default:
			p.passes = append(p.passes, &pass{Pass: source, body: p.at(source.Pos).Next.Inside()})
		}
	}
	if p.Request.Load.Pass == "" && p.As == "" && p.isFor(p.To) {
		return
	}
	p.dropsPasses = true
	for _, pos := range dropped {
		first := p.at(pos)
		if strings.EqualFold(first.Text, "SubShader") {
			p.warn(pos, "convert it with --subshader", "the variant has only one SubShader, and this one is left out")
		} else if p.Request.Load.Pass == "" {
			p.warn(pos, `for shadows and depth, end the variant with Fallback "`+solidShaders[p.To]+`"`, "the variant leaves this pass out, since the camera does not draw it")
		}
		command(first).Cut()
	}
}

// isFor goes by the tag alone, since no include has been read yet.
func (p *port) isFor(pipeline Pipeline) bool {
	isURP := strings.HasPrefix(p.SubShader.Tags["renderpipeline"], "Universal")
	isCG := !slices.ContainsFunc(p.passes, func(pass *pass) bool { return pass.Language == "HLSL" })
	return pipeline == URP && isURP && !isCG || pipeline == Builtin && isCG
}

// forwardModes are the LightMode tags that URP's forward renderer draws, in its order. It draws one pass for each.
var forwardModes = []string{"SRPDefaultUnlit", "UniversalForward", "UniversalForwardOnly"}

// setLightModes has the new pipeline draw the passes that the old one drew.
func (p *port) setLightModes() {
	var drawn []*pass
	for _, pass := range p.passes {
		switch mode := strings.ToLower(pass.Tags["lightmode"]); {
		case p.FullScreen:
			setTag(pass.body, "LightMode", "")
		case mode == "forwardadd" || mode == "deferred" || strings.HasPrefix(mode, "prepass") || mode == "universalgbuffer":
			if p.from != p.To {
				panic(p.Files.New(diag.UnsupportedLighting, pass.Pos, "%v draws no %s pass", p.To, pass.Tags["lightmode"]).WithHint("convert another pass with --pass"))
			}
		case p.To == Builtin && p.from == URP && (mode == "" || strings.HasPrefix(mode, "universalforward") || mode == "srpdefaultunlit" || mode == "universal2d" && len(p.passes) == 1):
			isLit := p.mention("_WorldSpaceLightPos0") != nil || p.mention("_LightColor0") != nil
			setTag(pass.body, "LightMode", map[bool]string{true: "ForwardBase"}[isLit])
		case mode == "" || mode == "always" || mode == "forwardbase" || strings.HasPrefix(mode, "vertex"):
			drawn = append(drawn, pass)
		case p.from != p.To:
			p.warn(pass.Pos, "draw it from a script, or remove the tag", "%v does not draw a pass whose LightMode is %s", p.To, diag.Quote(pass.Tags["lightmode"]))
		}
	}
	if p.To == Builtin {
		return
	}
	modes := forwardModes
	if len(drawn) == 1 {
		if mode := strings.ToLower(drawn[0].Tags["lightmode"]); mode == "" {
			return
		} else if mode != "always" { // with the first tag, the 2D renderer draws it too
			modes = forwardModes[1:]
		}
	}
	if len(drawn) > len(modes) {
		panic(p.refusal(drawn[len(modes)].Pos, "URP draws at most %d passes of a material, and this is one more", len(modes)).
			WithHint("if a script blits with these passes, pass --geometry fullscreen; or else convert one with --pass"))
	}
	for i, pass := range drawn {
		setTag(pass.body, "LightMode", modes[i])
	}
}

// replaceGrabs puts the opaque texture in the place of a GrabPass, or the reverse.
func (p *port) replaceGrabs() {
	if p.isGrabbed() && (p.from != Builtin || p.Reshaped) {
		first := p.passes[0].body.Before.Prev
		first.Prev.AddLines(first.Indent(), "\nGrabPass { }")
		spaceOut(first)
		p.warn(first.Pos, "name the GrabPass and its texture alike to have all such objects share one copy",
			"the GrabPass copies the screen for each object that is drawn, with the transparent ones behind it")
	}
	drew := false
	for _, source := range p.SubShader.Passes {
		kept := slices.ContainsFunc(p.passes, func(pass *pass) bool { return pass.Pass == source })
		if drew = drew || kept; source.Grab == "" || p.To == Builtin && !p.Reshaped {
			continue
		}
		if drew && p.grabsAfter(source) {
			panic(p.refusal(source.Pos, "this GrabPass sees what the pass before it drew, and URP copies the screen only once").
				WithHint("make each pass a full-screen effect, with --pass and --as fullscreen"))
		}
		command(p.at(source.Pos)).Cut()
	}
	if p.To == URP && (p.from != URP || p.Reshaped) && !p.FullScreen && (p.mention("SampleSceneColor") != nil || p.mention(opaqueTexture) != nil) {
		setTag(p.subShaderBody(), "Queue", p.transparentQueue())
		p.warn(p.passes[0].Pos, "switch on Opaque Texture in the URP asset, and set Opaque Downsampling to None",
			"the variant reads URP's opaque texture, which has no transparent objects in it, and by default half the resolution")
	}
	if p.To == URP && p.from != URP && !p.FullScreen && p.textures(ir.SceneDepth) != nil {
		p.warn(p.passes[0].Pos, "switch on Depth Texture in the URP asset", "the variant reads URP's depth texture, which is off by default")
	}
}

func (p *port) grabsAfter(grab *shaderlab.Pass) bool {
	return slices.ContainsFunc(p.passes, func(pass *pass) bool { return pass.Pos > grab.Pos })
}

// transparentQueue returns the shader's own queue if it is drawn after the opaque objects have been copied.
func (p *port) transparentQueue() string {
	queue := p.SubShader.Tags["queue"]
	if name := strings.ToLower(queue); strings.HasPrefix(name, "transparent") || strings.HasPrefix(name, "overlay") {
		return queue
	}
	return "Transparent"
}
