package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/parser/edit"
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
