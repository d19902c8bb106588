package script

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/parser/unity"
)

var update = flag.Bool("update", false, "rewrite the snapshots in testdata")

// request loads a shader with two choices of keywords, as if it were a variant.
func request(t testing.TB, path string, r Request) Request {
	t.Helper()
	for variant := range 2 {
		shader, diagnostics := parser.Load(path, parser.Options{Variant: variant})
		if shader == nil {
			t.Fatal(diagnostics)
		}
		r.Shaders = append(r.Shaders, shader)
	}
	r.Name, r.Variant = strings.TrimSuffix(filepath.Base(path), ".shader"), r.Shaders[0].Name
	return r
}

// effect returns the request for a post effect with these properties, declarations and result.
func effect(t *testing.T, properties, declarations, color string) Request {
	return request(t, testkit.Write(t, "Effect.shader", fmt.Sprintf(`Shader "Effect" { Properties { %s } SubShader { Pass { CGPROGRAM
		#pragma vertex vert_img
		#pragma fragment frag
		#include "UnityCG.cginc"
		%s
		float4 frag(v2f_img i) : SV_Target { return %s; }
		ENDCG } } }`, properties, declarations, color)), Request{})
}

func generate(t testing.TB, r Request) []File {
	t.Helper()
	files, diagnostics := Generate(r)
	if files == nil {
		t.Fatal(diagnostics)
	}
	return files
}

func requireLines(t *testing.T, text string, lines ...string) {
	t.Helper()
	if want := strings.Join(lines, " "); !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
		t.Errorf("want %s\nin %s", want, text)
	}
}

var blurThenAdd = []Step{
	{Pass: 0, Scale: 0.5, Values: map[string][]float64{"_Direction": {1, 0}}},
	{Pass: 0, Scale: 0.5, Values: map[string][]float64{"_Direction": {0, 1}}},
	{Pass: 1, Scale: 0.5, Inputs: map[string]string{"_Sharp": "source"}},
	{Pass: 2},
}

func forms(t testing.TB) map[string]Request {
	values := map[string][]float64{"_Radius": {0.5}, "_Glow": {4}, "_Turn": {1, 2, 3, 4}, "_Points": {1, 2, 3}, "_Mask": {1<<32 - 1}}
	anchors, phases := []string{"_Center", "_Second"}, []string{"_Angle"}
	return map[string]Request{
		"camera":        request(t, "testdata/Swirl.shader", Request{Anchors: anchors, Phases: phases, Values: values}),
		"camera-chain":  request(t, "testdata/Bloom.shader", Request{Steps: blurThenAdd}),
		"camera-open":   request(t, "testdata/Bloom.shader", Request{}),
		"feature-chain": request(t, "testdata/Glow.shader", Request{URP: true, Steps: blurThenAdd, Anchors: anchors[:1]}),
		"feature-open":  request(t, "testdata/Glow.shader", Request{URP: true}),
		"quad":          request(t, "testdata/Swirl.shader", Request{Quad: true, Billboard: true, Anchors: anchors[:1]}),
		"quad-urp":      request(t, "testdata/Glow.shader", Request{Quad: true, URP: true, Original: "Test/Old Glow"}),
	}
}

func TestSnapshots(t *testing.T) {
	for name, r := range forms(t) {
		got := ""
		for _, f := range generate(t, r) {
			got += "-- " + f.Name + " --\n" + f.Text
		}
		path := filepath.Join("testdata", name+".txt")
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		want, _ := os.ReadFile(path)
		if diff := cmp.Diff(string(want), got); diff != "" {
			t.Errorf("%s differs; -update rewrites it:\n%s", path, diff)
		}
	}
}

// awkward returns each form under names and labels that C# would take for something else.
func awkward(t *testing.T) (requests []Request) {
	const text = "a\"b\\c\n*/ </summary> {{.}} \u2028\u0085\u202e\x00\xff 黑洞 🌀 %g"
	base := effect(t, `_Class ("", Float) = 1e30  _2D ("", Int) = 0.5  _Shader ("", Range(-1e-9, 1e12)) = 0  __ ("", Vector) = (0, 0, 0)
		[KeywordEnum(1x, class, A B, A_B)] _Material ("", Float) = -3  [Enum(a, 1, a, 1, b, 2)] _E ("", Integer) = 1`,
		"float _effect, _Effect, _Transform, _view, _Instance;", "_effect + _Effect + _Transform + _view + _Instance")
	base.Shaders[0].Properties[0].Label, base.Variant, base.Original = text, text, "old "+text
	base.Anchors, base.Phases = []string{"__"}, []string{"_view"}
	for _, base.Name = range []string{text, "", "class", "3D", "Material", "Color", "effect", "黑洞", "a b", "a-b"} {
		for form := range 4 {
			base.URP, base.Quad = form&1 != 0, form&2 != 0
			requests = append(requests, base)
		}
	}
	return requests
}

func TestMonoParsesEveryScript(t *testing.T) {
	requests := awkward(t)
	for name, r := range forms(t) {
		r.Folder = name
		requests = append(requests, r)
	}
	var paths []string
	for _, r := range requests {
		for _, f := range generate(t, r) {
			paths = append(paths, testkit.Write(t, f.Name, f.Text))
		}
	}
	for _, defines := range []string{"PLAYER", "UNITY_EDITOR", "UNITY_6000_0_OR_NEWER", "UNITY_EDITOR;UNITY_2022_1_OR_NEWER;UNITY_6000_0_OR_NEWER"} {
		if log, err := exec.Command("mcs", append([]string{"--parse", "-warnaserror", "-d:" + defines}, paths...)...).CombinedOutput(); err != nil {
			t.Errorf("mcs, which `make test` installs, with %s: %v\n%s", defines, err, log)
		}
	}
}

func TestNoTwoVariantsShareAClassOrAMenuItem(t *testing.T) {
	declaration, seen := regexp.MustCompile(`(?m)^namespace (.*)\n\{\n(?:    [/\[].*\n)*    (public sealed|static) class (\S+)`), map[string]bool{}
	first := func(name string) {
		if seen[name] {
			t.Errorf("%s is there twice", name)
		}
		seen[name] = true
	}
	for _, r := range awkward(t) {
		for _, r.Folder = range []string{"a", "b"} {
			for _, f := range generate(t, r) {
				found := declaration.FindStringSubmatch(f.Text)
				first(found[1] + "." + found[3])
				first(fmt.Sprint(r.Folder, r.URP, r.Quad, f.Name))
				if _, item, isEditors := strings.Cut(f.Text, "[MenuItem"); isEditors {
					first(item[:strings.Index(item, "\n")])
				} else if f.Name != found[3]+".cs" {
					t.Errorf("class %s is in %s", found[3], f.Name)
				}
			}
		}
	}
}

func TestAClassIsNamedAfterItsFile(t *testing.T) {
	r := effect(t, "", "float _Blur;", "_Blur")
	for _, r.Name = range []string{"Blur", "blur", "Bloom", "Blit", "my_effect2", "黑洞"} {
		if got := generate(t, r)[0].Name; got != r.Name+".cs" {
			t.Errorf("%s is in %s", r.Name, got)
		}
	}
	for _, r.Name = range []string{"Material", "Color", "DepthTextureMode", "RangeAttribute", "Reset", "class", "2D"} {
		if got := generate(t, r)[0].Name; got == r.Name+".cs" {
			t.Errorf("a class cannot be named %s", r.Name)
		}
	}
	r.Name = "blur"
	requireLines(t, generate(t, r)[0].Text, "public float blurValue = 0f;")
}

func TestUsersTextStaysText(t *testing.T) {
	if got, want := quote("\"\\\n\u2028é\U000e0001"), `"\"\\\u000A\u2028é\uDB40\uDC01"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := menuPath("/A//B %g _x\n"), "A/B g x"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestKeywordsAreTheParsers(t *testing.T) {
	for _, a := range []string{"Toggle", "Toggle(FOO)", "MaterialToggle", "Toggle()", "ToggleOff", "ToggleOff( BAR )", "ToggleUI", "KeywordEnum(a b, C)"} {
		s := &script{Request: Request{Shaders: []*ir.Shader{{Properties: []ir.Property{{Name: "_Mode", Type: "float", Default: []float64{0}, Attributes: []string{a}}}}}}, members: names{}, idOf: map[string]string{}, fieldOf: map[string]*field{}}
		s.addProperties()
		var got []string
		for _, k := range s.Fields[0].Keywords {
			got = append(got, k.Name)
		}
		want := strings.Fields(unity.PropertyKeyword("_Mode", a, 0) + " " + unity.PropertyKeyword("_Mode", a, 1))
		if !slices.Equal(got, want) {
			t.Errorf("[%s] switches %v, want %v", a, got, want)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for _, c := range []struct {
		Request
		message, hint string
	}{
		{Request{Anchors: []string{"_Centre"}}, "no such property", "_Center"},
		{Request{Anchors: []string{"_Radius"}}, "needs a vector", "_Center"},
		{Request{Anchors: []string{"_Glow"}}, "of type Color", "_Center"},
		{Request{Phases: []string{"_Time"}}, "no such property", "_Radius"},
		{Request{Phases: []string{"_angle"}}, "no such property", "_Angle"},
		{Request{Phases: []string{"_Center"}}, "needs a float", "_Radius"},
		{Request{Steps: []Step{{Pass: 1}}}, "pass 1", ""},
		{Request{Steps: []Step{{Output: "small"}, {Inputs: map[string]string{"_Ramp": "smal"}}}}, "no earlier step", "small"},
	} {
		files, got := Generate(request(t, "testdata/Swirl.shader", c.Request))
		if files != nil || len(got) != 1 || got[0].Code != diag.BadSetting || !strings.Contains(got[0].Message, c.message) || !strings.Contains(got[0].Hint, c.hint) {
			t.Errorf("want %q with a hint of %q, got %v", c.message, c.hint, got)
		}
	}
}

func TestWarnings(t *testing.T) {
	for want, r := range map[string]Request{
		"3 passes":     request(t, "testdata/Bloom.shader", Request{}),
		"has no field": effect(t, "", "struct Lamp { float a, b; }; Lamp _Lamp;", "_Lamp.a"),
	} {
		if files, got := Generate(r); files == nil || len(got) != 1 || got[0].Severity != diag.Warning || !strings.Contains(got[0].Message, want) {
			t.Errorf("want a warning with %q, got %v", want, got)
		}
	}
}

func TestChains(t *testing.T) {
	for name, c := range map[string]struct {
		steps []Step
		want  []string
	}{
		"a new target starts clear": {[]Step{{Pass: 2}, {Pass: 0}},
			[]string{"ClearTarget(targets[0]);", "Graphics.Blit(source, targets[0], material, 2);", "Graphics.Blit(targets[0], destination, material, 0);"}},
		"a step draws over an output": {[]Step{{Pass: 0, Output: "a"}, {Pass: 0}, {Pass: 2, Output: "a"}},
			[]string{"Graphics.Blit(targets[1], targets[0], material, 2);", "Graphics.Blit(targets[0], destination);"}},
		"a step reads the output that it draws over": {[]Step{{Pass: 0, Output: "a"}, {Pass: 2, Output: "a"}},
			[]string{"Graphics.Blit(targets[0], targets[1]);", "Graphics.Blit(targets[0], targets[1], material, 2);", "Graphics.Blit(targets[1], destination);"}},
		"an output outlives the steps between": {[]Step{{Pass: 0, Output: "a"}, {Pass: 0}, {Pass: 0}, {Pass: 0}, {Pass: 1, Inputs: map[string]string{"_Sharp": "a"}}},
			[]string{"Graphics.Blit(targets[2], targets[1], material, 0);", "material.SetTexture(SharpId, targets[0]);", "Graphics.Blit(targets[1], destination, material, 1);"}},
		"an input does not leak into a later step": {[]Step{{Pass: 1, Inputs: map[string]string{"_Sharp": "source"}}, {Pass: 1}},
			[]string{"step1Material.SetTexture(SharpId, source);", "Graphics.Blit(source, targets[0], step1Material, 1);", "Graphics.Blit(targets[0], destination, material, 1);"}},
		"a small last step is stretched": {[]Step{{Pass: 2, Width: 32, Height: 16}},
			[]string{"GetTarget(source, 32, 16), };", "Graphics.Blit(source, targets[0]);", "SetScreenSize(32, 16);", "Graphics.Blit(source, targets[0], material, 2);", "Graphics.Blit(targets[0], destination);"}},
	} {
		t.Run(name, func(t *testing.T) {
			requireLines(t, generate(t, request(t, "testdata/Bloom.shader", Request{Steps: c.steps}))[0].Text, c.want...)
		})
	}
}

func TestTheSourceIsBoundWithoutAProperty(t *testing.T) {
	requireLines(t, generate(t, effect(t, "", "sampler2D _MainTex;", "tex2D(_MainTex, i.uv)"))[0].Text,
		"material.SetTexture(MainTexId, source);", "Graphics.Blit(source, destination, material, 0);")
}

func TestDiscardedPixelsKeepTheSource(t *testing.T) {
	requireLines(t, generate(t, effect(t, "", "float4 cut(float x) { clip(x - 0.5); return x; }", "cut(i.uv.x)"))[0].Text,
		"Graphics.Blit(source, destination);", "Graphics.Blit(source, destination, material, 0);")
}

func TestWhatUnityLeavesUnfedIsFed(t *testing.T) {
	text := generate(t, effect(t, "", "sampler2D _MainTex; float4 _MainTex_ST, _ScreenSize;", "tex2D(_MainTex, i.uv) * _MainTex_ST * _ScreenSize"))[0].Text
	requireLines(t, text, "instance.SetVector(MainTexSTId, new Vector4(1f, 1f, 0f, 0f));")
	requireLines(t, text, "SetScreenSize(source.width, source.height);", "material.SetTexture(")
	requireLines(t, text, "Shader.SetGlobalVector(ScreenSizeId, new Vector4(width, height, 1 / width, 1 / height));")
}

func BenchmarkGenerate(b *testing.B) {
	r := forms(b)["feature-chain"]
	for b.Loop() {
		generate(b, r)
	}
}
