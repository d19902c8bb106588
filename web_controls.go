package shaderport

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/backends/web"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/scene"
)

// A page takes no more variants once it has this many, or this much code.
const (
	maxWebVariants = 64
	maxWebCode     = 1 << 20
)

// maxWebOptions is how many options of toggles and enums are tried, at one load each.
const maxWebOptions = 256

// addVariants adds a control for each property, and the variants that those controls lead to, the nearest first.
func (w *webPage) addVariants(ctx context.Context) {
	options := 0
	for i := range w.shader.IR.Properties {
		c := web.PropertyControl(&w.shader.IR.Properties[i])
		if ir.EngineValue(c.Name) == "" && ctx.Err() == nil {
			c.Value = over(w.shader.options.Values[c.Name], c.Value)
			if options += len(c.Options); options <= maxWebOptions {
				w.tryOptions(&c)
			} else {
				c.Switches = c.Options != nil // right for any of them, though it spends variants
			}
			w.Controls = append(w.Controls, c)
		}
	}
	// Each combination switches only controls after its last, so that none comes up twice.
	type combination struct {
		switched map[string]float64
		next     int
	}
	for queue := []combination{{}}; len(queue) > 0; queue = queue[1:] {
		for i, c := range w.Controls {
			for _, option := range c.Options {
				if !c.Switches || i < queue[0].next || option.Value == c.Value[0] {
					continue
				}
				if len(w.Variants) == maxWebVariants || w.CodeSize() > maxWebCode || ctx.Err() != nil {
					return
				}
				switched := merged(queue[0].switched, map[string]float64{c.Name: option.Value})
				if s, diagnostics := w.loadSwitched(switched); s != nil {
					w.addVariant(switched, s)
				} else {
					w.AddVariant(switched, nil, diagnostics)
				}
				queue = append(queue, combination{switched, i + 1})
			}
		}
	}
}

func (w *webPage) loadSwitched(switched map[string]float64) (*Shader, diag.List) {
	return w.shader.with(func(o *Options) {
		for name, value := range switched {
			o.Values[name] = []float64{value}
		}
	})
}

// tryOptions finds out whether a toggle or an enum changes the code, the render state, or only a uniform.
func (w *webPage) tryOptions(c *web.Control) {
	var states [][]ir.State
	changesState := false
	for _, option := range c.Options {
		s, _ := w.loadSwitched(map[string]float64{c.Name: option.Value})
		if c.Switches = s == nil || !slices.EqualFunc(s.IR.Passes, w.shader.IR.Passes, sameCode); c.Switches {
			return
		}
		var own []ir.State
		for i, pass := range s.IR.Passes {
			own, changesState = append(own, pass.State), changesState || !reflect.DeepEqual(pass.State, w.shader.IR.Passes[i].State)
		}
		states = append(states, own)
	}
	if changesState {
		c.States = states
	}
}

func sameCode(a, b *ir.Pass) bool {
	return a.Mesh == b.Mesh && reflect.DeepEqual(a.Keywords, b.Keywords)
}

// finishControls adds the uniforms and textures that have no property, and sets aside what nothing reads.
func (w *webPage) finishControls() {
	find := func(name string) int {
		return slices.IndexFunc(w.Controls, func(c web.Control) bool { return c.Name == name })
	}
	read := map[string]bool{}
	for _, plan := range w.plans {
		for _, t := range plan.textures {
			if find(t.Name) < 0 {
				w.Controls = append(w.Controls, web.TextureControl(t.Name, t.Role))
			}
			c := &w.Controls[find(t.Name)]
			c.Role, read[t.Name] = cmp.Or(c.Role, t.Role), true
			pictures := []string{t.picture}
			if t.Role == ir.SceneColor {
				pictures = append(pictures, scene.BackdropInput)
			}
			for _, picture := range pictures {
				if !slices.Contains(c.Pictures, picture) {
					c.Pictures = append(c.Pictures, picture)
				}
			}
		}
		for _, step := range plan.Steps {
			uniforms := plan.passes[step.Pass].Program.Usage().Of(ir.Uniform)
			for _, v := range uniforms {
				name := v.Source.Name
				if ir.EngineValue(name) != "" || step.Values[name] != nil {
					continue
				}
				if read[name] = true; find(name) >= 0 {
					continue
				}
				c := web.UniformControl(plan.scene.Shader, slices.DeleteFunc(slices.Clone(uniforms), func(o *ir.Var) bool { return o.Source.Name != name }))
				c.Value = over(plan.scene.Values[name], c.Value)
				at := len(w.Controls)
				if texture := find(strings.TrimSuffix(name, "_ST")); c.Kind == web.Tiling && texture >= 0 {
					at = texture + 1
				}
				w.Controls = slices.Insert(w.Controls, at, c)
			}
		}
	}
	for i, c := range w.Controls {
		if !read[c.Name] && !c.Switches && c.States == nil {
			w.Controls[i].Section = web.Unused
		}
	}
}
