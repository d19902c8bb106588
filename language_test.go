package shaderport

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/backends/glsl"
	"github.com/shaderport/shaderport/backends/kage"
	"github.com/shaderport/shaderport/backends/wgsl"
	"github.com/shaderport/shaderport/internal/testkit"
)

// harness runs test(), and leaves the pixel of each line whose EXPECT does not hold black.
// ONE is 1, but no compiler can know that.
const harness = `
float ONE;
static int line_;
static bool holds_ = true;
#define EXPECT(got, want) { bool near_ = all(abs(1.0 * (got) - (want)) <= 1e-4 * (1 + abs(1.0 * (want)))); if (line_ == __LINE__ && !near_) holds_ = false; }
#include "case.hlsl"
float4 main(float4 p : SV_Position) : SV_Target { line_ = p.x; test(); return holds_; }
`

// TestLanguage runs each file in testdata/language on the reference and on every target.
func TestLanguage(t *testing.T) {
	paths, _ := filepath.Glob("testdata/language/*.hlsl")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			lines := strings.Split(string(source), "\n")
			options := values(map[string][]float64{"ONE": {1}})
			options.Width, options.Height = len(lines)+1, 2
			s := mustLoad(t, testkit.Write(t, "main.hlsl", harness, "case.hlsl", string(source)), options)
			requireWhite(t, s, func(x, _ int) string { return fmt.Sprintf("line %d, %s,", x, strings.TrimSpace(lines[x-1])) })
		})
	}
}

func TestHarnessNoticesAWrongValue(t *testing.T) {
	options := values(map[string][]float64{"ONE": {1}})
	options.Width, options.Height = 3, 1
	picture := mustRender(t, testkit.Write(t, "main.hlsl", harness, "case.hlsl", "void test() { EXPECT(ONE, 1);\nEXPECT(ONE, 1.01); }"), options)
	if picture.NRGBAAt(1, 0).R != 255 || picture.NRGBAAt(2, 0).R != 0 {
		t.Errorf("got %v, want only line 2 to be black", picture.Pix)
	}
}

// TestReservedWords uses each target's own words as the name of every kind of thing.
func TestReservedWords(t *testing.T) {
	words := strings.Fields(strings.Join([]string{glsl.Reserved, wgsl.Keywords, wgsl.Predeclared, kage.Reserved,
		"ivec3 uvec2 bvec4 dvec2 dmat3 mat2x3 samplerCube isampler2D image2D gl_FragColor gl_x webgl_x a__b __x _ x_ x__ imageSrc0At imageDstSize",
		"fragColor uniforms Uniforms VertexInput FragmentOutput result color uv v_uv pick fmod"}, " "))
	for kind, use := range map[string]struct{ declare, read string }{
		"local":     {"float use#() { float @ = ONE; return @; }", "use#()"},
		"parameter": {"float use#(float @) { @ += ONE; return @ - 1; }", "use#(ONE)"},
		"function":  {"float @(float x, float y, float z, float w, float v) { return x; }", "@(ONE, 0, 0, 0, 0)"},
		"field":     {"struct Holder# { float @; }; float use#() { Holder# h; h.@ = ONE; return h.@; }", "use#()"},
		"struct":    {"struct @ { float x; }; float use#() { @ h; h.x = ONE; return h.x; }", "use#()"},
		"uniform":   {"float @ = 1;", "@"},
		"constant":  {"static const float @ = 1;", "@"},
	} {
		t.Run(kind, func(t *testing.T) {
			const head, tail = "float ONE = 1;\n", "float4 entry_(float2 at_ : TEXCOORD0) : SV_Target { float product_ = at_.x > 0; %s return product_; }"
			options := Options{Width: 2, Height: 2}
			options.Entry = "entry_"
			declarations, reads, seen := head, "", map[string]bool{}
			for i, word := range words {
				spell := strings.NewReplacer("@", word, "#", fmt.Sprint(i)).Replace
				declare, read := spell(use.declare)+"\n", "product_ *= "+spell(use.read)+";\n"
				// HLSL has words of its own, which are no names to begin with.
				if _, err := Load(testkit.Write(t, "one.hlsl", head+declare+fmt.Sprintf(tail, read)), options); err == nil && !seen[word] {
					declarations, reads, seen[word] = declarations+declare, reads+read, true
				}
			}
			if len(seen) < len(words)/2 {
				t.Fatalf("only %d of %d words are names in HLSL", len(seen), len(words))
			}
			s := mustLoad(t, testkit.Write(t, "all.hlsl", declarations+fmt.Sprintf(tail, reads)), options)
			requireWhite(t, s, func(int, int) string { return "the product" })
		})
	}
}
