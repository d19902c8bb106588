// Package shaderporttest checks shaders against their goldens, in a test that needs no GPU:
//
//	func TestShaders(t *testing.T) { shaderporttest.Golden(t, "shaders", "testdata/goldens") }
//
// `go test -shaderport.update` writes the goldens that are missing or no longer match.
// If the test's package defines a flag -update, that does too.
package shaderporttest

import (
	"flag"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
)

// A plain -update would panic in every package that has its own.
const updateFlag = "shaderport.update"

func init() {
	flag.Bool(updateFlag, false, "write the shaders' goldens that are missing or no longer match")
}

func isOn(name string) bool {
	f := flag.Lookup(name)
	return f != nil && f.Value.String() == "true"
}

// Golden fails the test unless the reference draws a shader, or each shader in a folder, as the pictures in goldens show it.
// They are the ones that `shaderport check --goldens` takes: one for each pass or step, in each case of the scene file.
//
// On a failure it keeps the stored picture, the new one and a map of their differences, and logs where:
// in the test's artifact folder under `go test -artifacts`, and otherwise in a new temporary one.
func Golden(t testing.TB, path, goldens string) {
	t.Helper()
	GoldenWith(t, path, goldens, shaderport.Options{})
}

// GoldenWith is Golden for a shader in an fs.FS, or with other settings. Each set of options needs its own folder of goldens.
func GoldenWith(t testing.TB, path, goldens string, options shaderport.Options) {
	t.Helper()
	check := shaderport.GoldenOptions{Options: options, Goldens: goldens, Update: isOn(updateFlag) || isOn("update")}
	results, err := shaderport.CheckGoldens(t.Context(), []string{path}, check)
	if err != nil {
		t.Errorf("shaderport: %v", err)
		return
	}
	anyStale := false
	for _, r := range results {
		for _, written := range r.Outputs {
			t.Logf("wrote %s", written)
		}
		for _, d := range r.Diagnostics {
			if d.Code == diag.MissingGolden || d.Code == diag.StaleGolden {
				d.Hint = "to store the new picture, run go test with -" + updateFlag
			}
			if d.Severity == diag.Error {
				t.Errorf("%v", d)
			} else {
				t.Logf("%v", d)
			}
		}
		anyStale = anyStale || r.Diagnostics.Has(diag.StaleGolden)
	}
	if anyStale {
		if err := keepDifferences(t, path, check); err != nil {
			t.Errorf("shaderport: cannot keep the pictures: %v", err)
		}
	}
}
