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

// callees answers questions about the author's functions, for as long as no edit adds or removes a function or a call.
type callees struct {
	*port
	uses        map[string][]*edit.Token
	visible     map[*block]map[string]located
	onlyScreens map[parameter]bool
}

type parameter struct {
	function *edit.Token
	place    int
}

func (p *port) newCallees() *callees {
	c := &callees{p, map[string][]*edit.Token{}, map[*block]map[string]located{}, map[parameter]bool{}}
	for _, t := range p.names() {
		c.uses[t.Text] = append(c.uses[t.Text], t)
	}
	return c
}

// takeArrayUnderXR changes the function's parameter to match, if it is never given any other kind of texture.
func (c *callees) takeArrayUnderXR(to passing) bool {
	if c.visible[to.block] == nil {
		c.visible[to.block] = c.definitions(edit.Function, to.block)
	}
	for t := range (edit.Range{Before: to.block.Before, After: to.argument}).Backward() {
		call, _ := t.Call()
		n := slices.IndexFunc(call.Args, func(s edit.Span) bool { return s.First == to.argument })
		if n < 0 || !t.IsName() {
			continue
		}
		function := c.visible[to.block][t.Text]
		home := function.block
		if home == nil || home.file != c.main && to.block.file == c.main || !c.getsOnlyScreens(parameter{function.Name, n}) {
			return false
		}
		declared, isMacro := function.Name.Next.Inside().Split(',')[n].AsCall()
		if !isMacro || function.Body.Find("TEXTURE2D_ARGS") != nil {
			return false
		}
		useStereoMacro(declared.First)
		for use := range function.Body.Tokens() {
			if use.Text == declared.Args[0].Compact() && use.Prev.Kind == '(' {
				useStereoMacro(use.Prev.Prev)
			}
		}
		home.file.reshaped = true
		return true
	}
	return false
}

func (c *callees) getsOnlyScreens(p parameter) bool {
	only, known := c.onlyScreens[p]
	if !known {
		only = !slices.ContainsFunc(c.uses[p.function.Text], func(t *edit.Token) bool {
			call, _ := t.Call()
			return t != p.function && (p.place >= len(call.Args) ||
				!slices.Contains([]string{blitTexture, opaqueTexture, depthTexture, normalsTexture}, call.Args[p.place].First.Next.Next.Text))
		})
		c.onlyScreens[p] = only
	}
	return only
}
