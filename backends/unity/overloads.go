package unity

import (
	"maps"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/edit"
)

// carryOverloaded keeps the meaning of each call that goes to the old headers' form of a function which the author overloads.
func (p *port) carryOverloaded() {
	calls := p.callsPastOwnFunctions()
	for _, old := range slices.Sorted(maps.Keys(calls)) {
		d, found := p.library.find(old)
		name, pos := p.ownFunctions[old], p.Original.Passes[0].Pos
		if !found || name == old && p.offered[d.header.name] {
			continue
		}
		if uses := p.onlyCalls(name, calls[old]); name != old && uses != nil {
			for _, t := range uses {
				t.Text = old // and is translated as any other
			}
		} else { // the compiler must choose among the forms, as it did
			p.copyDefinition(d, name, pos)
		}
	}
}

// callsPastOwnFunctions finds where the original calls a header's function that has the name of one of the author's.
func (p *port) callsPastOwnFunctions() map[string]map[diag.Location]bool {
	calls, files := map[string]map[diag.Location]bool{}, p.Original.Files
	for _, pass := range p.Original.Passes {
		usage := pass.Program.Usage()
		isHeaders := func(f *ir.Func) bool { return p.ownFunctions[f.Name] != "" && f.Pos != 0 && !files.Authored(f.Pos) }
		if !slices.ContainsFunc(usage.Funcs, isHeaders) {
			continue
		}
		usage.Visit(func(e *ir.Expr) {
			if e.Op != ir.Call || !isHeaders(e.Func()) || !files.Authored(e.Pos) {
				return
			}
			if calls[e.Func().Name] == nil {
				calls[e.Func().Name] = map[diag.Location]bool{}
			}
			calls[e.Func().Name][files.Locate(e.Pos)] = true
		})
	}
	return calls
}

// onlyCalls returns the calls of a name in the shader's own file, if they are exactly those at the places, and otherwise nil.
func (p *port) onlyCalls(name string, places map[diag.Location]bool) (calls []*edit.Token) {
	for b, t := range p.names() {
		if b.file != p.main || t.Text != name || edit.Width(t.Prev.Text) > 0 { // after a type, it is being declared
			continue
		} else if !places[p.Files.Locate(t.Pos)] {
			return nil
		}
		calls = append(calls, t)
	}
	if len(calls) != len(places) {
		return nil
	}
	return calls
}
