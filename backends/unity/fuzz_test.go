package unity

import (
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/parser/edit"
)

// FuzzConvert requires a variant or an error of every shader that loads, and that the editor keeps any text as it is.
func FuzzConvert(f *testing.F) {
	shared := testkit.Texts(f, "testdata/unity/Shared.cginc")[0]
	testkit.FuzzText(f, testkit.Texts(f, "testdata/unity/*.shader", "testdata/drawn/screen.shader"), func(t *testing.T, text string) {
		parsed := edit.Parse(text, 1)
		parsed.Outline()
		if parsed.String() != text {
			t.Errorf("the text came back as %q", parsed.String())
		}
		options := parser.Options{FS: testkit.InMemory("a.shader", text, "Shared.cginc", shared)}
		original, _ := parser.Load("a.shader", options)
		if original == nil {
			return
		}
		for _, to := range []Pipeline{Builtin, URP} {
			for _, as := range []parser.Geometry{parser.FullScreen, parser.OnQuad} {
				variant, diagnostics := Convert(Request{Path: "a.shader", Load: options, Original: original, Root: options.Tree().Abs("."), To: to, As: as})
				if variant == nil && diagnostics.Errors() == 0 {
					t.Errorf("%v %s has neither a variant nor an error", to, as)
				}
			}
		}
	})
}
