package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/parser/edit"
)

// entryPoint is the author's vertex or fragment function.
type entryPoint located

func (e entryPoint) reread() entryPoint {
	for _, item := range e.block.Outline() {
		if item.Name == e.Name {
			e.Item = item
		}
	}
	return e
}

// entryPoints finds those that pragmas name. An include comes out the same for every shader, so there any function counts
// that looks like one.
func (p *port) entryPoints(stage string) (found []entryPoint) {
	named := map[*block]map[string]bool{}
	for b, t := range p.names() {
		if t.Prev.Text == stage && t.Command() == "pragma" {
			if named[b] == nil {
				named[b] = map[string]bool{}
			}
			named[b][t.Text] = true
		}
	}
	for b, item := range p.items() {
		if item.Kind != edit.Function || item.Body.Before == nil {
			continue
		}
		isNamed := slices.ContainsFunc(p.scope(b), func(in *block) bool { return named[in][item.Name.Text] })
		if isNamed || b.file != p.main && p.looksLike(stage, item, b) {
			found = append(found, entryPoint{item, b})
		}
	}
	return found
}

func (p *port) looksLike(stage string, function edit.Item, b *block) bool {
	if len(function.Variables) != 1 {
		return false
	} else if stage == "fragment" {
		return strings.HasPrefix(function.Semantic(), "SV_TARGET") || strings.HasPrefix(function.Semantic(), "COLOR")
	}
	input, output := function.Variables[0].Type.Text, function.Name.Prev.Text
	if input == output || edit.Width(output) > 0 {
		return false
	}
	takesVertex := slices.ContainsFunc(p.fields(input, b), func(v edit.Variable) bool { return isPosition(v) || v.Semantic == "SV_VERTEXID" })
	if !takesVertex || !slices.ContainsFunc(p.fields(output, b), isPosition) {
		return false
	}
	for _, t := range p.names() {
		if t.Text == function.Name.Text && t != function.Name && t.Next.Kind == '(' {
			return false // another vertex function calls it
		}
	}
	return true
}

func isPosition(v edit.Variable) bool {
	return strings.TrimSuffix(strings.TrimPrefix(v.Semantic, "SV_"), "0") == "POSITION"
}

// fields returns those of the author's struct of that name, or else a header's.
func (p *port) fields(name string, from *block) []edit.Variable {
	if edit.Width(name) > 0 {
		return nil
	} else if b, item := p.lookUp(name, edit.Struct, from); b != nil {
		return fieldsOf(item)
	} else if d, ok := p.library.find(name); ok && d.items[0].Kind == edit.Struct {
		return fieldsOf(d.items[0])
	}
	return nil
}
