package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/edit"
)

// screenStage is a vertex function that gives a post effect its place and its uv, with its two structs.
type screenStage struct {
	function, input, output string
	position                string
	uvs                     []string // fields of the output, which all hold the same
	code                    string   // if no header has it
}

var (
	blitStage  = screenStage{function: "Vert", input: "Attributes", output: "Varyings", position: "positionCS", uvs: []string{"texcoord", "uv"}}
	imageStage = screenStage{function: "vert_img", input: "appdata_img", output: "v2f_img", position: "pos", uvs: []string{"uv"}}

	knownStages = []screenStage{
		blitStage, imageStage,
		{function: "FullscreenVert", input: "Attributes", output: "Varyings", position: "positionCS", uvs: blitStage.uvs},
		{function: "VertDefault", input: "AttributesDefault", output: "VaryingsDefault", position: "vertex", uvs: []string{"texcoord", "texcoordStereo"}},
	}
)

// stageFor returns the one that a form has in a pipeline.
func stageFor(pipeline Pipeline, fullScreen bool) screenStage {
	stage := imageStage
	if pipeline == URP {
		stage = blitStage
	} else if !fullScreen {
		stage.function, stage.input, stage.output = "vert_quad", "appdata_quad", "v2f_quad"
	}
	if !fullScreen {
		code, _ := data.ReadFile("rules/quad-" + string(pipeline) + ".hlsl")
		stage.code = strings.TrimSpace(string(code))
	}
	return stage
}

func (s screenStage) declares(name string) bool {
	return name == s.function || name == s.input || name == s.output
}

// rebuildVertexStage has each pass take its vertices from the new form's mesh.
func (p *port) rebuildVertexStage() {
	if !p.movesVertices() {
		return
	}
	to := p.stage
	if p.oldQuad.function != "" {
		p.replaceStage(p.oldQuad, to)
	} else {
		p.requireEvenVaryings()
	}
	for _, e := range p.entryPoints("vertex") {
		if p.feed(e, to) && e.block.file == p.main {
			p.dropIfPlain(e.reread(), to)
		}
	}
	for _, from := range knownStages {
		if p.library.has(from.function) {
			p.replaceStage(from, to)
		}
	}
	if to.code != "" {
		p.declare(to.code)
	}
	p.findOwnNames()
}

// replaceStage renames the old headers' full-screen function and structs to the new ones.
func (p *port) replaceStage(from, to screenStage) {
	if !p.own[from.output] {
		p.renameFields(p.blocks, from, to)
	}
	names := map[string]string{from.function: to.function, from.input: to.input, from.output: to.output}
	for b, t := range p.names() {
		if name := names[t.Text]; name != "" && name != t.Text && !p.own[t.Text] {
			t.Text, b.file.reshaped = name, true
		}
	}
}

// renameFields follows each variable of a stage's output through the function that declares it.
func (p *port) renameFields(blocks []*block, from, to screenStage) {
	for b, item := range itemsOf(blocks) {
		variables, uvs := map[string]bool{}, map[string]bool{}
		if item.Kind == edit.Macro && item.Body.Find(".") != nil { // it may name any function's variable
			for _, t := range namesOf(p.scope(b)) {
				variables[t.Text] = variables[t.Text] || t.Prev.Text == from.output
			}
		}
		var written *edit.Token
		for t := range item.Tokens() {
			if t.Prev.Text == from.output && t.IsName() {
				variables[t.Text] = true
			}
			if field := t.Next.Next; !variables[t.Text] || !t.IsName() || t.Next.Kind != '.' {
				continue
			} else if field.Text == from.position {
				field.Text = to.position
			} else if !slices.Contains(from.uvs, field.Text) {
				continue
			} else if restatesUV(t, to.uvs[0]) {
				statement(t).Delete()
			} else {
				if uvs[field.Text], field.Text = true, to.uvs[0]; isWritten(t) {
					written = field
				}
				if written != nil && len(uvs) > 1 && item.Name != nil && item.Name.Prev.Text != from.output {
					panic(p.refusal(written.Pos, "%s has one uv, and this function changes one of two", diag.Quote(to.output)).WithHint("copy it to a local variable first"))
				}
			}
		}
	}
}

// restatesUV recognises o.texcoordStereo = TransformStereoScreenSpaceTex(o.texcoord, 1).
func restatesUV(variable *edit.Token, uv string) bool {
	text := statement(variable).Compact()
	return strings.Contains(text, "Stereo=TransformStereoScreenSpaceTex("+variable.Text+".") || strings.HasSuffix(text, "Stereo="+variable.Text+"."+uv+";")
}

// dropIfPlain removes a vertex function that only passes the position and the uv on, with its structs.
func (p *port) dropIfPlain(e entryPoint, to screenStage) {
	own := screenStage{function: e.Name.Text, output: e.Name.Prev.Text}
	home, output := p.lookUp(own.output, edit.Struct, e.block)
	if home == nil || home.file != p.main || output.Conditions > 0 || e.Conditions > 0 || output.Body.Find("#") != nil || len(fieldsOf(output)) != 2 {
		return
	}
	for _, v := range fieldsOf(output) {
		if isPosition(v) {
			own.position = v.Name.Text
		} else if edit.Width(v.Type.Text) == 2 && !v.IsArray() && v.Modifiers == nil {
			own.uvs = []string{v.Name.Text}
		}
	}
	if own.position == "" || own.uvs == nil || !passesOn(e, own, to) || p.hidesFields(p.scope(home), own) {
		return
	}
	e.Delete()
	output.Delete()
	p.renameFields(p.scope(home), own, to)
	for _, t := range namesOf(p.scope(home)) {
		if t.Text == own.output {
			t.Text = to.output
		}
	}
	for _, t := range namesOf(p.scope(e.block)) {
		if t.Text == own.function {
			t.Text = to.function
		}
	}
}

func passesOn(e entryPoint, own, to screenStage) bool {
	result, passed := "", 0
	for i, s := range e.Body.Split(';') {
		text := s.Compact()
		switch {
		case i == 0, strings.HasPrefix(text, "UNITY_") && !strings.Contains(text, "=") && !strings.Contains(text, "FOG"):
		case result == "" && s.First.Text == own.output && (s.First.Next == s.Last || strings.HasSuffix(text, ")0")):
			result = s.First.Next.Text
		case text == result+"."+own.position+"="+screen+"."+to.position,
			strings.ReplaceAll(text, ".xy", "") == result+"."+own.uvs[0]+"="+screen+"."+to.uvs[0]:
			passed++
		case text != "return"+result:
			return false
		}
	}
	return passed == 2 && !strings.Contains(e.Body.String(), "//") && !strings.Contains(e.Body.String(), "/*")
}

// hidesFields reports whether a struct is used where renameFields cannot follow it: in a macro, another struct or an include.
func (p *port) hidesFields(blocks []*block, own screenStage) bool {
	for b, item := range itemsOf(blocks) {
		for t := range item.Tokens() {
			isField := t.Prev.Kind == '.' && (t.Text == own.position || t.Text == own.uvs[0])
			if isField && t.Directive != nil || t.Text == own.output && t != item.Name && (item.Kind != edit.Function || b.file != p.main) {
				return true
			}
		}
	}
	return false
}
