package shaderport

import (
	"encoding/json"
	"path/filepath"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/gohost"
	"github.com/shaderport/shaderport/diag"
)

// emitCode gives the source files of each pass's variants in one language, and their manifests.
// A fault in the default variant leaves no outputs, and one in any other leaves out that variant.
func emitCode(c conversion) (outputs []output, diagnostics diag.List) {
	translations, diagnostics := c.shader.Translate(c.target)
	if translations == nil {
		return nil, diagnostics
	}
	all := c.variants()
	diagnostics.Add(all.diagnostics...)
	var passes []gohost.Pass
	var links []backends.PassLink
	for n, variants := range all.passes {
		first := variants[0].pass
		pass := gohost.Pass{Shader: filepath.Base(c.in.stem), Stem: c.in.stemFor(c.shader.IR, first), Alone: c.shader.IR.PassCount <= 1}
		for i, v := range variants {
			t := translations[n]
			if i > 0 {
				var found diag.List
				t, found = backendOf[c.target](v.shader, v.pass)
				diagnostics.Add(inVariant(found, backends.ActiveKeywords(v.pass.Keywords))...)
			}
			if t != nil {
				pass.Variants = append(pass.Variants, gohost.Variant{Stem: pass.Stem + v.suffix, Translation: t})
			}
		}
		passes, links = append(passes, pass), append(links, backends.PassLink{Pass: first.Index, Name: first.Name, Manifest: manifestName(pass.Variants[0])})
	}
	for _, pass := range passes {
		for _, v := range pass.Variants {
			m := &v.Manifest
			m.Passes, m.Variants = links, c.variantLinks(pass)
			for _, f := range v.Files {
				outputs = append(outputs, output{stem: v.Stem, extension: f.Extension, text: f.Text})
				m.Files = append(m.Files, filepath.Base(v.Stem)+f.Extension)
			}
			manifest, err := json.MarshalIndent(m, "", "  ")
			if err != nil {
				return nil, append(diagnostics, c.shader.problem(diag.Unwritable, err))
			}
			outputs = append(outputs, output{stem: v.Stem, extension: ".json", text: string(manifest) + "\n"})
		}
	}
	if c.target == Kage && c.bound != nil {
		*c.bound = passes
	}
	return outputs, diagnostics
}

func manifestName(v gohost.Variant) string { return filepath.Base(v.Stem) + ".json" }

func (c conversion) variantLinks(pass gohost.Pass) (links []backends.VariantLink) {
	if c.everyVariant == nil {
		return nil
	}
	for _, v := range pass.Variants {
		links = append(links, backends.VariantLink{Keywords: v.Manifest.ActiveKeywords(), Manifest: manifestName(v)})
	}
	return links
}
