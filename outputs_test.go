package shaderport

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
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

func TestOutputsOfFormerPassesAreNamed(t *testing.T) {
	const pass = "Pass { ZTest Always CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment f\n#include \"UnityCG.cginc\"\nfloat4 f() : SV_Target { return 1; }\nENDCG }\n"
	for _, c := range []struct {
		before, after int
		chosen, stale string
	}{
		{1, 1, "", ""}, {2, 2, "", ""}, {2, 2, "1", ""},
		{1, 2, "", "Glow.kage Glow.json Glow.go"},
		{1, 2, "1", "Glow.kage Glow.json Glow.go"},
		{3, 2, "", "Glow.2.kage Glow.2.json Glow.2.go"},
		{2, 1, "", "Glow.0.kage Glow.0.json Glow.0.go Glow.1.kage Glow.1.json Glow.1.go"},
	} {
		options := ConvertOptions{Targets: []Target{Kage}, OutDir: t.TempDir()}
		convert := func(file, name string, passes int) Result {
			return convertOne(t, testkit.Write(t, file, `Shader "`+name+`" { SubShader { `+strings.Repeat(pass, passes)+"} }"), options)
		}
		convert("Glow.soft.shader", "Soft", 1)
		convert("Glow.shader", "Glow", c.before)
		options.Pass = c.chosen
		r, named := convert("Glow.shader", "Glow", c.after), ""
		for _, d := range r.Diagnostics {
			if _, paths, _ := strings.Cut(d.Message, ": "); d.Code == diag.StaleOutput {
				named = strings.NewReplacer(filepath.Join(options.OutDir, "kage")+string(filepath.Separator), "", ",", "").Replace(paths)
			}
		}
		if r.Status != OK || named != c.stale {
			t.Errorf("%+v gives %s and names %q", c, r.Status, named)
		}
	}
}
