package shaderport

import (
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

// withScene writes a shader with a scene file beside it, and returns the shader's path.
func withScene(t *testing.T, source, sceneText string) string {
	t.Helper()
	return testkit.Write(t, "a.shader", source, "a.scene.toml", "version = 1\n"+sceneText)
}

func mustDraws(t *testing.T, s *Shader) []scene.Draw {
	t.Helper()
	draws, err := s.draws(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return draws
}

func TestScenesOnEveryTarget(t *testing.T) {
	for _, c := range []struct {
		shader, name string
		targets      []Target
	}{
		{"glow", "", Targets},
		{"glow", "linear", Targets},
		{"world", "camera", Targets},
		{"world", "linear", Targets},
		{"world", "blended", []Target{GLSL, GLSLES, WGSL}}, // Ebitengine cannot blend in linear space
	} {
		t.Run(c.shader+"/"+c.name, func(t *testing.T) {
			path := filepath.Join("testdata", "scenes", c.shader+".shader")
			requirePasses(t, path, CheckOptions{Targets: c.targets, Options: Options{Case: c.name}})
			if c.name != "" && cmp.Equal(mustRender(t, path, Options{}).Pix, mustRender(t, path, Options{Case: c.name}).Pix) {
				t.Error("the case draws the default picture")
			}
		})
	}
}

func TestAWholeChainOnEveryTarget(t *testing.T) {
	// An opaque source, since Ebitengine loses the colours of a translucent one.
	source := mustRender(t, "testdata/scenes/world.shader", values(map[string][]float64{"_Tint": {1, 1, 1, 1}}))
	for _, name := range []string{"", "linear"} {
		options := Options{Case: name, Textures: map[string]image.Image{"_MainTex": source}}
		s := mustLoad(t, "testdata/scenes/glow.shader", options)
		for _, target := range Targets {
			got := mustRenderOn(t, s, target)
			if off := verdict.Differing(mustRender(t, s.Path, options), got, verdict.Tolerance+1); off > 0 { // three roundings
				t.Errorf("%d pixels of case %q are off on %s", off, name, target)
			}
		}
	}
}

const arithmeticPasses = `Shader "A" { CGINCLUDE
#include "UnityCG.cginc"
sampler2D _MainTex, _Other;
float4 _MainTex_TexelSize, _Add;
float4 add(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv) + _Add / 255; }
float4 constant() : SV_Target { return _Add / 255; }
float4 gather(v2f_img i) : SV_Target { return float4(tex2D(_MainTex, i.uv).r, tex2D(_Other, i.uv).r, _MainTex_TexelSize.zw / 255); }
ENDCG
SubShader {
Pass { CGPROGRAM
#pragma vertex vert_img
#pragma fragment add
ENDCG }
Pass { Blend One One CGPROGRAM
#pragma vertex vert_img
#pragma fragment constant
ENDCG }
Pass { CGPROGRAM
#pragma vertex vert_img
#pragma fragment gather
ENDCG } } }`

func TestAChainFeedsItsSteps(t *testing.T) {
	path := withScene(t, arithmeticPasses, `size = [9, 6]
chain = [
	{ pass = 1, output = "sum", size = [2, 2], values._Add = 10 },
	{ pass = 1, output = "sum", values._Add = 20 },
	{ pass = 0, scale = 0.5, values._Add = 100 },
	{ pass = 2, inputs._Other = "sum" },
]`)
	if got, want := mustRender(t, path, Options{}).NRGBAAt(8, 5), (color.NRGBA{130, 30, 4, 3}); got != want {
		t.Errorf("the chain gives %v, not %v", got, want)
	}
	if got := mustRender(t, path, values(map[string][]float64{"_Add": {1}})).NRGBAAt(0, 0); got.R != 3 {
		t.Errorf("with a value that lies over the steps' own, the chain gives %v", got)
	}
	draws := mustDraws(t, mustLoad(t, path, Options{}))
	varied, _ := mustLoad(t, path, Options{}).with(func(o *Options) { o.Values["_Add"] = []float64{1} })
	if got := mustDraws(t, varied)[2].Values["_Add"]; got[0] != 1 {
		t.Errorf("a varied value is %v in a step that has its own", got)
	}
	last, err := reference.Render(t.Context(), draws[len(draws)-1])
	if err != nil || len(draws) != 4 || draws[3].Step != "step4" || last.NRGBAAt(0, 0).R != 130 {
		t.Errorf("the last of %d draws does not stand alone: %v", len(draws), err)
	}
	var alone Options
	alone.Pass = "2"
	if draws := mustDraws(t, mustLoad(t, path, alone)); len(draws) != 1 || draws[0].Step != "" {
		t.Errorf("a pass that is picked gives %d draws", len(draws))
	}
}

// The targets are held to the reference, so the reference is held to sums done by hand.
func TestLinearSpace(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(picture.Pix, []uint8{0, 128, 0, 255, 255, 128, 0, 255})
	path := withScene(t, `Shader "A" { Properties { _Color ("", Color) = (1, 1, 1, 1) } SubShader { Pass { CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"
sampler2D _Paint, _Data;
float4 _Color;
float4 frag() : SV_Target { return float4(tex2Dlod(_Paint, float4(0.5, 0.5, 0, 1)).r, tex2D(_Data, 0.5).g, _Color.b, _Color.b); }
ENDCG } } }`, `color-space = "linear"
values._Color = [0, 0, 0.4]
textures._Data.sampler = "data"`)
	for space, want := range map[ColorSpace]color.NRGBA{"": {188, 188, 102, 34}, GammaSpace: {128, 128, 102, 102}} {
		options := Options{ColorSpace: space, Textures: map[string]image.Image{"_Paint": picture, "_Data": picture}}
		if got := mustRender(t, path, options).NRGBAAt(0, 0); got != want {
			t.Errorf("in colour space %q, the pixel is %v, not %v", space, got, want)
		}
	}
}

func TestTheCamera(t *testing.T) {
	path := withScene(t, `Shader "A" { SubShader { Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#include "UnityCG.cginc"
void vert(float4 p : POSITION, out float3 world : TEXCOORD0, out float4 clip : SV_Position) { world = mul(unity_ObjectToWorld, p); clip = UnityObjectToClipPos(p); }
float4 frag(float3 world : TEXCOORD0) : SV_Target { return float4(world, _ProjectionParams.z) / 255; }
ENDCG } } }`, `size = [10, 10]
camera = { position = [100, 50, 7], distance = 20, field-of-view = 90, far = 200 }`)
	// At that distance the picture is 40 units across, and this pixel's centre is 14 to the left of its middle and 14 above.
	if got, want := mustRender(t, path, Options{}).NRGBAAt(1, 1), (color.NRGBA{86, 64, 27, 200}); got != want {
		t.Errorf("the quad's corner is at %v, not %v", got, want)
	}
}

func TestNamedCasesAndVariations(t *testing.T) {
	s := mustLoad(t, "examples/BlackHole.shader", Options{Scene: "examples/BlackHole.presets.toml", Width: 30, Height: 20})
	cases, diagnostics := s.namedCases()
	if len(cases) != 2 || diagnostics != nil {
		t.Fatalf("there are %d cases: %v", len(cases), diagnostics)
	}
	calm, binary := cases[0].options, cases[1].options
	if calm.Case != "calm" || calm.Width != 30 || calm.Values["_RingColor"] == nil || calm.Linear || !cases[1].IR.Linear || binary.Values["_Swirl"] != nil {
		t.Errorf("the cases are %+v and %+v", calm, binary)
	}
	if more, _ := cases[0].namedCases(); more != nil {
		t.Error("a case has cases")
	}
	varied, _ := cases[1].with(func(o *Options) { delete(o.Values, "_HoleA") })
	if varied.options.Values["_HoleA"] != nil || binary.Values["_HoleA"] == nil || !varied.IR.Linear {
		t.Errorf("the variation is %+v", varied.options)
	}
}

func TestExportedInputsDrawTheSamePicture(t *testing.T) {
	for _, c := range []struct {
		path, name string
		files      []string
	}{
		{"testdata/scenes/glow.shader", "linear", []string{"a._MainTex.png", "a._Sharp.png", "a.case.toml"}},
		{"testdata/scenes/world.shader", "camera", nil},
		{"testdata/scenes/world.shader", "blended", []string{
			"a._CameraDepthTexture.png", "a._Mask.png", "a._Paint.png", "a.scene-backdrop.png", "a.scene-depth.png", "a.case.toml",
		}},
	} {
		draws, dir := mustDraws(t, mustLoad(t, c.path, Options{Case: c.name})), t.TempDir()
		d := draws[len(draws)-1]
		paths, err := exportInputs(dir, "a", d, nil)
		if err != nil {
			t.Fatal(err)
		}
		if c.files != nil && !slices.EqualFunc(paths, c.files, func(path, name string) bool { return path == filepath.Join(dir, name) }) {
			t.Errorf("%s gives %v", c.path, paths)
		}
		again := Options{Scene: paths[len(paths)-1]}
		again.Pass, again.IncludeDirs = d.Pass.Label(), []string{dir}
		if want, err := reference.Render(t.Context(), d); err != nil || !cmp.Equal(want.Pix, mustRender(t, c.path, again).Pix) {
			t.Errorf("case %s of %s draws differently once exported: %v", c.name, c.path, err)
		}
	}
}

func TestTheDefaultCaseHasOneGoldenByEitherName(t *testing.T) {
	path := withScene(t, `Shader "A" { SubShader { Pass { CGPROGRAM
		#pragma vertex vert_img
		#pragma fragment frag
		#include "UnityCG.cginc"
		float4 frag(v2f_img i) : SV_Target { return i.uv.xyxy; }
		ENDCG } } }`, "size = [8, 8]")
	options := CheckOptions{Targets: []Target{WGSL}, Goldens: t.TempDir(), Update: true}
	requireAll(t, path, options, Pass, "")
	options.Update, options.Case = false, "default"
	requireAll(t, path, options, Pass, "")
}

func TestExportSparesTheSceneThatItReads(t *testing.T) {
	path := bare(t, "", "return uv.xyxy;")
	options := CheckOptions{Targets: []Target{WGSL}, Export: filepath.Dir(path)}
	requireAll(t, path, options, Pass, "")
	options.Scene = filepath.Join(options.Export, "a.case.toml")
	requireAll(t, path, options, Error, diag.Unwritable)
}
