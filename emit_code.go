package shaderport

import (
	"encoding/json"

	"github.com/shaderport/shaderport/diag"
)

// emitCode gives each pass's source files in one language, and its manifest.
func emitCode(c conversion) (outputs []output, diagnostics diag.List) {
	translations, diagnostics := c.shader.Translate(c.target)
	for n, t := range translations {
		stem := c.in.stemFor(c.shader.IR, c.shader.IR.Passes[n])
		for _, f := range t.Files {
			outputs = append(outputs, output{stem: stem, extension: f.Extension, text: f.Text})
		}
		manifest, err := json.MarshalIndent(t.Manifest, "", "  ")
		if err != nil {
			return nil, append(diagnostics, c.shader.problem(diag.Unwritable, err))
		}
		outputs = append(outputs, output{stem: stem, extension: ".json", text: string(manifest) + "\n"})
	}
	return outputs, diagnostics
}
