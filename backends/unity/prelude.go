package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/edit"
)

// writePrelude puts the new pipeline's includes, the buffer and all that was carried over before the author's code,
// whose macros could otherwise reach into the headers.
func (p *port) writePrelude() {
	parts := append([]string{strings.Join(p.newIncludes(), "\n")}, p.buffer...)
	if carried := strings.TrimSpace(p.prelude.String()); carried != "" {
		parts = append(parts, carried)
	}
	var kept []string
	for _, h := range p.headers {
		stays := p.from == p.To && !isScreenHeader(h.standIn) && h.standIn != "urp/opaque"
		if stays && p.Files.File(h.path.Pos) != p.Main {
			continue
		} else if line := h.path.Line().String(); stays && !strings.Contains(parts[0], h.path.Text) && !slices.Contains(kept, line) {
			kept = append(kept, line)
		}
		h.path.Line().Delete()
	}
	parts[0] = strings.Join(append([]string{parts[0]}, kept...), "\n")
	p.dropOldPragmas()
	text := strings.Join(parts, "\n\n")

	home := p.firstBlock()
	if home == nil {
		subShader := p.at(p.SubShader.Pos)
		if subShader.Prev.Kind == '{' && strings.EqualFold(subShader.Prev.Prev.Text, "Category") {
			subShader = subShader.Prev.Prev
		}
		language := map[Pipeline]string{URP: "HLSL", Builtin: "CG"}[p.To]
		subShader.Prev.AddLines(subShader.Indent(), "\n"+language+"INCLUDE\n"+text+"\nEND"+language)
		spaceOut(subShader)
		return
	}
	last := home.Before
	for _, item := range home.Outline() {
		if item.First.Command() != "pragma" {
			break
		}
		last = item.Last
	}
	next, indent := last.Next, last.Indent()
	if last == home.Before && next != home.After {
		indent = next.Indent()
	} else {
		text = "\n" + text
	}
	last.AddLines(indent, text)
	if next != home.After {
		spaceOut(next)
	}
}

// spaceOut leaves an empty line above a token and its comments.
func spaceOut(t *edit.Token) {
	if _, below, _ := strings.Cut(t.Space, "\n"); !strings.HasPrefix(strings.TrimLeft(below, " \t"), "\n") {
		t.Space = "\n" + t.Space
	}
}

// firstBlock returns the block that every pass starts with, or nil.
func (p *port) firstBlock() (first *block) {
	for _, pass := range p.passes {
		own := pass.program
		if own == nil {
			continue
		}
		if len(pass.Includes) > 0 {
			start := p.at(p.Main.Base + diag.Pos(pass.Includes[0].Start-len(pass.Language+"INCLUDE")))
			own = p.blocks[slices.IndexFunc(p.blocks, func(b *block) bool { return b.Before == start })]
		}
		if first != nil && first != own {
			return nil
		}
		first = own
	}
	return first
}

func (p *port) newIncludes() []string {
	paths := []string{"UnityCG.cginc"}
	if p.To == URP {
		paths = []string{urpPackage + "ShaderLibrary/Core.hlsl"}
		if p.FullScreen {
			paths = append(paths, corePackage+"Runtime/Utilities/Blit.hlsl")
		}
	}
	p.findOwnNames()
	used := map[string]bool{}
	for _, t := range p.names() {
		used[t.Text] = !p.own[t.Text]
	}
	for _, optional := range optionalHeaders[p.To] {
		for name := range loadHeader(optional.standIn).definitions {
			if used[name] && !slices.Contains(paths, optional.path) && !(p.FullScreen && strings.HasSuffix(optional.path, "Color.hlsl")) {
				paths = append(paths, optional.path)
			}
		}
	}
	for i, path := range paths {
		paths[i] = `#include "` + path + `"`
	}
	return paths
}

// dropOldPragmas removes those that mean nothing in the new pipeline.
func (p *port) dropOldPragmas() {
	old := []string{"fragmentoption", "glsl", "multi_compile_fwd", "multi_compile_shadow", "multi_compile_prepass"}
	if p.To == Builtin {
		old = []string{"prefer_hlslcc"}
	}
	for _, t := range p.names() {
		isOld := t.Prev.Text == "pragma" && slices.ContainsFunc(old, func(prefix string) bool { return strings.HasPrefix(t.Text, prefix) })
		if t.Text == "multi_compile_particles" && p.from == Builtin && p.To == URP {
			p.warn(t.Pos, "turn it on with Material.EnableKeyword, and switch on Depth Texture in the URP asset", "URP never turns SOFTPARTICLES_ON on by itself")
		}
		if t.Command() == "pragma" && p.from != p.To && (isOld || t.Text == "DOTS_INSTANCING_ON") {
			t.Line().Delete()
		}
	}
}

// keepAllKeywords is for a material that a script makes as the game runs. A build leaves out each shader_feature that no
// stored material has on.
func (p *port) keepAllKeywords() {
	if !p.FullScreen && !p.Reshaped {
		return
	}
	for b, t := range p.names() {
		if kind, isFeature := strings.CutPrefix(t.Text, "shader_feature"); isFeature && t.Command() == "pragma" && t.Prev.Text == "pragma" {
			if t.Text, b.file.reshaped = "multi_compile"+kind, true; t.Next == t.Line().Last {
				t.Append(" _")
			}
		}
	}
}
