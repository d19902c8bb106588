package unity

import (
	"slices"

	"github.com/shaderport/shaderport/parser/edit"
)

// undoQuad takes out what an earlier conversion to a quad put in, so that the way back leaves a plain post effect.
func (p *port) undoQuad() {
	if !p.Reshaped || !p.FullScreen {
		return
	}
	if p.dropOwnCode("rules/screen", "ScreenToGrab") {
		for _, t := range p.names() {
			if call, isCall := t.Call(); isCall && t.Text == "ScreenToGrab" {
				call.ReplaceExpression("(" + t.Next.Inside().Span().String() + ")")
			}
		}
	}
	if quad := stageFor(p.from, false); p.dropOwnCode("rules/quad-"+string(p.from), quad.function, quad.input, quad.output) {
		p.oldQuad = quad
	}
}

// dropOwnCode deletes the shader's copy of some of our definitions, if it has them all just as we wrote them.
func (p *port) dropOwnCode(rules string, names ...string) bool {
	var copies []edit.Item
	for b, item := range p.items() {
		if b.file == p.main && item.Name != nil && slices.Contains(names, item.Name.Text) && item.Compact() == loadHeader(rules).definitions[item.Name.Text][0].Compact() {
			copies = append(copies, item)
		}
	}
	for i := 0; len(copies) == len(names) && i < len(copies); i++ {
		copies[i].Cut()
	}
	return len(copies) == len(names)
}
