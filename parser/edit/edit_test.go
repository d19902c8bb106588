package edit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = `// top
#define TWICE(x) \
    ((x) * 2) // doubled
uniform float a, b[2] = { 1, 2 }; /* odd */ TEXTURE2D(map);
CBUFFER_END
struct Pair { float2 uv : TEXCOORD0; UNITY_FOG_COORDS(1) };
#if WIDE
float4 f(in float4 p : POSITION) {
#else
float4 f(float3 p) {
#endif
    return 1.xxxx;
}
`

func TestTextSurvives(t *testing.T) {
	for _, text := range []string{sample, "", "#", "a /* never closed", "\"open\n#define"} {
		if got := Parse(text, 1).String(); got != text {
			t.Errorf("%q came back as %q", text, got)
		}
	}
}

func TestOutline(t *testing.T) {
	var got []string
	for _, item := range Parse(sample, 1).Outline() {
		var names []string
		for _, name := range item.Declares() {
			names = append(names, name.Text)
		}
		got = append(got, fmt.Sprint(item.Kind, names))
	}
	want := []string{
		fmt.Sprint(Macro, " [TWICE]"), fmt.Sprint(Variables, " [a b]"), fmt.Sprint(Invocation, " [map]"), fmt.Sprint(Invocation, " []"),
		fmt.Sprint(Struct, " [Pair]"), fmt.Sprint(Directive, " []"), fmt.Sprint(Function, " [f]"),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSubstitute(t *testing.T) {
	for _, c := range [][3]string{
		{"f(v.xyz)", "a + b", "f((a + b).xyz)"},
		{"f(v.xyz)", "float4(p, 1)", "f(p)"},
		{"f(v.xy)", "float4(a, b, c, d)", "f(float2(a, b))"},
		{"f(v.xyz)", "float4(a, b)", "f(float4(a, b).xyz)"},
		{"f((v), 2)", "v.y - 1", "f(v.y - 1, 2)"},
		{"-(v) * 2", "(float)n", "-((float)n) * 2"},
		{"sampler##v", "_Noise", "sampler_Noise"},
	} {
		macro := Parse("#define M(v) "+c[0], 1).Outline()[0]
		if got := Substitute(c[0], macro.Variables, []Span{Parse(c[1], 1).Span()}); got != c[2] {
			t.Errorf("%s with %s gives %s, not %s", c[0], c[1], got, c[2])
		}
	}
}

func TestRemovingKeepsTheLayout(t *testing.T) {
	text := Parse("{\n  float a; // first\n\n  // second\n  float b;\n\n  float c, d;\n}", 1)
	items := text.Find("{").Inside().Outline()
	above, _ := items[1].Remove(items[1].Variables[0])
	items[2].Remove(items[2].Variables[0])
	if got := text.String(); got != "{\n  float a; // first\n\n  float d;\n}" || strings.Join(above, "") != "// second" {
		t.Errorf("got %q and %q", got, above)
	}
}

func TestOutlinesFollowEditsToABody(t *testing.T) {
	text := Parse("void f() { a(); }\nvoid g() { b(); }\n", 1)
	expect := func(want ...string) {
		t.Helper()
		var got []string
		for _, item := range text.Outline() {
			got = append(got, item.Compact())
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
	expect("voidf(){a();}", "voidg(){b();}")
	text.Find("a").Span().Replace("{ c(); } a")
	expect("voidf(){{c();}a();}", "voidg(){b();}")
	text.Outline()[1].Last.Span().Replace("d(); }")
	expect("voidf(){{c();}a();}", "voidg(){b();d();}")
}
