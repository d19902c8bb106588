package shaderport

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/trial"
)

// bare writes a fragment function whose body starts at line 3.
func bare(t *testing.T, uniforms, body string) string {
	return testkit.Write(t, "a.hlsl", uniforms+"\nfloat4 main(float2 uv : TEXCOORD0) : SV_Target {\n"+body+"\n}")
}

// onQuad writes a shader with one pass. The body of its fragment function starts at line 7.
func onQuad(t *testing.T, properties, state, declarations, body string) string {
	return testkit.Write(t, "a.shader", fmt.Sprintf(`Shader "A" { Properties { %s } SubShader { Pass { %s CGPROGRAM
		#pragma vertex vert
		#pragma fragment frag
		%s
		void vert(float4 p : POSITION, inout float2 uv : TEXCOORD0, out float4 at : SV_POSITION) { at = UnityObjectToClipPos(p); }
		float4 frag(float2 uv : TEXCOORD0) : SV_Target {
		%s }
		ENDCG } } }`, properties, state, declarations, body))
}

var small = CheckOptions{Options: Options{Width: 90, Height: 54}}

func spoiling(old, new string) CheckOptions {
	options := small
	options.tamper = replacing(old, new)
	return options
}

func warnings(r Result) (found []string) {
	for _, d := range r.Diagnostics {
		if d.Severity == diag.Warning {
			found = append(found, fmt.Sprint(d.Code, ":", d.Line))
		}
	}
	return found
}

const hash = "frac(sin(dot(uv, float2(31.7, 57.3))) * 28411.9)"

func TestWarningsNameTheirLine(t *testing.T) {
	for _, c := range []struct{ name, uniforms, body, want string }{
		{"clean", "float4 _Time;", "half4 c = uv.xyxy;\nreturn c * frac(_Time.y * 0.3 + 0.5);", ""},
		{"hash", "", "float2 p = uv;\nreturn " + hash + ";", "gpu-dependent:4"},
		{"hash with its own frac", "float part(float x) { return x - floor(x); }", "float s = sin(dot(uv, float2(31.7, 57.3)));\nreturn part(s * 28411.9);", "gpu-dependent:4"},
		{"hash of a huge number", "", "float x = exp2(36.3 + floor(uv.x * 9) * 0.4);\nreturn float4(uv, frac(sin(x) * 28411.9), 1);", "gpu-dependent:4"},
		{"stars", "", "float star = " + hash + ";\nreturn float4(uv, step(0.98, star), 1);", "gpu-dependent:3"},
		{"negative base", "", "float x = uv.x - 0.3;\nfloat y = pow(x, 1.5);\nreturn saturate(y);", "undefined:4"},
		{"unset", "", "float x;\nif (uv.x > 0.4) x = uv.y;\nreturn x * 2;", "undefined:5"},
		{"divergent derivative", "", "float x = uv.y;\nif (uv.x > uv.y) x = ddx(uv.x * uv.x) * 40;\nreturn x;", "undefined:4"},
		{"NaN", "", "float x = log(uv.x - 0.3);\nreturn x + 2;", "not-finite:3"},
		{"infinity", "", "float x = floor(uv.x * 4);\nx = uv.y / x;\nreturn x;", "not-finite:4"},
		{"time", "float4 _Time;", "float x = uv.x * 9;\nreturn sin(x + _Time.y * 40);", "time-precision:4"},
		{"time in two places", "float4 _Time;", "float slow = _Time.x * 0.001;\nfloat fast = _Time.y * 40;\nreturn sin(uv.x * 9 + slow + fast);", "time-precision:4"},
		{"time in a half", "float4 _Time;", "float x = uv.x * 9;\nhalf t = _Time.y;\nreturn 0.5 + 0.4 * sin(x + t);", "half-precision:4"},
		{"unset alpha", "", "half4 c;\nc.rgb = uv.xyx;\nreturn c;", "undefined:5"},
		{"half", "", "half y = uv.y;\nhalf far = uv.x + 700;\nhalf near = far - 700.0;\nreturn float4(near, y, 0, 1);", "half-precision:4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, r := range requireAll(t, bare(t, c.uniforms, c.body), small, Pass, "") {
				if got := strings.Join(warnings(r), " "); got != c.want {
					t.Errorf("on %s, got %q, want %q", r.Target, got, c.want)
				}
			}
		})
	}
}

func TestATwinCatchesAFaultUnderAHash(t *testing.T) {
	path := bare(t, "", "return float4(uv, 0, 1) * 0.25 + "+hash+" * 0.75;")
	for _, r := range requireAll(t, path, spoiling("0.25", "0.3"), Fail, diag.Mismatch) {
		if !r.Cases[0].Tamed && r.Cases[0].Unexplained == 0 {
			t.Errorf("on %s: %+v", r.Target, r.Cases[0])
		}
	}
}

func TestAStarTooRareForAnyRunBringsOnATwin(t *testing.T) {
	path := bare(t, "", "float star = "+hash+" > 2 ? 1 : 0;\nreturn float4(uv, star + (all(floor(uv * float2(90, 54)) == 20) ? 0.0625 : 0), 1);")
	options := small
	options.Targets, options.Cases = []Target{WGSL}, -1
	options.tamper = func(translation *backends.Translation) {
		if !strings.Contains(sources(translation), "0.37") { // only a twin has that shift
			replacing("0.0625", "0.9375")(translation)
		}
	}
	if c := requireAll(t, path, options, Pass, diag.GPUDependent)[0].Cases[0]; !c.Tamed {
		t.Errorf("got %+v", c)
	}
	options.tamper = replacing("0.0625", "0.9375")
	requireAll(t, path, options, Fail, diag.Mismatch)
}

func TestWhatProvesNothingIsInconclusive(t *testing.T) {
	for name, body := range map[string]string{
		"discarded": "clip(-1 - uv.x); return 1;",
		"flat":      "return 2 + uv.x;",
		"chaos":     "float x = 0.1 + uv.x * 0.7 + uv.y * 0.1; for (int i = 0; i < 60; i++) x = 3.99 * x * (1 - x); return x;",
	} {
		t.Run(name, func(t *testing.T) { requireAll(t, bare(t, "", body), small, Inconclusive, diag.Unproven) })
	}
	requireAll(t, onQuad(t, "", "Blend SrcAlpha OneMinusSrcAlpha", "", "return float4(uv, 0, 0);"), small, Inconclusive, diag.Unproven)
	requireAll(t, onQuad(t, "", "", "float4 tint;", "return tint;"), small, Pass, "") // flat, as it should be
}

func TestMadeUpCasesReachWhatDefaultsSwitchOff(t *testing.T) {
	const fault = "return float4(uv, 0.625, 1);"
	for name, c := range map[string][3]string{
		"range":         {`_Mix ("", Range(0, 2)) = 0`, "float _Mix;", "if (_Mix > 1.7) " + fault},
		"toggle":        {`[Toggle] _On ("", Float) = 0`, "float _On;", "if (_On == 1) " + fault},
		"script's mode": {"", "int mode;", "if (mode == 37) " + fault},
		"time":          {"", "", "if (_Time.y > 5) " + fault},
	} {
		t.Run(name, func(t *testing.T) {
			path := onQuad(t, c[0], "", c[1], c[2]+"\nreturn uv.xyxy;")
			for _, r := range requireAll(t, path, small, Pass, "") {
				if r.Coverage.Missed != nil || len(r.Cases) > DefaultCases {
					t.Errorf("%d cases miss %v", len(r.Cases), r.Coverage.Missed)
				}
			}
			options := spoiling("0.625", "0.5")
			requireAll(t, path, options, Fail, diag.Mismatch)
			options.Cases = -1
			if r := requireAll(t, path, options, Pass, "")[0]; len(r.Coverage.Missed) != 1 || r.Coverage.Missed[0].Line != 7 {
				t.Errorf("with defaults alone, the missed statements are %v", r.Coverage.Missed)
			}
		})
	}
}

func TestEachModeIsTried(t *testing.T) {
	const body = "return float4(uv, _Mode == 1 ? 0.125 : _Mode == 2 ? 0.375 : _Mode == 5 ? 0.625 : _Mode == 9 ? 0.875 : 0, 1);"
	for _, property := range []string{"", `[Enum(A, 0, B, 1, C, 2, D, 5, E, 9)] _Mode ("", Float) = 0`} {
		for _, mode := range []string{"0.125", "0.375", "0.625", "0.875"} {
			options := spoiling(mode, "0.5")
			options.Targets = []Target{WGSL}
			requireAll(t, onQuad(t, property, "", "float _Mode;", body), options, Fail, diag.Mismatch)
		}
	}
}

func TestEachKeywordIsOnOnceAndUsersValuesStay(t *testing.T) {
	path := onQuad(t, `_Mix ("", Range(0, 2)) = 0`, "", "#pragma multi_compile _ RED GREEN\n#pragma shader_feature BLUE\nfloat _Mix;", "return uv.xyxy * _Mix;")
	options := small
	options.Targets, options.Values = []Target{WGSL}, map[string][]float64{"_Mix": {0.5}}
	var names []string
	for _, c := range requireAll(t, path, options, Pass, "")[0].Cases {
		if names = append(names, c.Name); slices.ContainsFunc(c.Flags, func(f string) bool { return strings.HasPrefix(f, "_Mix") }) {
			t.Errorf("case %s has %v", c.Name, c.Flags)
		}
	}
	if diff := cmp.Diff([]string{"default", "tilted", "values-1+RED+BLUE", "values-1+GREEN"}, names); diff != "" {
		t.Error(diff)
	}
}

func TestCodeThatNeedsOneKeywordWithoutAnother(t *testing.T) {
	path := onQuad(t, "", "", "#pragma multi_compile _ WARM\n#pragma multi_compile _ SOFT",
		"\n#if defined(WARM) && !defined(SOFT)\nuv.x *= 0.625;\n#endif\nreturn uv.xyxy;")
	for _, r := range requireAll(t, path, spoiling("0.625", "0.5"), Fail, diag.Mismatch) {
		if flags := r.Cases[len(r.Cases)-1].Flags; !slices.Equal(flags, []string{"--keyword", "WARM"}) {
			t.Errorf("%s fails with %v", r.Target, flags)
		}
	}
}

func TestEditedVariantsAreJudged(t *testing.T) {
	path := onQuad(t, `_Mix ("", Range(0, 1)) = 0.1`, "", "#pragma multi_compile LOW HIGH\n#pragma multi_compile _ SOFT\nfloat _Mix;",
		"if (_Mix < 0.2) uv *= 0.625;\nreturn uv.xyxy;")
	options := small
	options.From, options.Cases = t.TempDir(), -1
	convert := func(all bool) {
		if _, err := Convert(t.Context(), []string{path}, ConvertOptions{Targets: []Target{WGSL}, OutDir: options.From, AllVariants: all}); err != nil {
			t.Fatal(err)
		}
	}
	convert(true)
	if cases := requireAll(t, path, options, Pass, "")[0].Cases; strings.Contains(cases[len(cases)-1].Name, "+") {
		t.Errorf("a variant that nobody changed is heard: %v", cases)
	}
	file := filepath.Join(options.From, "wgsl", "a+HIGH+SOFT.wgsl")
	text, _ := os.ReadFile(file)
	if err := os.WriteFile(file, []byte(strings.Replace(string(text), "0.625", "0.5", 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	if cases := requireAll(t, path, options, Fail, diag.Mismatch)[0].Cases; cases[len(cases)-1].Name != "default+HIGH+SOFT" {
		t.Errorf("the cases are %v", cases)
	}
	convert(false)
	requireAll(t, path, options, Error, diag.Unreadable)
}

func TestAPassOutsideTheChainIsJudged(t *testing.T) {
	pass := func(gain string) string {
		return "Pass { ZTest Always CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n" +
			"float4 frag(v2f_img i) : SV_Target { return i.uv.xyxy * " + gain + "; }\nENDCG }\n"
	}
	path := withScene(t, `Shader "A" { SubShader {`+pass("0.75")+pass("0.625")+"} }", "[[chain]]\npass = 0\n")
	requireAll(t, path, small, Pass, "")
	requireAll(t, path, spoiling("0.625", "0.5"), Fail, diag.Mismatch)
}

func TestWhatNeededTheNoiseIsDrawnAgainWithPointFilters(t *testing.T) {
	path := bare(t, "sampler2D _Grain;", "float4 grain = tex2D(_Grain, uv * 0.37);\nreturn float4(frac(grain.rgb * 12) * 0.625, 1);")
	for _, r := range requireAll(t, path, small, Pass, "") {
		last := r.Cases[len(r.Cases)-1]
		if last.Name != "default-point" || !slices.Equal(last.Flags, []string{"--sampler", "_Grain=point"}) {
			t.Errorf("the last case of %s is %s, with %v", r.Target, last.Name, last.Flags)
		}
	}
}

func TestATieThatNeitherSideWins(t *testing.T) {
	const race = "float a = uv.x * 0.7 + 0.1, b = (uv.x * 7 + 1) * 0.1000001;\nreturn a < b || b < a ? 0.5 : 1;"
	s := mustLoad(t, bare(t, "", race), small.Options)
	draws, _ := s.draws(t.Context())
	one, err := trial.New(t.Context(), draws[0], 1)
	if err != nil {
		t.Fatal(err)
	}
	tied := image.NewNRGBA(one.Picture.Rect)
	copy(tied.Pix, one.Picture.Pix)
	tied.Set(40, 20, image.White)
	if v, err := one.Oracle.Judge(t.Context(), tied, nil); err != nil || v.Unexplained != 0 || v.Loose != 1 {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestAPassThatItsStateHidesIsStillProven(t *testing.T) {
	for _, state := range []string{"Stencil { Ref 2 Comp Equal }", "Cull Front"} {
		path := onQuad(t, "", state, "", "return float4(uv, 0.625, 1);")
		right, wrong := small, spoiling("0.625", "0.5")
		right.Targets, wrong.Targets = []Target{GLSL, WGSL}, []Target{GLSL, WGSL}
		requireAll(t, path, right, Pass, "")
		requireAll(t, path, wrong, Fail, diag.Mismatch)
	}
}

func TestAFoldedMeshHidesItself(t *testing.T) {
	path := testkit.Write(t, "a.shader", `Shader "A" { SubShader { Pass { Cull Off CGPROGRAM
		#pragma vertex vert
		#pragma fragment frag
		void vert(float4 p : POSITION, inout float2 uv : TEXCOORD0, out float4 at : SV_POSITION) {
			if (uv.x == uv.y) p.xyz = float3(-0.4, -0.4, SIDE * (uv.x - 0.5));
			at = UnityObjectToClipPos(p);
		}
		float4 frag(float2 uv : TEXCOORD0) : SV_Target { return float4(uv, 0, 1); }
		ENDCG } } }`)
	for _, side := range []string{"SIDE=0.1", "SIDE=-0.1"} {
		options := small
		options.Targets, options.Defines = []Target{GLSL, WGSL}, []string{side}
		requireAll(t, path, options, Pass, "")
	}
}

func TestATieThatOnlyAQuotientBreaks(t *testing.T) {
	// A GPU that divides by multiplying with a reciprocal can make x / x a little less than one.
	s := mustLoad(t, bare(t, "", "float x = sqrt(uv.x + 0.1) * 0.3, y = 0.3 * sqrt(uv.x + 0.1);\nreturn x == y && x / y < 1;"), small.Options)
	draws, _ := s.draws(t.Context())
	one, err := trial.New(t.Context(), draws[0], 1)
	if err != nil {
		t.Fatal(err)
	}
	got := image.NewNRGBA(one.Picture.Rect)
	got.Set(40, 20, image.White)
	if v, err := one.Oracle.Judge(t.Context(), got, nil); err != nil || v.Loose != 1 {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestALoopThatOnlyNoiseKeepsGoing(t *testing.T) {
	const search = "float x = sin(uv.x + 0.3), y = sin(uv.x * 4 * _Quarter + 0.3); while (x != y) { x = 1; y = 2; } uv *= x / y;"
	for _, stages := range [][2]string{{search, ""}, {"", search}} {
		path := testkit.Write(t, "a.shader", `Shader "A" { SubShader { Pass { CGPROGRAM
			#pragma vertex vert
			#pragma fragment frag
			float _Quarter;
			void vert(float4 p : POSITION, inout float2 uv : TEXCOORD0, out float4 at : SV_POSITION) { `+stages[0]+` at = UnityObjectToClipPos(p); }
			float4 frag(float2 uv : TEXCOORD0) : SV_Target { `+stages[1]+` return uv.xyxy; }
			ENDCG } } }`)
		options := Options{Width: 8, Height: 8}
		options.Values = map[string][]float64{"_Quarter": {0.25}}
		requireAll(t, path, CheckOptions{Options: options, Targets: []Target{WGSL}}, Pass, "")
	}
}

func TestALoopThatOnlyAScriptEnds(t *testing.T) {
	options := CheckOptions{Options: Options{Width: 8, Height: 4}, Targets: []Target{WGSL}}
	requireAll(t, bare(t, "float stride;", "float sum = 0; for (float x = 0; x < 1; x += stride) sum += uv.x; return sum / 9;"), options, Pass, diag.SkippedCase)
}

func TestEditedFiles(t *testing.T) {
	path, dir := bare(t, "", "float up = uv.y * 0.75;\nfloat blue = 0.25;\nreturn float4(uv.x, up, blue, 1);"), t.TempDir()
	options := small
	options.From = dir
	edit := func(path string, pairs ...string) {
		t.Helper()
		results, err := Convert(t.Context(), []string{path}, ConvertOptions{Targets: Targets, OutDir: dir})
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range results {
			for _, file := range r.Outputs {
				text, _ := os.ReadFile(file)
				if err := os.WriteFile(file, []byte("\ufeff"+strings.NewReplacer(pairs...).Replace(string(text))), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	edit(path, "uv.y * 0.75", "0.75 * uv.y", "\n", "\r\n")
	if results := requireAll(t, path, options, Pass, ""); len(results) != len(Targets) {
		t.Errorf("got %d results", len(results))
	}
	edit(path, "return", "return ", "0.75", "0.7")
	for _, r := range requireAll(t, path, options, Fail, diag.Mismatch) {
		d := r.Diagnostics[0]
		if d.File != path || d.Line != 3 || len(d.Notes) != 1 || !strings.Contains(d.Notes[0].Source, "0.7") {
			t.Errorf("on %s: %v", r.Target, d)
		}
	}
	edit(path, "0.25", "nothing")
	requireAll(t, path, options, Fail, diag.Rejected)

	filtered := bare(t, "sampler2D _Grain;", "return frac(tex2D(_Grain, uv * 0.37) * 12);") // a case with point filters has another manifest
	edit(filtered)
	requireAll(t, filtered, options, Pass, "")

	grainy := bare(t, "", "return "+hash+" * 0.75;")
	edit(grainy)
	requireAll(t, grainy, options, Pass, diag.GPUDependent)
	edit(grainy, "0.75", "0.750")
	requireAll(t, grainy, options, Inconclusive, diag.Unproven)
}

func TestAGoldenFromAnotherGPU(t *testing.T) {
	for body, want := range map[string]Status{"return float4(sin(uv * 40), 0, 1);": Pass, "return " + hash + ";": Inconclusive} {
		path, options := bare(t, "", body), small
		options.Goldens = t.TempDir()
		if err := files.WritePNG(filepath.Join(options.Goldens, "a.png"), mustRenderOn(t, mustLoad(t, path, small.Options), GLSL)); err != nil {
			t.Fatal(err)
		}
		requireAll(t, path, options, want, "")
	}
}

func TestTraceGivesEveryStep(t *testing.T) {
	path := bare(t, "float twice(float x) { return 2 * x; }", "float sum = 0;\nfor (int i = 1; i < 3; i++)\nsum += twice(i);\nif (uv.x > 0.5)\nsum = 0;\nreturn sum;")
	fragment, err := mustLoad(t, path, small.Options).Trace(t.Context(), image.Pt(3, 3))
	if err != nil {
		t.Fatal(err)
	}
	var steps []string
	for _, s := range fragment.Steps {
		steps = append(steps, fmt.Sprint(s.Line, " ", s.Name, " ", s.Value))
	}
	want := []string{"3 sum [0]", "4 i [1]", "1 return [2]", "5 sum [2]", "4 i [2]", "1 return [4]", "5 sum [6]", "4 i [3]", "6 if [0]", "8 return [6 6 6 6]"}
	if diff := cmp.Diff(want, steps); diff != "" {
		t.Error(diff)
	}
}

// withVertex writes a shader whose vertex function is given.
func withVertex(t *testing.T, state, code string) string {
	return testkit.Write(t, "a.shader", `Shader "A" { SubShader { Pass { `+state+` CGPROGRAM
		#pragma vertex vert
		#pragma fragment frag
		#include "UnityCG.cginc"
		`+code+`
		ENDCG } } }`)
}

func TestWhatTheQuadCannotShowIsStillProven(t *testing.T) {
	const project = "at = UnityObjectToClipPos(p); }\n"
	for name, c := range map[string][2]string{
		"curved": {"", "void vert(float4 p : POSITION, inout float3 n : NORMAL, out float4 at : SV_POSITION) { " + project +
			"float4 frag(float3 n : NORMAL) : SV_Target { return float4(abs(n.xy) * 0.625, 0, 1); }"},
		"deep": {"", "sampler2D _CameraDepthTexture; void vert(float4 p : POSITION, out float4 at : SV_POSITION) { " + project +
			`float4 frag(float4 at : SV_POSITION) : SV_Target {
				float2 uv = at.xy / _ScreenParams.xy;
				float behind = LinearEyeDepth(tex2D(_CameraDepthTexture, uv).r) + _WorldSpaceCameraPos.z;
				clip(0.1 - abs(mul(unity_WorldToObject, float4(0, 0, behind, 1)).z));
				return float4(uv, 0.625, 1); }`},
		"framed": {"", `void vert(uint id : SV_VertexID, out float2 uv : TEXCOORD0, out float4 at : SV_POSITION) {
				uv = float2(id / 3 % 4 + (id % 3 == 1), id / 12 + (id % 3 == 2));
				float4 p = float4(900 + 30 * uv.x, -200, 30 * uv.y, 1); ` + project +
			"float4 frag(float2 uv : TEXCOORD0) : SV_Target { return float4(uv / 21, 0.625, 1); }"},
		"exposed": {"Blend Zero One", "void vert(float4 p : POSITION, out float4 at : SV_POSITION) { " + project + "float4 frag() : SV_Target { return 0.625; }"},
	} {
		t.Run(name, func(t *testing.T) {
			path, right, wrong := withVertex(t, c[0], c[1]), small, spoiling("0.625", "0.5")
			right.Targets, wrong.Targets = []Target{GLSL, WGSL}, []Target{GLSL, WGSL}
			requireAll(t, path, right, Pass, "")
			for _, r := range requireAll(t, path, wrong, Fail, diag.Mismatch) {
				if last := r.Cases[len(r.Cases)-1].Name; !strings.HasSuffix(last, name) {
					t.Errorf("on %s, the %s case caught it", r.Target, last)
				}
			}
		})
	}
}

func TestTheLightVaries(t *testing.T) {
	options := spoiling("0.625", "0.5")
	options.Targets = []Target{WGSL}
	requireAll(t, onQuad(t, "", "", "", "return float4(uv, _WorldSpaceLightPos0.y < 0 ? 0.625 : 0, 1);"), options, Fail, diag.Mismatch)
}

func TestATieAfterAFilter(t *testing.T) {
	const body = "float a = tex2D(ramp, uv * 0.03).g, b = tex2D(ramp, uv * 0.03 + 0.0007).g;\nreturn float4(uv, a == b ? 0.05 : 0, 1);"
	requireAll(t, bare(t, "sampler2D ramp;", body), small, Pass, "")
}

// The reference plays the GPU here: it draws the same code with one operation a little off, in the same way each time.
func TestAnErrorThatAGPURepeatsIsExplained(t *testing.T) {
	for name, c := range map[string][2]string{
		"a sine in a loop":    {"(x + 0.03)", "float sum = 0;\nfor (int i = 0; i < 2000; i++) sum += OFF(sin(3e5 + floor(uv.x * 9 + i / 1e9)));\nreturn sum / 2000;"},
		"a colour in 16 bits": {"f16tof32(f32tof16(x))", "return 0.5 + sin(OFF(ramp.Load(int3(uv * 16, 0)).r) * 600) / 3;"},
	} {
		t.Run(name, func(t *testing.T) {
			draw := func(off string) *trial.Trial {
				draws, _ := mustLoad(t, bare(t, "Texture2D ramp;\n#define OFF(x) "+off, c[1]), Options{Width: 16, Height: 8}).draws(t.Context())
				one, err := trial.New(t.Context(), draws[0], interp.MaxWork)
				if err != nil {
					t.Fatal(err)
				}
				return one
			}
			if v, err := draw("x").Oracle.Judge(t.Context(), draw(c[0]).Picture, nil); err != nil || v.Unexplained > 0 || v.Largest < 6 {
				t.Errorf("got %+v, %v", v, err)
			}
		})
	}
}
