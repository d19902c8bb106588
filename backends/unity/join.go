package unity

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/parser/edit"
)

// joinSamplers goes the other way, for each of the shader's own textures that is only ever sampled with its own sampler.
func (p *port) joinSamplers() {
	var textures []string
	for _, item := range p.items() {
		if item.Kind == edit.Variables && len(item.Variables) == 1 && item.First.Text == "Texture2D" && item.First.Next.IsName() {
			textures = append(textures, item.Variables[0].Name.Text)
		}
	}
	for _, name := range textures {
		if uses, joins := p.joinable(name); joins {
			for _, t := range uses {
				joinUse(t)
			}
			p.undeclare("sampler" + name)
		}
	}
	for _, item := range p.items() {
		if item.Kind == edit.Variables && item.First.Text == "SamplerState" && len(item.Variables) == 1 && p.carriedAs(item.Variables[0].Name.Text) {
			name := item.Variables[0].Name.Text
			if p.mentions(name) == 1 {
				item.Delete()
			}
		}
	}
}

func (p *port) carriedAs(name string) bool {
	for _, carried := range p.carried {
		if carried == name {
			return true
		}
	}
	return false
}

func (p *port) joinable(texture string) (uses []*edit.Token, ok bool) {
	sampler, paired := "sampler"+texture, map[*edit.Token]bool{}
	var samplers []*edit.Token
	for b, t := range p.names() {
		if t.Text == sampler && t.Prev.Text != "SamplerState" {
			samplers = append(samplers, t)
		} else if t.Text == texture {
			call, isCall := t.Next.Next.Call()
			sampled := isCall && t.Next.Kind == '.' && (call.First.Text == "Sample" && len(call.Args) == 2 || call.First.Text == "SampleLevel" && len(call.Args) == 3) && call.Args[0].Compact() == sampler
			if b.file != p.main || !sampled && t.Prev.Text != "Texture2D" && t.Prev.Prev.Prev.Prev.Text != "TRANSFORM_TEX" && t.Prev.Prev.Prev.Prev.Prev.Prev.Text != "TRANSFORM_TEX" {
				return nil, false
			} else if sampled {
				paired[call.Args[0].First] = true
			}
			uses = append(uses, t)
		}
	}
	return uses, !slices.ContainsFunc(samplers, func(t *edit.Token) bool { return !paired[t] })
}

func joinUse(t *edit.Token) {
	if t.Prev.Text == "Texture2D" {
		if t.Prev.Text = "sampler2D"; strings.Contains(t.Text, "Depth") {
			t.Prev.Text += "_float"
		}
	} else if call, ok := t.Next.Next.Call(); ok && t.Next.Kind == '.' {
		formula := map[string]string{"Sample": "tex2D(" + t.Text + ", uv)", "SampleLevel": "tex2Dlod(" + t.Text + ", float4(uv.xy, 0, lod))"}[call.First.Text]
		edit.Span{First: t, Last: call.Last}.Replace(edit.Substitute(formula, parametersNamed("uv", "lod"), call.Args[1:]))
	}
}
