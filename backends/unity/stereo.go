package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/parser/edit"
)

const (
	instanceField = "UNITY_VERTEX_INPUT_INSTANCE_ID"
	eyeField      = "UNITY_VERTEX_OUTPUT_STEREO"
)

// addStereo passes the eye from the vertex to the fragment function, without which XR draws only the left one.
func (p *port) addStereo() {
	for _, e := range p.entryPoints("vertex") {
		output := e.Name.Prev.Text
		declared := e.Body.Find(output)
		if len(e.Variables) != 1 || declared == nil || declared.Prev.Kind == '(' || !strings.HasSuffix(statement(declared).Compact(), ")0;") && declared.Next.Next.Kind != ';' {
			continue
		}
		input, isFed := e.Variables[0], e.Body.Find(screen) != nil && p.movesVertices()
		if !isFed && !p.addField(input.Type.Text, instanceField, e.block) || !p.addField(output, eyeField, e.block) && !p.hasEye(output, e.block) {
			continue
		}
		last := statement(declared).Last
		if zeroing := e.Body.Find("ZERO_INITIALIZE"); zeroing != nil {
			last = statement(zeroing).Last
		}
		if setup := e.Body.Find("UNITY_SETUP_INSTANCE_ID"); setup != nil && setup.Pos > last.Pos {
			last = statement(setup).Last
		}
		if e.Body.Find("UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO") == nil {
			last.AddLines(bodyIndent(e.Item), "UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO("+declared.Next.Text+");")
		}
		if !isFed {
			startWith(e, "UNITY_SETUP_INSTANCE_ID", input.Name.Text)
		}
	}
	readsScreen := p.FullScreen || p.mention("SampleSceneColor") != nil || p.mention("SampleSceneDepth") != nil || p.mention("SAMPLE_TEXTURE2D_X") != nil
	for _, e := range p.entryPoints("fragment") {
		if e.Semantic() == "COLOR" {
			e.Name.Next.Inside().After.Next.Next.Text = "SV_Target"
		}
		if len(e.Variables) > 0 && (readsScreen || e.block.file != p.main) && p.hasEye(e.Variables[0].Type.Text, e.block) {
			startWith(e, "UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX", e.Variables[0].Name.Text)
		}
	}
}

func startWith(e entryPoint, macro, argument string) {
	if e.Body.Find(macro) == nil {
		e.Body.Before.AddLines(bodyIndent(e.Item), macro+"("+argument+");")
	}
}

// addField reports whether the struct has the macro in the end. An include is not changed for one shader's sake.
func (p *port) addField(name, macro string, user *block) bool {
	home, item := p.lookUp(name, edit.Struct, user)
	if home == nil || item.Body.Find(macro) != nil {
		return home != nil
	} else if home.file != p.main && user.file == p.main {
		return false
	}
	if last := item.Body.After.Prev; item.Body.After.StartsLine() {
		last.AddLines(bodyIndent(item), macro)
	} else {
		last.Append(" " + macro)
	}
	return true
}

func (p *port) hasEye(name string, user *block) bool {
	home, item := p.lookUp(name, edit.Struct, user)
	return home != nil && item.Body.Find(eyeField) != nil || home == nil && p.FullScreen && name == blitStage.output
}

// useStereoMacro has one of URP's macros read a texture that is an array under XR, if it has such a form.
func useStereoMacro(t *edit.Token) {
	if name := strings.Replace(t.Text, "TEXTURE2D", "TEXTURE2D_X", 1); loadHeader("urp/core").definitions[name] != nil {
		t.Text = name
	}
}

// passing is a screen texture on its way into a function.
type passing struct {
	argument *edit.Token // TEXTURE2D_ARGS
	block    *block
}

// takeArrayUnderXR changes the function's parameter to match, if it is never given any other kind of texture.
func (p *port) takeArrayUnderXR(to passing) bool {
	for _, t := range namesOf([]*block{to.block}) {
		call, _ := t.Call()
		n := slices.IndexFunc(call.Args, func(s edit.Span) bool { return s.First == to.argument })
		if n < 0 {
			continue
		}
		home, function := p.lookUp(t.Text, edit.Function, to.block)
		if home == nil || home.file != p.main && to.block.file == p.main || !p.getsOnlyScreens(function, n) {
			return false
		}
		parameter, isMacro := function.Name.Next.Inside().Split(',')[n].AsCall()
		if !isMacro || function.Body.Find("TEXTURE2D_ARGS") != nil {
			return false
		}
		useStereoMacro(parameter.First)
		for use := range function.Body.Tokens() {
			if use.Text == parameter.Args[0].Compact() && use.Prev.Kind == '(' {
				useStereoMacro(use.Prev.Prev)
			}
		}
		home.file.reshaped = true
		return true
	}
	return false
}

func (p *port) getsOnlyScreens(function edit.Item, n int) bool {
	for _, t := range p.names() {
		if call, _ := t.Call(); t.Text == function.Name.Text && t != function.Name {
			if n >= len(call.Args) || !slices.Contains([]string{blitTexture, opaqueTexture, depthTexture, normalsTexture}, call.Args[n].First.Next.Next.Text) {
				return false
			}
		}
	}
	return true
}
