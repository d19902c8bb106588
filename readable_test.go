package shaderport

import (
	"flag"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport/internal/testkit"
)

var rewriteSnapshots = flag.Bool("update", false, "rewrite the snapshots in testdata/readable")

// TestSnapshots holds whole outputs, so that any change to how they read shows in a review.
func TestSnapshots(t *testing.T) {
	const stem = "testdata/readable/embers"
	s := mustLoad(t, stem+".shader", Options{})
	for _, target := range []Target{GLSL, WGSL, Kage} {
		translations, problems := s.Translate(target)
		if translations == nil {
			t.Fatal(problems)
		}
		for _, file := range translations[0].Files {
			path := stem + file.Extension
			if *rewriteSnapshots {
				if err := os.WriteFile(path, []byte(file.Text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want, _ := os.ReadFile(path)
			if diff := cmp.Diff(string(want), file.Text); diff != "" {
				t.Errorf("%s differs; -update rewrites it:\n%s", filepath.Base(path), diff)
			}
		}
	}
	requirePasses(t, filepath.Dir(stem), CheckOptions{})
}

// fragmentText returns the file that holds a target's fragment stage.
func fragmentText(t *testing.T, source string, target Target) string {
	t.Helper()
	translations, problems := mustLoad(t, testkit.Write(t, "a.hlsl", source), Options{}).Translate(target)
	if translations == nil {
		t.Fatal(problems)
	}
	if err := testkit.Compile(t, translations[0]); err != nil {
		t.Error(err)
	}
	return translations[0].Files[len(translations[0].Files)-1].Text
}

func TestOutputReadsAsWritten(t *testing.T) {
	const entry = "\nfloat4 main(float2 uv : TEXCOORD0) : SV_Target {\n"
	for name, c := range map[string]struct {
		above, body string
		target      Target
		want, avoid string
	}{
		"a macro is a constant":          {"#define TURN 6.28 // radians", "return uv.x * -TURN;", GLSL, "const float TURN = 6.28; // radians", "-6.28"},
		"a macro uses another":           {"#define A 2.5\n#define B (A * 2)", "return uv.x * B;", Kage, "const B float = A * 2.0", ""},
		"an int macro used as a float":   {"#define N 4", "return uv.x / N;", WGSL, "const N: f32 = 4.0;", "f32(N)"},
		"half of a sum is no constant":   {"#define S 1.5 + 2.5", "return uv.x * S;", GLSL, "uv.x * 1.5 + 2.5", "const"},
		"a macro names a uniform's part": {"float4 P;\n#define Speed P.z", "return Speed;", GLSL, "float Speed = P.z;", ""},
		"a local hides an unused name":   {"", "float distance = distance(uv, 0.5); return distance;", WGSL, "let distance = distance(", "distance_"},
		"a local hides no needed name":   {"", "float fract = uv.y; return frac(uv.x) + fract;", GLSL, "fract(uv.x) + fract_", ""},
		"overloads share a name":         {"float f(float x) { return x; } float f(float2 x) { return x.y; }", "return f(uv) + f(uv.x);", GLSL, "f(uv) + f(uv.x)", ""},
		"an unread field goes":           {"struct S { float a, spare; };", "S s; s.a = uv.x; s.spare = 1; return s.a;", GLSL, "s.a = uv.x", "spare"},
		"a swizzle is passed as it is":   {"void f(inout float2 p) { p *= 2; }", "float4 c = uv.xyxy; f(c.xz); return c;", GLSL, "f(c.xz);", ""},
		"a const local stays one":        {"", "const float k = 0.5; return uv.x * k;", GLSL, "const float k = 0.5;", ""},
		"one assignment is a let":        {"", "float a;\na = uv.x; return a;", WGSL, "let a = uv.x;", ""},
		"a choice is an if":              {"", "return uv.x < 0.5 ? uv.xyxy : 1;", Kage, "if uv.x < 0.5 {", "pick"},
		"a call declares its results":    {"void f(out float a, out float b) { a = 1; b = 2; }", "float a, b; f(a, b); return a + b;", Kage, "a, b := f()", ""},
		"a second step leaves the loop":  {"", "for (int i = 0; i < 3; i++, uv *= 2) uv.x += uv.y; return uv.x;", Kage, "for i := 0; i < 3; i++ {", "unbounded"},
		"a remark stays with its line":   {"", "if (uv.x > 0.5)\nreturn 1; // right\nreturn 0;", GLSL, "return vec4(1.0); // right", ""},
		"a comment in a call goes above": {"", "return max(uv.x, // across\nuv.y);", GLSL, "// across\n    return", ""},
		"a plain sample needs no waiver": {"sampler2D T;", "float4 c = tex2D(T, uv); if (c.a < 0.5) return 0; return c;", WGSL, "textureSample", "diagnostic"},
		"a size needs no helper":         {"sampler2D T; float4 T_TexelSize;", "return tex2D(T, uv + T_TexelSize.xy);", Kage, "1.0/imageSrc0Size()", "texelSize"},
		"any is a chain of ors":          {"", "return any(uv < 0.5) ? 1 : uv.x;", Kage, "uv.x < 0.5 || uv.y < 0.5", ""},
		"a long line is broken":          {"", "return uv.x" + strings.Repeat(" + sin(uv.y * 12.5)", 9) + ";", WGSL, " +\n        sin(", ""},
	} {
		text := fragmentText(t, c.above+entry+c.body+"\n}", c.target)
		if !strings.Contains(text, c.want) || c.avoid != "" && strings.Contains(text, c.avoid) {
			t.Errorf("%s: want %q and no %q in\n%s", name, c.want, c.avoid, text)
		}
	}
}

// TestCommentsStayComments puts each awkward comment in every place that has one. LOOSE must never become code.
func TestCommentsStayComments(t *testing.T) {
	const shader = `@
		Shader "a" { SubShader { Pass { ZTest Always
		CGPROGRAM
		#pragma vertex vert_img
		#pragma fragment frag
		#include "UnityCG.cginc"
		@
		#define K 0.5 @
		@
		sampler2D T; @
		@
		float U; @
		@
		struct S { float a; @
		};
		@
		float4 frag(v2f_img i @
		) : SV_Target { @
			@
			S s = { U * K @
			}; @
			return tex2D(T, i.uv) * s.a;
			@
		}
		ENDCG } } }`
	directive := regexp.MustCompile(`(?m)^\s*//(go:|line |kage:unit texels|\s*\+build)|\\\s*$|[\r\v\f\x{85}\x{2028}\x{2029}\x{feff}\x00]`)
	for _, comment := range []string{
		"// */ LOOSE /*", `/* LOOSE \*/`, "/* LOOSE \\\u00a0\t*/", "/*a\nLOOSE\\\n*/", "// a\u2028LOOSE\u0085LOOSE\vLOOSE\fLOOSE\ufeff",
		"//kage:unit texels LOOSE", "/*kage:unit texels\nLOOSE*/", "//go:build LOOSE", "// +build LOOSE", "//line LOOSE:1",
	} {
		s := mustLoad(t, testkit.Write(t, "a.shader", strings.ReplaceAll(shader, "@", comment)), Options{})
		for _, target := range Targets {
			translations, problems := s.Translate(target)
			if translations == nil {
				t.Fatal(problems)
			}
			text := translations[0].Files[len(translations[0].Files)-1].Text
			if strings.Count(text, "LOOSE") < 14 || directive.MatchString(text) {
				t.Errorf("%q on %s is lost, or more than a comment:\n%s", comment, target, text)
			}
			for line := range strings.Lines(text) {
				if code, _, _ := strings.Cut(line, "//"); strings.Contains(code, "LOOSE") {
					t.Errorf("%q on %s became code: %s", comment, target, line)
				}
			}
			if again, err := format.Source([]byte(text)); target == Kage && (err != nil || string(again) != text) {
				t.Errorf("%q: gofmt would change\n%s", comment, text)
			}
		}
	}
}

// TestOriginsFollowGofmt has a comment that gofmt spreads over more lines.
func TestOriginsFollowGofmt(t *testing.T) {
	const source = "// Steps:\n//   x\n// then\n//   y\nfloat4 main(float2 uv : TEXCOORD0) : SV_Target {\nfloat marked = uv.x;\nreturn marked;\n}"
	s := mustLoad(t, testkit.Write(t, "a.hlsl", source), Options{})
	translations, _ := s.Translate(Kage)
	file := translations[0].Files[0]
	lines, found := strings.Split(file.Text, "\n"), false
	for _, origin := range file.Origins {
		found = found || strings.Contains(lines[origin.Line], "marked :=") && s.IR.Files.Locate(origin.Pos).Line == 6
	}
	if !found {
		t.Errorf("no origin among %v leads from the declaration to line 6:\n%s", file.Origins, file.Text)
	}
}
