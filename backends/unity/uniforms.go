package unity

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/edit"
)

// uniform is a declaration on its way to the top of the shader.
type uniform struct {
	name, kind, value string
	above             []string
	remark            string
}

// gatherUniforms puts the material's numbers in one UnityPerMaterial buffer, outside every #if, as the SRP Batcher needs.
// An include gives up all the uniforms that could be properties, so that it comes out the same for every shader.
func (p *port) gatherUniforms() {
	moves, materials := map[string]bool{}, p.materialsUniforms()
	programs := 0
	for b, item := range p.items() {
		for _, v := range item.Variables {
			if item.Kind == edit.Variables && couldBeProperty(v) && (b.file != p.main || materials[v.Name.Text]) {
				moves[v.Name.Text] = true
			}
		}
	}
	for _, b := range p.blocks {
		if b.isProgram() {
			programs++
		}
	}
	var gathered []*uniform
	byName := map[string]*uniform{}
	var place *edit.Token // after which the buffer goes, if it can stay among the author's code
	var indent string
	for _, t := range namesOf([]*block{p.prelude}) {
		if moves[t.Text] {
			programs = 0 // code that was carried over needs the buffer first
		}
	}
	for b, item := range p.items() {
		for _, v := range item.Variables {
			if item.Kind != edit.Variables || !moves[v.Name.Text] || !couldBeProperty(v) {
				continue
			}
			if gathered == nil && b.isProgram() && programs == 1 && item.Conditions == 0 && !inBuffer(b, item) {
				place, indent = item.First.Prev, item.First.Indent()
			}
			if name := v.Name.Text; byName[name] == nil {
				byName[name] = &uniform{name: name, kind: v.Type.Text}
				gathered = append(gathered, byName[name])
			}
			p.gather(byName[v.Name.Text], item, v)
		}
	}
	p.dropEmptyBuffers()
	p.dropEmptyBranches()
	var inside, outside []string
	for _, u := range gathered {
		if materials[u.name] {
			inside = append(inside, indented(strings.Join(append(u.above, u.kind+" "+u.name+";"+u.remark), "\n")))
		} else {
			outside = append(outside, strings.Join(append(u.above, u.kind+" "+u.name+u.value+";"+u.remark), "\n"))
		}
	}
	if inside != nil {
		outside = slices.Insert(outside, 0, "CBUFFER_START(UnityPerMaterial)\n"+strings.Join(inside, "\n")+"\nCBUFFER_END")
	}
	if len(outside) > 1 && inside != nil {
		outside[0] += "\n"
	}
	if place != nil && place.Next.Prev == place {
		place.AddLines(indent, "\n"+strings.Join(outside, "\n"))
	} else if outside != nil {
		p.buffer = append(p.buffer, strings.Join(outside, "\n"))
	}
}

func indented(lines string) string { return "    " + strings.ReplaceAll(lines, "\n", "\n    ") }

func couldBeProperty(v edit.Variable) bool {
	scalar := strings.TrimRight(v.Type.Text, "1234")
	return (edit.Width(v.Type.Text) > 0 || scalar == "int" || scalar == "uint" || scalar == "bool") && !v.IsArray() && !v.Has("static", "typedef", "groupshared") &&
		(!v.Has("const") || v.Name == v.Last)
}

// materialsUniforms names those that hold a property, or the tiling, the size or the range of a property's texture.
func (p *port) materialsUniforms() map[string]bool {
	original := map[string]bool{}
	for _, property := range p.Original.Properties {
		for _, suffix := range []string{"", "_ST", "_TexelSize", "_HDR"} {
			original[property.Name+suffix] = true
		}
	}
	all := maps.Clone(original)
	for old, renamed := range p.Renamed {
		all[renamed] = original[old]
	}
	return all
}

// gather takes one of a uniform's declarations out of the author's code.
func (p *port) gather(u *uniform, item edit.Item, v edit.Variable) {
	if width := edit.Width(v.Type.Text); v.Type.Text != u.kind && (width == 0 || width != edit.Width(u.kind)) {
		panic(p.refusal(v.Name.Pos, "%s is a %s here and a %s before, and every pass must share one UnityPerMaterial buffer", diag.Quote(u.name), v.Type.Text, u.kind).
			WithHint("declare it with one type"))
	} else if strings.HasPrefix(v.Type.Text, "float") {
		u.kind = v.Type.Text
	}
	if v.Name.Next.Kind == '=' {
		u.value = " " + edit.Span{First: v.Name.Next, Last: v.Last}.String()
	}
	above, remark := item.Remove(v)
	if u.remark = cmp.Or(u.remark, remark); u.above == nil {
		u.above = above
	}
}

func opensBuffer(item edit.Item) bool {
	return item.First.Text == "CBUFFER_START" || item.First.Text == "cbuffer" || strings.HasSuffix(item.First.Text, "_BUFFER_START")
}

func closesBuffer(item edit.Item) bool {
	return strings.HasSuffix(item.First.Text, "BUFFER_END") || item.First.Kind == '}'
}

func inBuffer(b *block, wanted edit.Item) (inside bool) {
	for _, item := range b.Outline() {
		if item.First == wanted.First {
			break
		}
		inside = opensBuffer(item) || inside && !closesBuffer(item)
	}
	return inside
}

// dropEmptyBuffers also takes the brackets off an old UnityPerMaterial, of which there must be only one.
func (p *port) dropEmptyBuffers() {
	for _, b := range p.blocks {
		items := b.Outline()
		for i, item := range items {
			if !opensBuffer(item) {
				continue
			}
			if end := i + slices.IndexFunc(items[i:], closesBuffer); end > i && (end == i+1 || item.Range().Find("UnityPerMaterial") != nil) {
				item.Delete()
				items[end].Delete()
			}
		}
	}
}

// dropEmptyBranches removes an #if that has been left with nothing in it.
func (p *port) dropEmptyBranches() {
	for _, t := range p.names() {
		if t.Prev != t.Directive || !strings.HasPrefix(t.Text, "if") {
			continue
		}
		next := t.Line().Last.Next
		for strings.HasPrefix(next.Command(), "el") && strings.TrimSpace(next.Space) == "" {
			next = next.Line().Last.Next
		}
		if next.Command() == "endif" && strings.TrimSpace(next.Space) == "" {
			edit.Span{First: t.Directive, Last: next.Line().Last}.Delete()
		}
	}
}
