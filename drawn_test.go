package shaderport

import (
	"image"
	"image/color"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/verdict"
)

// requirePasses checks every shader in a folder, and holds its WGSL to Tint as well.
func requirePasses(t *testing.T, dir string, options CheckOptions) {
	t.Helper()
	results, err := Check(t.Context(), []string{dir}, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		if r.Status != Pass || len(r.Cases) == 0 {
			t.Errorf("%s on %s: %s\n%v", r.File, r.Target, r.Status, r.Diagnostics)
		}
		if r.Target != WGSL {
			continue
		}
		translations, _ := mustLoad(t, r.File, options.Options).Translate(WGSL)
		for _, translation := range translations {
			if err := testkit.Tint(translation.Source(".wgsl")); err != nil {
				t.Errorf("%s: %v", r.File, err)
			}
		}
	}
}

func TestTexturesAndStateOnEveryTarget(t *testing.T) {
	requirePasses(t, "testdata/drawn", CheckOptions{Targets: Targets, Options: Options{Width: 150, Height: 90, VertexColor: &[4]float64{1, 0.5, 0.25, 0.8}}})
}

func TestOddSize(t *testing.T) {
	requirePasses(t, "testdata/drawn/screen.shader", CheckOptions{Targets: Targets, Options: Options{Width: 77, Height: 45}})
}

func TestDepthAndStencil(t *testing.T) {
	targets := []Target{GLSL, GLSLES, WGSL}
	requirePasses(t, "testdata/depth", CheckOptions{Targets: targets})

	s := mustLoad(t, "testdata/depth/stencil.shader", Options{})
	want := mustRender(t, s.Path, Options{})
	if inside, hidden, outside := want.NRGBAAt(130, 100), want.NRGBAAt(190, 150), want.NRGBAAt(90, 25); inside.B != 77 || hidden.G == 255 || outside.B == 77 {
		t.Errorf("the stencil does not cut a disc out: %v inside, %v hidden, %v outside", inside, hidden, outside)
	}
	for _, target := range targets {
		got := mustRenderOn(t, s, target)
		if off := verdict.Differing(want, got, verdict.Tolerance); off > 4 { // on the disc's edge
			t.Errorf("on %s, %d pixels of the three passes together are off", target, off)
		}
	}
}

func mustRenderOn(t *testing.T, s *Shader, target Target) *image.NRGBA {
	t.Helper()
	r, err := s.NewRenderer(target)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	picture, err := r.Frame(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// The reference and the targets could agree on a picture that is upside down, so this one is spelled out.
func TestPicturesAreUpright(t *testing.T) {
	red, green, blue, clear := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{255, 255, 0, 85}
	corners := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i, c := range []color.NRGBA{red, green, blue, clear} {
		corners.SetNRGBA(i%2, i/2, c)
	}
	for source, want := range map[string][]uint8{
		"sampler2D _MainTex; float4 main(float2 uv : TEXCOORD0) : SV_Target { return tex2D(_MainTex, uv); }": corners.Pix,
		"float4 main(float2 uv : TEXCOORD0, float4 p : SV_Position) : SV_Target { return float4(uv > 0.5, p.y > 1, ddy(uv.y) > 0); }": {
			0, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255, 255, 0, 0, 255,
		},
	} {
		options := Options{Width: 2, Height: 2}
		if want[0] == 255 {
			options.Textures = map[string]image.Image{"_MainTex": corners}
		}
		s := mustLoad(t, testkit.Write(t, "a.hlsl", source), options)
		if diff := cmp.Diff(want, mustRender(t, s.Path, options).Pix); diff != "" {
			t.Errorf("%s on the reference:\n%s", source, diff)
		}
		for _, target := range Targets {
			if got, err := drawOn(t, s, target); err != nil || !cmp.Equal(want, got.Pix) {
				t.Errorf("%s on %s: %v, %v", source, target, got, err)
			}
		}
	}
}

// Effects read stored numbers at such places, and the verdict takes either neighbour for right.
func TestAPointFilterOnAnEdgeTakesTheUpperRow(t *testing.T) {
	rows := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	copy(rows.Pix, []uint8{255, 0, 0, 255, 0, 0, 255, 255})
	const source = `Texture2D map; SamplerState sampler_point_repeat;
		float4 main(float4 p : SV_Position) : SV_Target { return map.Sample(sampler_point_repeat, floor(p.x) * 0.5); }`
	s := mustLoad(t, testkit.Write(t, "a.hlsl", source), Options{Width: 2, Height: 1, Textures: map[string]image.Image{"map": rows}})
	for _, target := range append([]Target{""}, Targets...) {
		if diff := cmp.Diff([]uint8{0, 0, 255, 255, 255, 0, 0, 255}, mustRenderOn(t, s, target).Pix); diff != "" {
			t.Errorf("on %q:\n%s", target, diff)
		}
	}
}

func TestDirect3DDrawsTheSamePictures(t *testing.T) {
	var direct3D Options
	direct3D.Platform = ir.Direct3D
	for _, path := range []string{"examples/BlackHole.shader", "examples/HeatHaze.shader", "examples/Lens.shader", "testdata/drawn/blending.shader"} {
		if off := verdict.Differing(mustRender(t, path, Options{}), mustRender(t, path, direct3D), 1); off > 2 {
			t.Errorf("%s: %d pixels differ between the platforms", path, off)
		}
	}
	path := testkit.Write(t, "a.hlsl", "float4 main(float2 uv : TEXCOORD0) : SV_Target { return float4(uv.y, UNITY_REVERSED_Z, 0, 1); }")
	if top := mustRender(t, path, direct3D).NRGBAAt(0, 0); top.R < 250 || top.G != 255 {
		t.Errorf("a bare function's top row on Direct3D is %v", top)
	}
}
