package shaderport

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/shaderport/shaderport/backends/web"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/validator/scenefile"
)

// emitWeb gives one module and one page for all of a shader's passes.
func emitWeb(c conversion) ([]output, diag.List) {
	page, diagnostics := c.shader.WebPage(c.ctx)
	if page == nil {
		return nil, diagnostics
	}
	module, moduleErr := page.Module(filepath.Base(c.in.stem) + ".js")
	html, htmlErr := page.HTML()
	if err := errors.Join(moduleErr, htmlErr); err != nil {
		return nil, append(diagnostics, c.shader.problem(diag.Unwritable, err))
	}
	return []output{{stem: c.in.stem, extension: ".html", text: html}, {stem: c.in.stem, extension: ".js", text: module}}, diagnostics
}

// WebPage returns the page that draws the shader in its scene, or nil if the diagnostics include an error.
func (s *Shader) WebPage(ctx context.Context) (page *web.Page, diagnostics diag.List) {
	defer containPanic(s.Path, &diagnostics)
	const maxProperties = 1024 // each toggle and enum is compiled in each of its settings
	if len(s.IR.Properties) > maxProperties {
		return nil, diag.List{diag.At(diag.Limit, diag.Location{File: s.Path}, "a page has room for %d properties, and this shader has %d", maxProperties, len(s.IR.Properties))}
	}
	w := &webPage{Page: &web.Page{Name: s.IR.Name, Pictures: map[string]int{}, Bare: map[string]int{}}, shader: s, kinds: map[string]string{}}
	if diagnostics = w.addVariant(nil, s); diagnostics.Errors() > 0 {
		return nil, diagnostics
	}
	w.addVariants(ctx)
	if err := errors.Join(ctx.Err(), w.describeScene()); err != nil {
		return nil, append(diagnostics, s.problem(diag.Unwritable, err))
	}
	w.finishControls()
	return w.Page, diagnostics
}

// Files lists what the shader and its scene were read from.
func (s *Shader) Files() []string {
	if s.file == nil {
		return s.IR.Files.Paths()
	}
	return append(s.IR.Files.Paths(), s.file.Files()...)
}

// webPage gathers a page from the variants of a shader.
type webPage struct {
	*web.Page
	shader *Shader
	plans  []*webPlan
	kinds  map[string]string // the role and the shape of the first texture that read each picture
}

func (w *webPage) addVariant(switched map[string]float64, s *Shader) diag.List {
	plan, diagnostics := planWeb(s, w)
	if plan == nil {
		w.AddVariant(switched, nil, diagnostics)
	} else {
		w.AddVariant(switched, &plan.Plan, nil)
		w.plans = append(w.plans, plan)
	}
	return diagnostics
}

// describeScene writes the parts of a scene file that the page cannot change.
func (w *webPage) describeScene() (err error) {
	o, set := w.shader.options, w.plans[0].scene
	c := scenefile.Case{Settings: set.Settings, Geometry: o.Geometry, Linear: set.Shader.Linear, Samplers: o.Samplers, Chain: o.steps()}
	for _, pass := range set.Shader.Passes {
		for _, keywords := range pass.Keywords {
			asked := o.Variant != 0 || slices.Contains(o.Keywords, keywords.Active) // the rest follow their properties
			if asked && keywords.Active != "" && !slices.Contains(c.Keywords, keywords.Active) {
				c.Keywords = append(c.Keywords, keywords.Active)
			}
		}
	}
	var known scenefile.Vocabulary
	for _, plan := range w.plans {
		known.Learn(plan.scene.Shader)
	}
	var from scenefile.Origin
	if f := w.shader.file; f != nil {
		from = f.Origin(o.Case, f.asked.Textures)
	}
	w.Time, w.Scene.Values = set.Seconds(), map[string]web.Numbers{}
	for name, numbers := range o.Values {
		if known.Settings[name] {
			w.Scene.Values[name] = numbers
		}
	}
	w.Scene.Keys, w.Scene.Tables, err = scenefile.Outline(c, from, known)
	return err
}
