package shaderport

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/shaderport/shaderport/diag"
)

func convertOne(t *testing.T, path string, options ConvertOptions) Result {
	t.Helper()
	results, err := Convert(t.Context(), []string{path}, options)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func TestOnlyGeneratedScriptsAreReplaced(t *testing.T) {
	const path, mine = unityCases + "/Sonar.shader", "class Sonar {}"
	options := ConvertOptions{Targets: []Target{Builtin}, OutDir: t.TempDir()}
	for range 2 {
		if r := convertOne(t, path, options); r.Status != OK {
			t.Fatal(r.Diagnostics)
		}
	}
	script := filepath.Join(options.OutDir, "builtin", "Sonar.cs")
	if err := os.WriteFile(script, []byte(mine), 0o666); err != nil {
		t.Fatal(err)
	}
	if r := convertOne(t, path, options); !r.Diagnostics.Has(diag.Unwritable) || len(r.Outputs) > 0 || mustRead(t, script) != mine {
		t.Errorf("it wrote %v, and says: %v", r.Outputs, r.Diagnostics)
	}
}
