package unity

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/parser/edit"
	headers "github.com/shaderport/shaderport/parser/unity"
)

//go:embed rules names
var data embed.FS

// library holds the definitions of some headers, by name. The first header to define a name has it.
type library []*headerText

// headerText is one of our headers, or a file of rules. It is shared, and never changed.
type headerText struct {
	name        string
	items       []edit.Item
	definitions map[string][]edit.Item
	includes    []string
}

// definition is all that a header declares under one name.
type definition struct {
	name   string
	header *headerText
	items  []edit.Item
}

func (l library) find(name string) (definition, bool) {
	for _, h := range l {
		if items := h.definitions[name]; items != nil {
			return definition{name, h, items}, true
		}
	}
	return definition{}, false
}

func (l library) has(name string) bool {
	_, found := l.find(name)
	return found
}

// with adds headers, and those that they include.
func (l library) with(names ...string) library {
	for _, name := range names {
		if !slices.ContainsFunc(l, func(h *headerText) bool { return h.name == name }) {
			h := loadHeader(name)
			l = append(l, h).with(h.includes...)
		}
	}
	return l
}

var loadedHeaders sync.Map

// loadHeader reads a stand-in, or "rules/NAME". One that does not exist is empty.
func loadHeader(name string) *headerText {
	load, ok := loadedHeaders.Load(name)
	if !ok {
		load, _ = loadedHeaders.LoadOrStore(name, sync.OnceValue(func() *headerText { return readHeader(name) }))
	}
	return load.(func() *headerText)()
}

func readHeader(name string) *headerText {
	rules, _ := data.ReadFile(name + ".hlsl")
	standIn, _ := headers.Header("<unity>/" + name)
	text := edit.Parse(string(rules)+standIn.Text, 0)
	h := &headerText{name: name, definitions: map[string][]edit.Item{}}
	for t := range text.Tokens() {
		if t.Directive == t && t.Command() == "include" {
			h.includes = append(h.includes, headers.StandIn(strings.Trim(t.Next.Next.Text, `"`)))
		}
	}
	h.items = text.Outline()
	if slices.ContainsFunc(h.items, isGenerator) {
		h.items = h.generate(text)
	}
	for _, item := range h.items {
		for _, t := range item.Declares() {
			h.definitions[t.Text] = append(h.definitions[t.Text], item)
		}
	}
	return h
}

func isGenerator(item edit.Item) bool {
	return item.Kind == edit.Invocation && strings.HasPrefix(item.First.Text, "SHADERPORT_")
}

// generate writes out the overloads that our headers declare through macros.
func (h *headerText) generate(text edit.Range) []edit.Item {
	own := &headerText{definitions: map[string][]edit.Item{}}
	for _, item := range h.items {
		if item.Kind == edit.Macro {
			own.definitions[item.Name.Text] = []edit.Item{item}
		}
	}
	generators := append(library{own}, library{}.with(h.includes...)...)
	for t := text.Before.Next; t != text.After; {
		d, found := generators.find(t.Text)
		if call, ok := t.Call(); ok && found && t.Directive == nil && strings.HasPrefix(t.Text, "SHADERPORT_") {
			call.Replace(edit.Substitute(d.body(), d.items[0].Variables, call.Args))
		} else {
			t = t.Next
		}
	}
	return edit.Parse(text.String(), 0).Outline()
}

// body returns a macro's, with a line for each of its continued lines.
func (d definition) body() string {
	macro := d.items[0].Body
	if macro.Empty() {
		return ""
	}
	return strings.ReplaceAll(macro.Span().String(), " \\\n    ", "\n")
}

// isPlainMacro reports whether the name is one macro, whatever the platform and the keywords.
func (d definition) isPlainMacro() bool {
	return len(d.items) == 1 && d.items[0].Kind == edit.Macro && d.items[0].Conditions == 0
}

// excerpt returns the definition's text, with the #ifs around it.
func (d definition) excerpt() string {
	var lines []string
	var opened []int // where each open #if is
	wanted := 0      // how many of the lines must stay
	for _, item := range d.header.items {
		switch command := item.First.Command(); {
		case item.Kind == edit.Directive && strings.HasPrefix(command, "if"):
			opened, lines = append(opened, len(lines)), append(lines, item.String())
		case item.Kind == edit.Directive && strings.HasPrefix(command, "el"):
			lines = append(lines, item.String())
		case command == "endif":
			if start := opened[len(opened)-1]; start >= wanted {
				lines = lines[:start]
			} else {
				lines = append(lines, item.String())
				wanted = len(lines)
			}
			opened = opened[:len(opened)-1]
		case !slices.ContainsFunc(item.Declares(), named(d.name)):
		case item.Kind == edit.Variables:
			lines = append(lines, strings.Join(append(slices.Clone(item.Variables[0].Modifiers), item.Variables[0].Type.Text, d.name), " ")+d.initializer(item)+";")
			wanted = len(lines)
		default:
			lines = append(lines, item.String())
			wanted = len(lines)
		}
	}
	return strings.Join(lines, "\n")
}

func (d definition) initializer(item edit.Item) string {
	if v := item.Variables[0]; len(item.Variables) == 1 && v.Name != v.Last {
		return " " + edit.Span{First: v.Name.Next, Last: v.Last}.String()
	}
	return ""
}

// optionalHeaders are included only if the variant uses them.
var optionalHeaders = map[Pipeline][]struct{ standIn, path string }{
	Builtin: {{"builtin/lighting", "UnityLightingCommon.cginc"}},
	URP: {
		{"urp/color", corePackage + "ShaderLibrary/Color.hlsl"},
		{"shared/color", corePackage + "ShaderLibrary/Color.hlsl"},
		{"urp/scaling", corePackage + "ShaderLibrary/DynamicScalingClamping.hlsl"},
		{"urp/opaque", urpPackage + "ShaderLibrary/DeclareOpaqueTexture.hlsl"},
		{"urp/depth", urpPackage + "ShaderLibrary/DeclareDepthTexture.hlsl"},
		{"urp/normals", urpPackage + "ShaderLibrary/DeclareNormalsTexture.hlsl"},
	},
}

const (
	urpPackage  = "Packages/com.unity.render-pipelines.universal/"
	corePackage = "Packages/com.unity.render-pipelines.core/"
)

// isScreenHeader reports whether a header brings a full-screen vertex function, which a new form replaces.
func isScreenHeader(standIn string) bool {
	return standIn == "urp/blit" || standIn == "urp/fullscreen" || standIn == "urp/postprocess"
}

// What a variant may use in each pipeline, whatever its form.
var (
	mainHeaders  = map[Pipeline]string{Builtin: "builtin/cg", URP: "urp/core"}
	extraHeaders = map[Pipeline][]string{URP: {"urp/color", "urp/opaque", "urp/depth", "urp/normals"}}
)

// Prepare reads what every conversion to a pipeline shares, which the first would otherwise wait for.
func Prepare(to Pipeline) {
	library{}.with(mainHeaders[to]).with(extraHeaders[to]...)
	nameLists[string(to)]()
}

func (p *port) openLibraries() {
	if p.from == Builtin {
		p.library = p.library.with("builtin/variables")
	}
	target := library{}.with(mainHeaders[p.To])
	for _, h := range p.headers {
		if h.standIn == "builtin/custom" {
			panic(p.refusal(h.path.Pos, "a Custom Render Texture's shader is the same in every pipeline, and has no other form").WithHint("use it as it is"))
		} else if h.standIn == "" {
			continue
		}
		if p.library = p.library.with(h.standIn); p.from == p.To && !isScreenHeader(h.standIn) {
			target = target.with(h.standIn)
		}
	}
	target = target.with(extraHeaders[p.To]...)
	if p.To == URP && p.FullScreen {
		target = target.with("urp/blit")
	}
	p.offered = map[string]bool{}
	for _, h := range target {
		p.offered[h.name] = h.name != "urp/samplers" || p.FullScreen // in URP 14, only Blit.hlsl has them
	}
	p.rules = library{}.with("rules/"+string(p.from)+"-"+string(p.To), "rules/"+string(p.from), "rules/screen")
	if p.from != p.To {
		p.rules = p.rules.with("rules/to-" + string(p.To))
	}
}

func (d definition) isRule() bool { return strings.HasPrefix(d.header.name, "rules/") }
