package shaderport

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
)

func TestAngleBracketsConvertAsQuotesDo(t *testing.T) {
	include := regexp.MustCompile(`#include "(.*)"`)
	_, ported := mustConvert(t, unityCases+"/Mist.shader", UnityOptions{}, URP)
	for _, source := range []string{mustRead(t, unityCases, "Mist.shader"), mustRead(t, ported[0].Outputs[0])} {
		convert := func(form string) (texts []string) {
			spell := func(text string) string { return include.ReplaceAllString(text, form) }
			path := testkit.Write(t, "a.shader", spell(source), "Shared.cginc", spell(mustRead(t, unityCases, "Shared.cginc")),
				"Shared.hlsl", spell(mustRead(t, "testdata/unity-variants/urp/Shared.hlsl")))
			_, results := mustConvert(t, path, UnityOptions{}, bothPipelines...)
			for _, r := range results {
				for _, output := range r.Outputs {
					texts = append(texts, mustRead(t, output))
				}
			}
			return texts
		}
		if diff := cmp.Diff(convert(`#include "$1"`), convert(`#include <$1>`)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAVariantKeepsNoHeaderOfTheOtherPipeline(t *testing.T) {
	const core = `"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"`
	pass := func(language, includes string) string {
		return "Pass { " + language + "PROGRAM\n#pragma vertex v\n#pragma fragment f\n" + includes +
			"\nfloat4 v(float4 p : POSITION) : SV_Position { return mul(UNITY_MATRIX_VP, p); }\nfloat4 f() : SV_Target { return 1; }\nEND" + language + " }\n"
	}
	for _, c := range []struct {
		to             Target
		passes, reason string
	}{
		{URP, pass("CG", "#define HEADER \"UnityCG.cginc\"\n#include HEADER"), "a macro names"},
		{Builtin, pass("HLSL", "#define HEADER "+core+"\n#include HEADER"), "a macro names"},
		{Builtin, pass("CG", `#include "UnityCG.cginc"`) + pass("HLSL", "#include "+core), "would still include"},
	} {
		path := testkit.Write(t, "a.shader", "Shader \"A\" { SubShader {\n"+c.passes+"} }")
		if r := requireAll(t, path, variantCheck("", c.to), Unsupported, diag.UnsupportedByTarget)[0]; !strings.Contains(r.Diagnostics.Error(), c.reason) {
			t.Errorf("the reason is not %q:\n%v", c.reason, r.Diagnostics)
		}
	}
}
