package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/edit"
)

// screen is the variable that holds the new vertex stage's output, inside the author's vertex function.
const screen = "screen"

// white is the colour of a full-screen mesh's vertices.
const white = "float4(1, 1, 1, 1)"

// feeding makes one of the author's vertex functions work from the new form's position and uv.
type feeding struct {
	*port
	entryPoint
	to       screenStage
	mesh     ir.Mesh // that it was written for
	inputs   []input
	position string // where it puts the clip-space position, if that is plain to see
	upright  bool   // it turns its position over itself, so it is given OpenGL's
}

// input is a parameter or a field that a mesh fills in.
type input struct {
	edit.Variable
	path string // how the function names it
}

// feed reports false if the function needs no change.
func (p *port) feed(e entryPoint, to screenStage) bool {
	f := &feeding{port: p, entryPoint: e, to: to}
	var kept, locals, unused []string
	for _, v := range e.Variables {
		fields := p.fields(v.Type.Text, e.block)
		switch {
		case v.Has("out") || v.Has("uniform"):
			kept = append(kept, v.String())
			continue
		case fields == nil:
			f.inputs = append(f.inputs, input{v, v.Name.Text})
		case p.isStageInput(v.Type.Text) && !f.readsFields(v.Name.Text):
			return false // it hands its input to the header's function
		}
		for _, field := range fields {
			f.inputs = append(f.inputs, input{field, v.Name.Text + "." + field.Name.Text})
		}
	}
	f.findMesh()
	if f.mesh == ir.VertexIDs && p.To == URP && p.FullScreen {
		return false
	}
	e.block.file.reshaped = true
	f.makeRoom()
	f.findPosition()
	f.simplify()
	f.requireNoDrawMatrix(e.Body)
	for _, v := range e.Variables {
		if !v.Has("out", "uniform") {
			locals, unused = append(locals, f.supply(v)...), append(unused, v.Type.Text)
		}
		if v.Has("inout") {
			kept = append(kept, "out"+strings.Replace(strings.TrimPrefix(v.String(), "inout"), ": POSITION", ": SV_POSITION", 1))
		}
	}
	f.placeVertex()
	first := to.output + " " + screen + " = " + to.function + "(input);"
	e.Body.Before.AddLines(bodyIndent(e.Item), strings.Join(append([]string{first}, locals...), "\n"))
	signature := strings.Join(append([]string{to.input + " input"}, kept...), ", ")
	if parameters := e.Name.Next.Inside(); parameters.Empty() {
		parameters.Before.Append(signature)
	} else {
		parameters.Span().Replace(signature)
	}
	for _, name := range unused {
		p.dropUnusedStruct(name, e.block)
	}
	return true
}

func (p *port) isStageInput(name string) bool {
	return !p.own[name] && slices.ContainsFunc(knownStages, func(s screenStage) bool { return s.input == name })
}

func (f *feeding) readsFields(variable string) bool {
	for t := range f.Body.Tokens() {
		if t.Text == variable && t.IsName() && t.Next.Kind == '.' {
			return true
		}
	}
	return false
}

var projections = []string{"UnityObjectToClipPos", "TransformObjectToHClip", "GetVertexPositionInputs"}

// findMesh goes by the text in an include, which must not depend on the shader that includes it.
func (f *feeding) findMesh() {
	projects := slices.ContainsFunc(projections, func(name string) bool { return f.Body.Find(name) != nil })
	switch {
	case !f.wasScreen:
		f.mesh = ir.Quad
	case slices.ContainsFunc(f.inputs, func(in input) bool { return in.Semantic == "SV_VERTEXID" && f.uses(in.path) != nil }):
		f.mesh = ir.VertexIDs
	case projects:
		f.mesh = ir.BlitQuad
	default:
		f.mesh = ir.ClipTriangle
		for _, pass := range f.Original.Passes {
			if pass.Mesh == ir.BlitQuad && slices.ContainsFunc(ir.Reach(pass.Program.Vertex.Main).Funcs, func(g *ir.Func) bool { return g.Pos == f.Item.Name.Pos }) {
				f.mesh = ir.BlitQuad
			}
		}
	}
}

// makeRoom renames the author's variables that have the names which the new lines need.
func (f *feeding) makeRoom() {
	for _, name := range []string{screen, "input"} {
		for t := range f.Item.Tokens() {
			if t.Text == name && t.IsName() {
				t.Text = withPrefix("Mesh", name)
			}
		}
		for i, in := range f.inputs {
			if root, _, _ := strings.Cut(in.path, "."); root == name {
				f.inputs[i].path = withPrefix("Mesh", name) + in.path[len(name):]
			}
		}
	}
}

// uses returns each place where the body names a variable or a field of one.
func (f *feeding) uses(path string) (spans []edit.Span) {
	root, field, isField := strings.Cut(path, ".")
	for t := range f.Body.Tokens() {
		if t.Text != root || !t.IsName() {
			continue
		} else if !isField {
			spans = append(spans, t.Span())
		} else if t.Next.Kind == '.' && t.Next.Next.Text == field {
			spans = append(spans, edit.Span{First: t, Last: t.Next.Next})
		}
	}
	return spans
}

func (f *feeding) writes(path string) []edit.Span {
	return slices.DeleteFunc(f.uses(path), func(s edit.Span) bool { return !isWritten(s.Last) })
}

func (f *feeding) findPosition() {
	outputs := slices.DeleteFunc(slices.Clone(f.Variables), func(v edit.Variable) bool { return !v.Has("out", "inout") })
	if result := f.Body.Find("return"); result != nil && result.Next.Next.Kind == ';' {
		outputs = append(outputs, edit.Variable{Type: f.Item.Name.Prev, Name: result.Next})
	}
	for _, v := range outputs {
		if i := slices.IndexFunc(f.fields(v.Type.Text, f.block), isPosition); i >= 0 {
			f.position = v.Name.Text + "." + f.fields(v.Type.Text, f.block)[i].Name.Text
		} else if isPosition(v) {
			f.position = v.Name.Text
		}
	}
	f.upright = f.mesh == ir.ClipTriangle && f.position != "" && len(f.writes(f.position)) > 1 && !f.isBlit()
}

// isBlit reports whether the variant is drawn as a clip-space triangle is: over a whole texture.
func (f *feeding) isBlit() bool { return f.To == URP && f.FullScreen }

// clipPosition is what the old mesh's projection would have given.
func (f *feeding) clipPosition() string {
	if f.mesh == ir.Quad {
		return "QuadToClip(" + f.stagePosition() + ")"
	}
	return f.stagePosition()
}

func (f *feeding) stagePosition() string { return screen + "." + f.to.position }
func (f *feeding) uv() string            { return screen + "." + f.to.uvs[0] }

// value returns what the old mesh would have given an input, at the new vertex.
func (f *feeding) value(in input) string {
	semantic := strings.TrimPrefix(in.Semantic, "SV_")
	if !strings.ContainsAny(semantic, "0123456789") {
		semantic += "0"
	}
	position, uv := "float4("+f.uv()+", 0, 1)", f.uv()
	switch {
	case f.mesh == ir.Quad:
		position = "float4(" + uv + " - 0.5, 0, 1)"
	case f.mesh != ir.ClipTriangle:
	case f.upright:
		position = "float4(" + uv + " * 2 - 1, 0, 1)"
	case f.isBlit():
		position, uv = "float4("+f.clipPosition()+".xy, 0, 1)", f.clipPosition()+".xy * 0.5 + 0.5"
	default:
		position, uv = "ScreenToClip("+uv+")", "ScreenToClip("+uv+").xy * 0.5 + 0.5"
	}
	value, known := map[string]string{
		"POSITION0": position, "COLOR0": white, "NORMAL0": "float4(0, 0, -1, 1)", "TANGENT0": "float4(1, 0, 0, -1)",
	}[semantic]
	if strings.HasPrefix(semantic, "TEXCOORD") {
		value, known = "float4("+uv+", 0, 1)", true
	}
	width := edit.Width(in.Type.Text)
	if !known || width == 0 {
		panic(f.refusal(in.Name.Pos, "the variant's mesh has nothing for %s to hold", diag.Quote(in.path)).
			WithHint("work from the position and the uv alone"))
	} else if width == 4 {
		return value
	}
	return edit.Substitute("v."+"xyz"[:width], parametersNamed("v"), []edit.Span{edit.Parse(value, 0).Span()})
}

// supply puts each input's value where it is read. If the function does more with a parameter, it returns lines that
// make that a local variable.
func (f *feeding) supply(parameter edit.Variable) (lines []string) {
	name := parameter.Name.Text
	inputs := slices.DeleteFunc(slices.Clone(f.inputs), func(in input) bool { return in.path != name && !strings.HasPrefix(in.path, name+".") })
	reads, isStruct := 0, len(inputs) != 1 || inputs[0].path != name
	for _, in := range inputs {
		reads += len(f.uses(in.path)) - len(f.writes(in.path))
	}
	implicit := false // some of Unity's macros read the variable v
	for t := range f.Body.Tokens() {
		d, isUnitys := f.library.find(t.Text)
		implicit = implicit || isUnitys && d.isPlainMacro() && strings.Contains(d.body(), "v.") && !strings.Contains(d.body(), "uv.")
	}
	inPlace := reads == len(f.uses(name)) && !parameter.Has("inout") && !implicit
	if !inPlace && isStruct && !parameter.Has("inout") {
		lines = append(lines, parameter.Type.Text+" "+name+" = ("+parameter.Type.Text+")0;")
	}
	for _, in := range inputs {
		switch {
		case inPlace:
			for _, use := range f.uses(in.path) {
				f.replaceRead(use, f.value(in))
			}
		case !isStruct && !parameter.Has("inout"):
			lines = append(lines, in.Type.Text+" "+name+" = "+f.value(in)+";")
		case edit.Width(in.Type.Text) > 0 || f.uses(in.path) != nil:
			lines = append(lines, in.path+" = "+f.value(in)+";")
		}
	}
	return lines
}

func (f *feeding) replaceRead(use edit.Span, value string) {
	formula := "(v)"
	if swizzle := use.Last.Next.Next; use.Last.Next.Kind == '.' {
		if formula, use.Last = "v."+swizzle.Text, swizzle; value == white && len(swizzle.Text) == 1 {
			formula = "1.0"
		}
	}
	text := edit.Substitute(formula, parametersNamed("v"), []edit.Span{edit.Parse(value, 0).Span()})
	if strings.HasSuffix(text, f.uv()+".xy") {
		text = strings.TrimSuffix(text, ".xy")
	}
	use.ReplaceExpression(text)
}

// placeVertex has the function end with the new stage's position, unless it comes to that by itself.
func (f *feeding) placeVertex() {
	if f.mesh == ir.Quad && f.Body.Find("QuadToClip") == nil && f.Body.Find("GetQuadPositionInputs") == nil {
		panic(f.refusal(f.Item.Name.Pos, "this vertex function does not project its mesh, so no quad of it fills the view").
			WithHint("if it is a post effect already, pass --geometry fullscreen"))
	} else if f.mesh == ir.Quad || f.isBlit() {
		return
	}
	assignment := f.position + " = " + f.clipPosition() + ";"
	if written := f.writes(f.position); f.position == "" || len(written) > 0 && statement(written[len(written)-1].First).Compact() == strings.ReplaceAll(assignment, " ", "") {
		return
	}
	last := f.Body.After.Prev
	if result := f.Body.Find("return"); result != nil {
		last = result.Prev
	}
	last.AddLines(bodyIndent(f.Item), assignment)
}

// bodyIndent returns that of a function's statements, or of a struct's fields.
func bodyIndent(item edit.Item) string {
	for t := range item.Body.Tokens() {
		if t.StartsLine() && t.Directive == nil {
			return t.Indent()
		}
	}
	return item.First.Indent() + "    "
}

func (p *port) dropUnusedStruct(name string, from *block) {
	home, item := p.lookUp(name, edit.Struct, from)
	if home == nil || home.file != p.main {
		return
	}
	for _, t := range namesOf(p.scope(home)) {
		if t.Text == name && t != item.Name {
			return
		}
	}
	item.Delete()
}
