package unity

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/parser/edit"
	"github.com/shaderport/shaderport/parser/preproc"
)

// unwrapDeclarations writes out the author's macros that declare a texture, so that later steps see the declaration.
func (p *port) unwrapDeclarations() {
	wrappers := map[string][]located{}
	for b, item := range p.items() {
		if item.Kind == edit.Macro && item.TakesArguments() {
			wrappers[item.Name.Text] = append(wrappers[item.Name.Text], located{item, b})
		}
	}
	unwrapped := map[string]bool{}
	for b, item := range p.items() {
		call, _ := item.First.Call()
		macros := wrappers[item.First.Text]
		if item.Kind != edit.Invocation || macros == nil || len(call.Args) != len(macros[0].Variables) {
			continue
		}
		text := declarationBy(macros[0].Item, call)
		if text != "" && !slices.ContainsFunc(macros, func(m located) bool { // an include is not changed for one shader's sake
			return declarationBy(m.Item, call) != text || m.block.file == p.main && b.file != p.main
		}) {
			unwrapped[item.First.Text] = true
			item.Replace(text)
		}
	}
	for name := range unwrapped {
		if macros := wrappers[name]; p.mentions(name) == len(macros) && !slices.ContainsFunc(macros, func(m located) bool { return m.block.file != p.main }) {
			for _, m := range macros {
				m.Delete()
			}
			p.dropEmptyBranches()
		}
	}
}

// declarationBy returns what a call of a macro stands for, if that starts by declaring a texture.
func declarationBy(macro edit.Item, call edit.Call) string {
	if macro.Body.Empty() {
		return ""
	}
	body := macro.Body.Span()
	if sampler, _ := textureMacro(body.First.Text); sampler == "" && !strings.HasPrefix(body.First.Text, "UNITY_DECLARE_") && !strings.HasPrefix(body.First.Text, "TEXTURE") ||
		macro.Body.Find("{") != nil {
		return ""
	}
	lines := strings.Split(strings.TrimRight(body.String(), "; "), "\\\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return edit.Substitute(strings.Join(lines, "\n"), macro.Variables, call.Args) + ";"
}

// parameterMark follows a macro's parameter while the macro is edited, and is followed by the name's length and an underscore.
const parameterMark = "_shaderportParameter"

func markParameter(name string) string { return name + parameterMark + strconv.Itoa(len(name)) + "_" }

// macros lists the author's that have parameters, those inside functions too.
func (p *port) macros() (all []edit.Item) {
	for _, t := range p.names() {
		if t.Text == "define" && t.Prev == t.Directive && t.Next.Next.Kind == '(' && t.Next.Next.Space == "" {
			all = append(all, t.Line().Range().Outline()...)
		}
	}
	return all
}

// markParameters keeps a macro's parameters apart from whatever an edit puts in its body, such as the w of a swizzle.
func (p *port) markParameters() {
	for _, macro := range p.macros() {
		for _, v := range macro.Variables {
			if v.Name.Kind == preproc.Ident {
				renameIn(macro, v.Name.Text, markParameter(v.Name.Text))
			}
		}
	}
}

// unmarkParameters gives each its name back, with a number if the body now uses that name for something else.
func (p *port) unmarkParameters() {
	for _, macro := range p.macros() {
		parameters := map[string]bool{}
		for _, v := range macro.Variables {
			parameters[v.Name.Text] = true
		}
		for t := range macro.Body.Tokens() { // a rule that pasted a parameter into a name must leave that to the preprocessor
			if before, name, after := cutParameter(t.Text); name != "" && !parameters[t.Text] {
				pieces := slices.DeleteFunc([]string{before, markParameter(name), after}, func(s string) bool { return s == "" })
				t.Span().Replace(strings.Join(pieces, "##"))
			}
		}
		for _, v := range macro.Variables {
			before, name, after := cutParameter(v.Name.Text)
			if name == "" {
				continue
			}
			name = before + name + after
			free := name
			for n := 2; (edit.Range{Before: macro.Name, After: macro.Body.After}).Find(free) != nil; n++ {
				free = name + strconv.Itoa(n)
			}
			renameIn(macro, v.Name.Text, free)
		}
	}
}

// cutParameter finds the marked parameter in a word. The name is "" if there is none.
func cutParameter(word string) (before, name, after string) {
	before, rest, _ := strings.Cut(word, parameterMark)
	digits, after, _ := strings.Cut(rest, "_")
	length, _ := strconv.Atoi(digits)
	start := max(len(before)-length, 0)
	return before[:start], before[start:], after
}

func renameIn(macro edit.Item, from, to string) {
	for t := range (edit.Range{Before: macro.Name, After: macro.Body.After}).Tokens() {
		if t.Text == from {
			t.Text = to
		}
	}
}
