package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/edit"
	"github.com/shaderport/shaderport/parser/preproc"
)

func (p *port) editShaderLab() {
	p.setLightModes()
	p.replaceGrabs()
	p.setState()
	p.setProperties()
	p.setFallback()
	if p.To == URP {
		setTag(p.subShaderBody(), "RenderPipeline", "UniversalPipeline")
	} else {
		setTag(p.subShaderBody(), "RenderPipeline", "")
	}
	setTag(p.subShaderBody(), "LightMode", "")
	p.setLanguage()
}

// rename gives the variant a name of its own, so that both can be in one project.
func (p *port) rename() {
	form := ""
	if p.Reshaped {
		form = map[bool]string{true: " Full Screen", false: " Quad"}[p.FullScreen]
	}
	suffix, stem := " ("+p.To.String()+form+")", p.Original.Name
	for _, earlier := range []Pipeline{URP, Builtin} {
		stem, _, _ = strings.Cut(stem, " ("+earlier.String())
	}
	if p.Name = stem + suffix; p.Name == p.Original.Name {
		p.Name += suffix
	}
	p.main.text.Before.Next.Next.Text = `"` + p.Name + `"`
}

func (p *port) subShaderBody() edit.Range { return p.at(p.SubShader.Pos).Next.Inside() }

func (p *port) shaderBody() edit.Range { return p.main.text.Find("{").Inside() }

// commands finds the statements that stand directly in a block and start with a word.
func commands(body edit.Range, word string) (found []*edit.Token) {
	for _, t := range outermost(body) {
		if strings.EqualFold(t.Text, word) {
			found = append(found, t)
		}
	}
	return found
}

// outermost lists the tokens that stand directly in a block.
func outermost(body edit.Range) (found []*edit.Token) {
	for t := body.Before.Next; t != body.After && t.Kind != preproc.EOF; t = t.Next {
		if language, isCode := codeLanguage(t.Text); isCode {
			for end := "END" + language; t.Text != end && t.Next.Kind != preproc.EOF; {
				t = t.Next
			}
		} else if t.Kind == '{' || t.Kind == '[' {
			t = t.Inside().After
		} else {
			found = append(found, t)
		}
	}
	return found
}

func firstIndent(body edit.Range) string {
	if first := body.Before.Next; first.StartsLine() {
		return first.Indent()
	}
	return body.Before.Indent() + "    "
}

// setTag removes the tag if the value is "".
func setTag(body edit.Range, key, value string) {
	pair := `"` + key + `" = "` + value + `"`
	all := commands(body, "Tags")
	for _, tags := range all {
		inside := tags.Next.Inside()
		for t := range inside.Tokens() {
			if !strings.EqualFold(t.Text, `"`+key+`"`) || t.Next.Kind != '=' {
				continue
			}
			if t.Next.Next.Text = `"` + value + `"`; value == "" {
				edit.Span{First: t, Last: t.Next.Next}.Delete()
			}
			if inside.Empty() {
				command(tags).Delete()
			}
			return
		}
	}
	switch {
	case value == "":
	case all == nil:
		body.Before.AddLines(firstIndent(body), "Tags { "+pair+" }")
	case all[0].Next.Next.StartsLine():
		all[0].Next.Inside().After.Prev.AddLines(all[0].Next.Next.Indent(), pair)
	default:
		all[0].Next.Inside().After.Prev.Append(" " + pair)
	}
}

// setState gives a blit no depth and no culling, and lets nearer objects hide a quad.
func (p *port) setState() {
	if !p.movesVertices() {
		return
	}
	depthTest, wanted := "Always", ir.Always
	if !p.FullScreen {
		depthTest, wanted = "LEqual", ir.DefaultState().DepthTest
		setTag(p.subShaderBody(), "RenderType", "Transparent")
		setTag(p.subShaderBody(), "Queue", "Transparent")
	}
	for i, pass := range p.passes {
		var missing []string
		set := func(word, value string, already bool) {
			own := commands(pass.body, word)
			if len(p.passes) == 1 && own == nil {
				own = commands(p.subShaderBody(), word)
			}
			if !already && own != nil && own[0].Next.Kind == preproc.Ident {
				own[0].Next.Text = value
			} else if !already {
				missing = append(missing, word+" "+value)
			}
		}
		state := p.Original.Passes[i].State
		set("Cull", "Off", state.Cull == ir.CullNone)
		set("ZWrite", "Off", !state.DepthWrite)
		set("ZTest", depthTest, state.DepthTest == wanted)
		if missing != nil {
			pass.body.Before.AddLines(firstIndent(pass.body), strings.Join(missing, " "))
		}
	}
}

// setProperties follows the uniforms that were renamed. Graphics.Blit needs its source to be a property, and URP does not.
func (p *port) setProperties() {
	const source = `[HideInInspector] _MainTex ("Source", 2D) = "white" {}`
	needsSource := p.To == Builtin && p.FullScreen
	blocks := commands(p.shaderBody(), "Properties")
	if blocks == nil {
		if body := p.shaderBody(); needsSource {
			body.Before.AddLines(firstIndent(body), "Properties\n{\n"+indented(source)+"\n}")
		}
		return
	}
	body := blocks[0].Next.Inside()
	declarations := map[string][]*edit.Token{}
	for _, t := range outermost(body) {
		if t.Next.Kind == '(' {
			declarations[t.Text] = append(declarations[t.Text], t)
		}
	}
	for _, property := range p.Original.Properties {
		found := declarations[property.Name]
		if len(found) > 0 { // a name may be declared twice
			declarations[property.Name] = found[1:]
		}
		name, renamed := p.Renamed[property.Name]
		switch {
		case len(found) == 0:
		case property.Name == mainTexture && needsSource && p.wasScreen:
			needsSource = false
		case p.isSource(property.Name) || slices.Contains([]string{mainTexture, blitTexture, grabTexture, opaqueTexture}, name):
			textureProperty(found[0]).Delete()
		case renamed:
			found[0].Text = name
			p.warn(found[0].Pos, "set it again in each material", "%s means something else in the variant, so the property is %s there", diag.Quote(property.Name), diag.Quote(name))
		}
	}
	if needsSource {
		body.Before.AddLines(firstIndent(body), source)
	} else if body.Empty() && strings.TrimSpace(body.After.Space) == "" {
		command(blocks[0]).Delete()
	}
}

// textureProperty returns one with its attributes and its default.
func textureProperty(name *edit.Token) edit.Span {
	s := edit.Span{First: name, Last: name.Next.Inside().After.Next.Next}
	if s.Last.Next.Kind == '{' {
		s.Last = s.Last.Next.Inside().After
	}
	for s.First.Prev.Kind == ']' {
		for s.First = s.First.Prev; s.First.Kind != '[' && s.First.Kind != preproc.EOF; {
			s.First = s.First.Prev
		}
	}
	return s
}

// solidShaders have passes for shadows and depth.
var solidShaders = map[Pipeline]string{URP: "Universal Render Pipeline/Lit", Builtin: "VertexLit"}

// setFallback replaces one of Unity's own shaders, which belong to one pipeline.
func (p *port) setFallback() {
	for _, t := range commands(p.shaderBody(), "Fallback") {
		if p.from == p.To && !p.Reshaped || t.Next.Kind != preproc.String {
			continue
		}
		queue := strings.ToLower(p.SubShader.Tags["queue"])
		isSolid := !p.FullScreen && !p.Reshaped && !strings.HasPrefix(queue, "transparent") && !strings.HasPrefix(queue, "overlay") &&
			slices.ContainsFunc([]string{"Diffuse", "Specular", "VertexLit", "Standard", "Lit"}, func(word string) bool { return strings.Contains(t.Next.Text, word) })
		if t.Next.Text = "Off"; isSolid {
			t.Next.Text = `"` + solidShaders[p.To] + `"`
		}
	}
	for _, t := range commands(p.subShaderBody(), "PackageRequirements") {
		if p.from != p.To {
			command(t).Delete()
		}
	}
}

// setLanguage changes the words around each block. CGPROGRAM brings Built-in's headers unasked.
func (p *port) setLanguage() {
	language := map[Pipeline]string{URP: "HLSL", Builtin: "CG"}[p.To]
	for _, b := range p.blocks {
		old, isCode := codeLanguage(b.Before.Text)
		if !isCode {
			continue
		}
		if !b.isProgram() && slices.ContainsFunc(p.passes, func(pass *pass) bool { return pass.program != nil && pass.Language != old }) {
			panic(p.refusal(b.Before.Pos, "this block is for %sPROGRAM alone, and every pass of the variant is in one language", old).WithHint("move it into the passes that need it"))
		}
		b.Before.Text, b.After.Text = language+b.Before.Text[len(old):], "END"+language
	}
}
