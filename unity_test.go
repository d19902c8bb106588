package shaderport

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/parser"
)

const unityCases = "testdata/unity"

var bothPipelines = []Target{URP, Builtin}

func variantCheck(form parser.Geometry, targets ...Target) CheckOptions {
	return CheckOptions{Options: Options{Width: 60, Height: 34}, Targets: targets, As: form, Cases: 3}
}

// mustConvert returns the folder that it wrote to.
func mustConvert(t *testing.T, path string, unity UnityOptions, targets ...Target) (string, []Result) {
	t.Helper()
	dir := t.TempDir()
	results, err := Convert(t.Context(), []string{path}, ConvertOptions{Targets: targets, OutDir: dir, Unity: unity})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		if r.Status != OK {
			t.Fatalf("%s on %s: %v", r.File, r.Target, r.Diagnostics)
		}
	}
	return dir, results
}

func mustRead(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestVariantsDrawTheOriginal(t *testing.T) {
	for _, dir := range []string{unityCases, "examples"} {
		for _, r := range requireAll(t, dir, variantCheck("", bothPipelines...), Pass, "") {
			if !slices.ContainsFunc(r.Cases, func(c Case) bool { return slices.Contains(c.Flags, "d3d") }) {
				t.Errorf("%s was not drawn as on Direct3D", r.File)
			}
		}
	}
}

func TestFormsChange(t *testing.T) {
	for _, name := range []string{"examples/BlackHole", "examples/Shockwave", unityCases + "/Sonar", unityCases + "/Scanlines"} {
		requireAll(t, name+".shader", variantCheck(parser.OnQuad, bothPipelines...), Pass, "")
	}
	for _, name := range []string{"examples/HeatHaze", "examples/WaterRipple"} {
		requireAll(t, name+".shader", variantCheck(parser.FullScreen, bothPipelines...), Pass, "")
	}
	one := variantCheck(parser.OnQuad, bothPipelines...)
	requireAll(t, unityCases+"/Streak.shader", one, Unsupported, diag.UnsupportedByTarget)
	one.Pass = "0"
	requireAll(t, unityCases+"/Streak.shader", one, Pass, "")
	one.As, one.Pass = parser.FullScreen, "1"
	requireAll(t, unityCases+"/Glass.shader", one, Pass, "")
}

func TestVariantsGoBack(t *testing.T) {
	for _, trip := range []struct {
		there, back parser.Geometry
		from, to    Target
	}{{"", "", URP, Builtin}, {parser.OnQuad, parser.FullScreen, URP, Builtin}, {parser.OnQuad, parser.FullScreen, Builtin, URP}} {
		_, results := mustConvert(t, "examples/BlackHole.shader", UnityOptions{As: trip.there}, trip.from)
		requireAll(t, results[0].Outputs[0], variantCheck(trip.back, trip.to), Pass, "")
	}
}

func TestVariantSnapshots(t *testing.T) {
	dir, _ := mustConvert(t, unityCases, UnityOptions{}, bothPipelines...)
	seen := 0
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) == ".cs" {
			return err
		}
		got, stored := mustRead(t, path), filepath.Join("testdata/unity-variants", path[len(dir):])
		if seen++; *rewriteSnapshots {
			return files.Write(stored, []byte(got))
		} else if diff := cmp.Diff(mustRead(t, stored), got); diff != "" {
			t.Errorf("%s differs; -update rewrites it:\n%s", stored, diff)
		}
		return nil
	})
	if err != nil || seen == 0 {
		t.Fatalf("compared %d files: %v", seen, err)
	}
}

func TestADoubleFlipFails(t *testing.T) {
	const path = unityCases + "/Streak.shader"
	dir, results := mustConvert(t, path, UnityOptions{}, URP)
	options := variantCheck("", URP)
	options.From = dir
	requireAll(t, path, options, Pass, "")

	variant := results[0].Outputs[0]
	flipped := strings.Replace(mustRead(t, variant), "screen.texcoord;", "screen.texcoord;\n#if UNITY_UV_STARTS_AT_TOP\no.uv.y = 1 - o.uv.y;\n#endif", 1)
	if err := files.Write(variant, []byte(flipped)); err != nil {
		t.Fatal(err)
	}
	r := requireAll(t, path, options, Fail, diag.Mismatch)[0]
	if !strings.Contains(r.Diagnostics.Error(), "on Direct3D") {
		t.Errorf("the failure does not name the platform:\n%v", r.Diagnostics)
	}
}

func TestEachKeywordOfAVariantIsJudged(t *testing.T) {
	const path = unityCases + "/Mist.shader"
	dir, results := mustConvert(t, path, UnityOptions{}, URP)
	variant := results[0].Outputs[0]
	if err := files.Write(variant, []byte(strings.Replace(mustRead(t, variant), "LegacyLuminance(color.rgb)", "Luminance(color.gbr)", 1))); err != nil {
		t.Fatal(err)
	}
	options := variantCheck("", URP)
	options.From = dir
	requireAll(t, path, options, Fail, diag.Mismatch)
}

func TestABlitsOwnFilterFollowsAPointCase(t *testing.T) {
	path := testkit.Write(t, "a.shader", `Shader "A" { Properties { _MainTex ("", 2D) = "white" {} } SubShader { Pass { ZTest Always CGPROGRAM
		#pragma vertex vert_img
		#pragma fragment frag
		#include "UnityCG.cginc"
		sampler2D _MainTex;
		float4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv * 0.7) + float4(step(0.5, frac(i.uv.x * 90)) * (i.uv.y < 0.03), 0, 0, 0); }
		ENDCG } } }`)
	dir, results := mustConvert(t, path, UnityOptions{}, URP)
	rounded := strings.Replace(mustRead(t, results[0].Outputs[0]), "step(0.5,", "step(0.500002,", 1) // so that the noise is needed
	if err := os.WriteFile(results[0].Outputs[0], []byte(rounded), 0o644); err != nil {
		t.Fatal(err)
	}
	options := CheckOptions{Options: Options{Width: 90, Height: 54}, Targets: []Target{URP}, From: dir}
	if cases := requireAll(t, path, options, Pass, "")[0].Cases; !slices.ContainsFunc(cases, func(c Case) bool { return c.Name == "default-point" }) {
		t.Errorf("the cases are %+v", cases)
	}
}

func TestAVariantIgnoresHowTheFileWasSaved(t *testing.T) {
	clean := mustRead(t, unityCases, "Sonar.shader")
	_, want := mustConvert(t, unityCases+"/Sonar.shader", UnityOptions{}, Builtin)
	_, got := mustConvert(t, testkit.Write(t, "Sonar.shader", "\ufeff"+strings.ReplaceAll(clean, "\n", "\r\n")), UnityOptions{}, Builtin)
	if diff := cmp.Diff(mustRead(t, want[0].Outputs[0]), mustRead(t, got[0].Outputs[0])); diff != "" {
		t.Error(diff)
	}
}

func TestConvertSparesItsInputs(t *testing.T) {
	source := mustRead(t, unityCases, "Sonar.shader")
	path := testkit.Write(t, "builtin/Sonar.shader", source)
	results, err := Convert(t.Context(), []string{path}, ConvertOptions{Targets: []Target{Builtin}, OutDir: filepath.Dir(filepath.Dir(path))})
	if err != nil || !results[0].Diagnostics.Has(diag.Unwritable) || mustRead(t, path) != source {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestScriptsFollowTheGivenOrder(t *testing.T) {
	const path = unityCases + "/Mist.shader"
	if _, unordered := mustConvert(t, path, UnityOptions{}, URP); !unordered[0].Diagnostics.Has(diag.NoOrder) {
		t.Error("an order was guessed")
	}
	for _, ordered := range []struct {
		path  string
		unity UnityOptions
	}{{path, UnityOptions{Order: []string{"invert", "0"}}}, {"examples/Blur.shader", UnityOptions{}}} {
		if _, results := mustConvert(t, ordered.path, ordered.unity, URP); results[0].Diagnostics.Has(diag.NoOrder) {
			t.Errorf("%s has no order", ordered.path)
		}
	}
}

func TestVariantsThatWouldBeWrongAreRefused(t *testing.T) {
	const program = "CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n#include \"UnityCG.cginc\"\nsampler2D _MainTex, _GrabTexture;\n" +
		"v2f_img vert(appdata_img v) { v2f_img o; o.pos = UnityObjectToClipPos(v.vertex); o.uv = UV; return o; }\n" +
		"float4 frag(v2f_img i) : SV_Target { return tex2D(PICTURE, i.uv); }\nUNREACHED\nENDCG\n"
	pass := func(state, uv, picture, unreached string) string {
		return "Pass { " + state + "\n" + strings.NewReplacer("UV", uv, "PICTURE", picture, "UNREACHED", unreached).Replace(program) + "}\n"
	}
	plain, grab := pass("", "v.texcoord", "_MainTex", ""), "GrabPass { }\n"+pass("", "v.texcoord", "_GrabTexture", "")
	for reason, passes := range map[string]string{
		"corners":           pass("ZTest Always", "v.texcoord.x < 0.5 ? 0.2 : 0.7", "_MainTex", ""),
		"moves the corners": pass("ZTest Always", "v.texcoord; o.pos.xy *= 0.5", "_MainTex", ""),
		"unity_MatrixV":     pass("ZTest Always", "mul(UNITY_MATRIX_V, v.vertex).xy", "_MainTex", ""),
		"at most 3 passes":  strings.Repeat(plain, 4),
		"stencil":           pass("ZTest Always Stencil { Ref 1 Comp Equal }", "v.texcoord", "_MainTex", ""),
		"GBuffer":           "CGINCLUDE\nsampler2D _CameraGBufferTexture2;\nENDCG\n" + pass("", "v.texcoord", "_CameraGBufferTexture2", ""),
		"only once":         grab + grab,
		"ShadeVertexLights": pass("", "v.texcoord", "_MainTex", "float3 unused(float4 p) { return ShadeVertexLights(p, p.xyz); }"),
	} {
		path := testkit.Write(t, "a.shader", "Shader \"A\" { SubShader {\n"+passes+"} }")
		if r := requireAll(t, path, variantCheck("", URP), Unsupported, "")[0]; !strings.Contains(r.Diagnostics.Error(), reason) {
			t.Errorf("the reason is not %s:\n%v", reason, r.Diagnostics)
		}
	}
}

func TestCommonIdiomsConvert(t *testing.T) {
	const effect = "Properties { _MainTex (\"\", 2D) = \"\" {} } SubShader { Pass { ZTest Always\nCGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n"
	for wanted, source := range map[string]string{
		"(_SourceTex, sampler_SourceTex,": effect + "sampler2D _MainTex, _SourceTex;\nfloat4 frag(v2f_img i) : COLOR { return tex2D(_MainTex, i.uv) - tex2D(_SourceTex, i.uv) / 2; }",
		"(_MotionVectorTexture)":          effect + "sampler2D _CameraMotionVectorsTexture;\nfloat4 frag(v2f_img i) : COLOR { return tex2D(_CameraMotionVectorsTexture, i.uv); }",
		"_ScaledScreenParams":             effect + "float4 frag(v2f_img i) : COLOR { return i.pos.xyxy / _ScreenParams.xyxy; }",
		"i.texcoord + d":                  effect + "sampler2D _MainTex; // goes on \\\nhere\n#define TAP(d) tex2D(_MainTex, i.uv + d)\nfloat4 frag(v2f_img i) : COLOR { return TAP(0.1); }",
		"half CustomLuminance(half3": effect + "float Luminance(float3 c) { return c.b; }\n" +
			"float4 frag(v2f_img i) : COLOR { return float4(Luminance((half3)i.uv.xyx), Luminance(i.uv.yxy), 0, 1); }",
		"LegacyLuminance((half3)": effect + "float Luminance(float3 c) { return c.b; }\nfloat4 frag(v2f_img i) : COLOR { return Luminance((half3)i.uv.xyx); }",
		"float _Flash;": "Properties { _Color (\"\", Color) = (1, 1, 1, 1) _Flash (\"\", Float) = 1 } SubShader { Pass {\nCGPROGRAM\n#pragma vertex SpriteVert\n#pragma fragment frag\n" +
			"#include \"UnitySprites.cginc\"\nfloat _Flash;\nfloat4 frag(v2f i) : COLOR { return SpriteFrag(i) * _Flash; }",
	} {
		path := testkit.Write(t, "a.shader", "Shader \"A\" { "+source+"\nENDCG\n} } }")
		requireAll(t, path, variantCheck("", URP), Pass, diag.TakenFor)
		if _, results := mustConvert(t, path, UnityOptions{}, URP); !strings.Contains(mustRead(t, results[0].Outputs[0]), wanted) {
			t.Errorf("no %s in:\n%s", wanted, mustRead(t, results[0].Outputs[0]))
		}
	}
}

func TestUnityVariantsOfTheAuthorsMacros(t *testing.T) {
	const start = "Shader \"A\" { Properties { _Noise (\"\", 2D) = \"\" {} } SubShader { GrabPass { } Pass {\nCGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n" +
		"#include \"UnityCG.cginc\"\nstruct v2f { float4 pos : SV_POSITION; float4 at : TEXCOORD0; };\n" +
		"v2f vert(appdata_base v) { v2f o; o.pos = UnityObjectToClipPos(v.vertex); o.at = ComputeGrabScreenPos(o.pos); return o; }\n"
	for _, c := range []struct{ code, color, wanted string }{
		{"#ifdef STEREO\n#define GRAB(t) UNITY_DECLARE_SCREENSPACE_TEXTURE(t);\n#else\n#define GRAB(t) UNITY_DECLARE_SCREENSPACE_TEXTURE(t)\n#endif\nGRAB( _GrabTexture )",
			"UNITY_SAMPLE_SCREENSPACE_TEXTURE(_GrabTexture, i.at.xy / i.at.w)", "SampleSceneColor"},
		{"#define TILED(t) sampler2D t; \\\n  float4 t##_ST\nTILED(_Noise);", "tex2D(_Noise, TRANSFORM_TEX(i.at, _Noise))", "TEXTURE2D(_Noise)"},
		{"sampler2D _GrabTexture;\n#define TAP(w, k) tex2Dproj(_GrabTexture, i.at + k) * w", "TAP(x, 0.1)", "TAP(w2, k)"},
		{"sampler2D _Noise;\n#define TAP(t, xy) tex2Dlod(t, xy)", "TAP(_Noise, i.at)", "TAP(t, sampler_t, xy2)"},
		{"sampler2D _CameraDepthTexture;\n#define DEPTH(r) SAMPLE_DEPTH_TEXTURE_LOD(_CameraDepthTexture, float4(r, 0, 0))", "DEPTH(i.at.xy / i.at.w)", "DEPTH(r2)"},
		{"UNITY_DECLARE_TEX2D(_Noise);\n#define TAP(t) UNITY_SAMPLE_TEX2D(t, i.at.xy)", "TAP(_Noise)", "sampler##t"},
		{"UNITY_DECLARE_TEX2D_NOSAMPLER_HALF(_Noise); SamplerState sampler_Noise;\n#define TAP UNITY_SAMPLE_TEX2D", "TAP(_Noise, i.at.xy)", "sampler##name"},
		{"", "UnityStereoScreenSpaceUVAdjust(i.at / 6, float4(2, 1, 0, 0.25))", "tiling.xyxy"},
		{"#pragma multi_compile_fog\nfloat fog(float z) { UNITY_CALC_FOG_FACTOR_RAW(z); return unityFogFactor; }", "fog(i.at.w)", "multi_compile_fog"},
	} {
		path := testkit.Write(t, "a.shader", start+c.code+"\nfloat4 frag(v2f i) : SV_Target { float x = 0.5; return float4((0 * i.at + "+c.color+").rgb, 1); }\nENDCG\n} } }")
		requireAll(t, path, variantCheck("", URP), Pass, "")
		if _, results := mustConvert(t, path, UnityOptions{}, URP); !strings.Contains(mustRead(t, results[0].Outputs[0]), c.wanted) {
			t.Errorf("no %s in:\n%s", c.wanted, mustRead(t, results[0].Outputs[0]))
		}
	}
}
