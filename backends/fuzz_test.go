package backends_test

import (
	"testing"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/glsl"
	"github.com/shaderport/shaderport/backends/kage"
	"github.com/shaderport/shaderport/backends/wgsl"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/parser"
)

// FuzzTranslate wants a translation or a refusal of whatever loads, and Kage that gofmt would leave alone.
func FuzzTranslate(f *testing.F) {
	const remarks = `float gain; // Short.
		// Steps:
		//   - one
		static const float2 BIG = { 1E5, 0X1F }; // Two.
		float4 main(float2 uv : TEXCOORD0) : SV_Target { // Opens.
			float a = max(uv.x - -1 + gain * 2, uv.y * BIG.x); /* Signs. */
			for (int i = 0; i < 3; i++) { clip(a); a *= i; } // Closes.
			return a; // Last.
		}`
	testkit.FuzzText(f, append(testkit.LanguagePrograms(f), remarks), func(t *testing.T, text string) {
		shader, _ := parser.Load("a.hlsl", parser.Options{FS: testkit.InMemory("a.hlsl", text)})
		if shader == nil {
			return
		}
		for _, translate := range []backends.Backend{glsl.Desktop, wgsl.Translate, kage.Translate} {
			translation, diagnostics := translate(shader, shader.Passes[0])
			if translation == nil {
				if diagnostics.Errors() == 0 {
					t.Error("there is neither a translation nor an error")
				}
			} else if ours := translation.Source(".kage"); ours != "" {
				if err := testkit.RequireGofmt(ours); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
