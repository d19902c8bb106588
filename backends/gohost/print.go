package gohost

import (
	"bytes"
	"fmt"
	"go/format"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
)

// identifiers are what a binding adds to its package.
type identifiers struct {
	params, constructor, program string
	keywords                     string // "" if there is one variant
	sources                      []string
}

func (b *binding) names(name string) identifiers {
	hidden := unexported(name)
	n := identifiers{params: name, constructor: "New" + name, program: hidden + "Program", sources: []string{hidden + "Source"}}
	if len(b.variants) > 1 {
		n.program, n.keywords, n.sources = hidden+"Programs", name+"Keywords", nil
		for i := range b.variants {
			n.sources = append(n.sources, fmt.Sprint(hidden, "Source", i))
		}
	}
	return n
}

func (n identifiers) all() []string {
	all := append([]string{n.params, n.constructor, n.program}, n.sources...)
	if n.keywords != "" {
		all = append(all, n.keywords)
	}
	return all
}

// printer writes a binding's file.
type printer struct {
	*binding
	identifiers
	alone    bool
	shadowed bool                     // another shader's name differs only in case, and Go refuses to embed both
	beside   func(stem string) string // gives the path from the Go file

	text bytes.Buffer
}

func (p *printer) line(format string, args ...any) { fmt.Fprintf(&p.text, format+"\n", args...) }

// comment wraps text that has no line breaks of its own. No line starts with a word of the user's that could be a directive.
func (p *printer) comment(format string, args ...any) {
	const width = 110
	line := "//"
	for word := range strings.FieldsSeq(fmt.Sprintf(format, args...)) {
		if startsPlainly := 'a' <= word[0]|0x20 && word[0]|0x20 <= 'z'; len(line)+len(word) >= width && line != "//" && startsPlainly {
			p.line("%s", line)
			line = "//"
		}
		line += " " + word
	}
	p.line("%s", line)
}

func (p *printer) file(header, packageName string) ([]byte, error) {
	var imports []string
	if slices.ContainsFunc(p.variants, p.embeds) {
		imports = []string{`_ "embed"`}
	}
	p.line("%s\n\npackage %s\n\n%s", header, packageName, importBlock(imports...))
	p.parameters()
	if p.keywords != "" {
		p.keywordStruct()
	}
	p.defaults()
	p.draw()
	p.programs()
	return format.Source(p.text.Bytes())
}

func (p *printer) sourcePath(v Variant) string { return p.beside(v.Stem) + ".kage" }

func (p *printer) embeds(v Variant) bool { return !p.shadowed && embeddable(p.sourcePath(v)) }

func (p *printer) parameters() {
	m := &p.variants[0].Manifest
	origin, kind := fmt.Sprintf("the Unity shader %q", m.Shader), "drawn on a quad"
	if !p.alone {
		origin = "pass " + title(strconv.Itoa(m.Pass), m.PassName) + ", of " + origin
	}
	if m.Kind == backends.PostEffect {
		kind = "a post effect"
	}
	if on := m.ActiveKeywords(); len(on) > 0 && p.keywords == "" {
		kind += fmt.Sprintf(", with the keywords %q", strings.Join(on, " "))
	}
	p.comment("%s is %s, %s. %s gives it its defaults.", p.params, origin, kind, p.constructor)
	if len(p.fields) == 0 && p.keywords == "" {
		p.line("type %s struct{}\n", p.params)
		return
	}
	p.line("type %s struct {", p.params)
	for _, f := range p.fields {
		p.comment("%s %s", f.name, f.doc)
		p.line("%s %s\n", f.name, f.goType)
	}
	if p.keywords != "" {
		p.line("// Keywords pick the variant that Draw uses.\nKeywords %s", p.keywords)
	}
	p.line("}\n")
}

func (p *printer) defaults() {
	var values string
	for _, f := range p.fields {
		if f.value != "" {
			values += f.name + ": " + f.value + ",\n"
		}
	}
	if key := p.keyOf(p.variants[0].Manifest.Keywords); p.keywords != "" && key != "{}" {
		values += "Keywords: " + p.keywords + key + ",\n"
	}
	if values != "" {
		values = "\n" + values
	}
	p.line("// %s returns the shader's defaults.", p.constructor)
	p.line("func %s() *%s {\nreturn &%[2]s{%s}\n}\n", p.constructor, p.params, values)
}

func (p *printer) draw() {
	if p.source != nil {
		p.comment("Draw draws src on dst through the shader. src is %s, loaded the usual way. %s", p.source.Setting, ifNil(p.source))
	} else {
		p.comment("Draw draws the shader on dst. It has no main texture, so src only gives the quad a size, and may be nil.")
	}
	if p.variants[0].Manifest.Ebitengine.DrawOrder {
		p.comment("In Unity it tests depth, so draw whatever stands in front of it afterwards.")
	}
	p.line("func (p *%s) Draw(dst, src *ebiten.Image, op *DrawOptions) {", p.params)
	if p.keywords != "" {
		p.line("d := %s[p.Keywords].begin(dst, src, op)", p.program)
	} else {
		p.line("d := %s.begin(dst, src, op)", p.program)
	}
	for _, s := range p.steps {
		p.line("%s", s.code)
	}
	p.line("d.draw()\n}\n")
}

func (p *printer) programs() {
	if p.keywords == "" {
		p.line("var %s = &kageProgram%s\n", p.program, program(&p.variants[0].Manifest, p.sources[0]))
	} else {
		p.line("var %s = map[%s]*kageProgram{", p.program, p.keywords)
		for i, v := range p.variants {
			p.line("%s: %s,", p.keyOf(v.Manifest.Keywords), program(&v.Manifest, p.sources[i]))
		}
		p.line("}\n")
	}
	for i, v := range p.variants {
		path := p.sourcePath(v)
		switch {
		case !p.embeds(v):
			p.comment("%s is a copy of %q, which go:embed cannot take.", p.sources[i], path)
			p.line("const %s = `%s`\n", p.sources[i], strings.ReplaceAll(v.Source(".kage"), "`", "` + \"`\" + `"))
		case strings.Contains(path, " "):
			p.line("//go:embed %q\nvar %s string\n", path, p.sources[i])
		default:
			p.line("//go:embed %s\nvar %s string\n", path, p.sources[i])
		}
	}
}

func program(m *backends.Manifest, source string) string {
	text := "{\nsource: " + source + ",\n"
	if len(m.Textures) > 0 {
		images := make([]string, len(m.Textures))
		for _, t := range m.Textures {
			images[t.Binding] = strconv.Quote(t.Setting)
		}
		text += "textures: []string{" + strings.Join(images, ", ") + "},\n"
	}
	if m.Kind == backends.PostEffect {
		text += "postEffect: true,\n"
	}
	return text + "blend: " + blend(m.Ebitengine.Blend) + ",\n}"
}

func blend(b ir.Blend) string {
	uniform := func(src, dst ir.Factor) bool {
		return b.Color == b.Alpha && b.Color == ir.Equation{Src: src, Dst: dst, Op: ir.BlendAdd}
	}
	switch {
	case b == ir.NoBlend:
		return "ebiten.BlendCopy"
	case uniform(ir.FactorOne, ir.OneMinusSrcAlpha):
		return "ebiten.BlendSourceOver"
	case uniform(ir.FactorOne, ir.FactorOne):
		return "ebiten.BlendLighter"
	}
	factor := func(f ir.Factor) string {
		name := strings.NewReplacer("Src", "Source", "Dst", "Destination").Replace(exported(string(f), ""))
		if strings.HasSuffix(name, "Source") || strings.HasSuffix(name, "Destination") {
			return name + "Color"
		}
		return name
	}
	equation := func(channels string, e ir.Equation) string {
		text := fmt.Sprintf("BlendFactorSource%s: ebiten.BlendFactor%s,\nBlendFactorDestination%[1]s: ebiten.BlendFactor%[3]s,\n", channels, factor(e.Src), factor(e.Dst))
		if e.Op != ir.BlendAdd {
			text += fmt.Sprintf("BlendOperation%s: ebiten.BlendOperation%s,\n", channels, exported(string(e.Op), ""))
		}
		return text
	}
	return "ebiten.Blend{\n" + equation("RGB", b.Color) + equation("Alpha", b.Alpha) + "}"
}
