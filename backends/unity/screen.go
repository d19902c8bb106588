package unity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/edit"
)

// The names under which the pipelines bind pictures of the screen.
const (
	mainTexture         = "_MainTex"
	blitTexture         = "_BlitTexture"
	grabTexture         = "_GrabTexture"
	opaqueTexture       = "_CameraOpaqueTexture"
	depthTexture        = "_CameraDepthTexture"
	normalsTexture      = "_CameraNormalsTexture"
	depthNormalsTexture = "_CameraDepthNormalsTexture"
)

var motionTextures = map[Pipeline]string{Builtin: "_CameraMotionVectorsTexture", URP: "_MotionVectorTexture"}

// isSource reports whether the original gets its post effect's picture under a name.
func (p *port) isSource(name string) bool {
	return p.wasScreen && (name == mainTexture || name == blitTexture || slices.Contains(p.sources, name))
}

func (p *port) convertTextures() {
	p.dropDeadFlips()
	if p.To == URP {
		p.splitSamplers()
	}
	p.spellOutSceneColor()
	source, sceneColor := mainTexture, grabTexture
	if p.To == URP {
		source, sceneColor = blitTexture, opaqueTexture
	}
	grabs := append(p.grabNames(), p.textures(ir.SceneColor)...)
	sources := p.textures(ir.SourceTexture)
	switch {
	case !p.wasScreen && p.FullScreen:
		p.renameTexture(mainTexture, withPrefix("Custom", mainTexture)) // a material's own picture
		sources, grabs = grabs, nil
	case p.wasScreen && !p.FullScreen:
		source, sources = sceneColor, append(sources, mainTexture, blitTexture)
	case p.wasScreen && p.To == Builtin && grabs != nil && sources != nil:
		panic(p.refusal(p.mention(grabs[0]).Pos, "a Built-in post effect has its source, and no picture of the opaque objects as well"))
	case p.wasScreen && p.To == Builtin:
		sources, grabs = slices.Concat(sources, grabs, []string{blitTexture}), nil
	case p.wasScreen:
		sources = append(sources, mainTexture)
	default:
		sources = nil
	}
	if p.from != p.To {
		p.renameTexture(motionTextures[map[Pipeline]Pipeline{URP: Builtin, Builtin: URP}[p.To]], motionTextures[p.To])
	}
	for _, name := range sources {
		markReshaped(p.bind(name, source))
	}
	for _, name := range append(grabs, opaqueTexture) {
		p.bind(name, sceneColor)
	}
	p.bindNormals()
	if p.To == URP {
		for _, name := range []string{blitTexture, opaqueTexture, depthTexture, normalsTexture} {
			p.leaveToHeader(name)
		}
		return
	}
	p.joinSamplers()
	p.turnGrabUpright()
}

// spellOutSceneColor shows which texture URP's function reads, where the source is to take its place.
func (p *port) spellOutSceneColor() {
	for _, t := range p.names() {
		if call, isCall := t.Call(); isCall && t.Text == "SampleSceneColor" && !p.own[t.Text] && p.Reshaped && p.FullScreen {
			call.Replace("SAMPLE_TEXTURE2D(" + opaqueTexture + ", sampler" + opaqueTexture + ", " + call.First.Next.Inside().Span().String() + ").rgb")
		}
	}
}

func (p *port) grabNames() (names []string) {
	for _, pass := range p.SubShader.Passes {
		if pass.Grab != "" {
			names = append(names, pass.Grab)
		}
	}
	return names
}

// renameTexture renames the uniforms that go with a texture too.
func (p *port) renameTexture(from, to string) []*file {
	names := map[string]string{from: to, "sampler" + from: "sampler" + to, from + "_ST": to + "_ST", from + "_TexelSize": to + "_TexelSize"}
	return p.renameAll(func(name string) string { return cmp.Or(names[name], name) })
}

// bind gives a picture of the screen its new name. It is never tiled or offset.
func (p *port) bind(from, to string) (changed []*file) {
	if p.mention(from) == nil && p.mention(from+"_TexelSize") == nil {
		return nil
	}
	tiling := from + "_ST"
	changed = p.undeclare(tiling)
	for b, t := range p.names() {
		if t.Text != from && t.Text != tiling && t.Text != "TRANSFORM_TEX" {
			continue
		}
		call, isCall := t.Call()
		switch {
		case t.Text == tiling:
			t.Span().Replace("float4(1, 1, 0, 0)")
		case isCall && t.Text == "TRANSFORM_TEX" && len(call.Args) == 2 && call.Args[1].Compact() == from:
			call.Replace(edit.Substitute("uv.xy", parametersNamed("uv"), call.Args))
		case p.To == Builtin && t.Text == from && t.Next.Kind == '.' && strings.HasSuffix(t.Next.Next.Next.Next.Text, "_LinearClamp"):
			t.Next.Next.Next.Next.Text = "sampler" + from // that is how a render texture is sampled anyway
			p.declareOnce("sampler"+from, "SamplerState sampler"+from+";")
		default:
			continue
		}
		changed = append(changed, b.file)
	}
	if from == to {
		return changed
	}
	if p.To == Builtin && p.declared(to) && p.declared(from) { // two names become one
		p.undeclare(to)
		p.undeclare("sampler" + to)
		p.hoist(from, "sampler"+from)
	}
	if p.To == Builtin && p.from != Builtin && p.mention(from+"_TexelSize") != nil { // URP's may be declared for some versions only
		p.undeclare(from + "_TexelSize")
		p.undeclare(to + "_TexelSize")
		p.declare("float4 " + from + "_TexelSize;")
	}
	if p.To == Builtin && to == mainTexture {
		for _, t := range p.names() {
			if t.Text == "ComputeGrabScreenPos" {
				t.Text = "ComputeScreenPos"
			}
		}
	}
	return append(changed, p.renameTexture(from, to)...)
}

func (p *port) declared(name string) bool {
	for _, item := range p.items() {
		if item.Kind != edit.Function && slices.ContainsFunc(item.Declares(), named(name)) {
			return true
		}
	}
	return false
}

func (p *port) declareOnce(name, code string) {
	if !p.declared(name) {
		p.declare(code)
	}
}

// hoist declares a texture and its sampler before all of the author's code.
func (p *port) hoist(texture, sampler string) {
	for b, item := range p.items() {
		if b != p.prelude && item.Kind == edit.Variables && slices.ContainsFunc(item.Declares(), named(texture)) {
			declaration := item.Variables[0].Type.Text + " " + texture + ";"
			p.undeclare(texture)
			p.declare(declaration)
			if p.undeclare(sampler) != nil {
				p.declare("SamplerState " + sampler + ";")
			}
			return
		}
	}
}

// turnGrabUpright has each sample of a new GrabPass take a uv of the screen.
func (p *port) turnGrabUpright() {
	if p.from == Builtin && !p.Reshaped || !p.isGrabbed() {
		return
	}
	helper, _ := p.rules.find("ScreenToGrab")
	for _, t := range p.names() {
		if t.Text != grabTexture || isDeclaredAt(t) {
			continue
		}
		call, isCall := t.Prev.Prev.Call()
		if t.Next.Kind == '.' {
			call, isCall = t.Next.Next.Call()
		}
		switch way := t.Prev.Prev.Text; {
		case isCall && (way == "tex2D" || strings.HasPrefix(call.First.Text, "Sample") && t.Next.Kind == '.'):
			call.Args[1].Replace(p.carry(helper, t.Pos) + "(" + call.Args[1].String() + ")")
		case isCall && way == "tex2Dlod":
			at, lod := p.splitCoordinates(call.Args[1], "xy")
			call.Args[1].Replace("float4(" + p.carry(helper, t.Pos) + "(" + at + "), 0, " + lod + ")")
		default:
			p.warn(t.Pos, "set Camera.forceIntoRenderTexture, or turn HDR or MSAA on",
				"a grab is upside down where Direct3D, Metal or Vulkan draws straight to the screen, and this use of it cannot be turned over")
		}
	}
}

func (p *port) isGrabbed() bool {
	return p.To == Builtin && !p.FullScreen && p.mention(grabTexture) != nil
}

// dropDeadFlips removes Built-in's test for a picture that is upside down, which no picture in the variant ever is.
func (p *port) dropDeadFlips() {
	if p.from != Builtin || p.To == Builtin && !p.Reshaped {
		return
	}
	for _, t := range p.names() {
		if t.Text != "UNITY_UV_STARTS_AT_TOP" || !strings.HasPrefix(t.Command(), "if") || t.Prev != t.Directive.Next || t.Next.Directive == t.Directive || t.Next.Text != "if" {
			continue
		}
		test := t.Next.Next.Inside()
		if _, comparison, found := strings.Cut(test.Span().Compact(), "_TexelSize.y<"); !found || strings.Trim(comparison, "0.fF") != "" {
			continue
		}
		last := statement(test.After.Next).Last
		if test.After.Next.Kind == '{' {
			last = test.After.Next.Inside().After
		}
		if last.Next.Command() == "endif" {
			edit.Span{First: t.Directive, Last: last.Next.Line().Last}.Cut()
		}
	}
}
