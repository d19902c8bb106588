package shaderport

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/shaderport/shaderport/diag"
)

const tinted = `Shader "Tinted" {
	Properties { _MainTex ("", 2D) = "white" {} _Tint ("", Color) = (1, 1, 1, 1) }
	SubShader { ZTest Always Pass {
		CGPROGRAM
		#pragma vertex vert_img
		#pragma fragment frag
		#include "UnityCG.cginc"
		#include "Assets/Lib/tint.cginc"
		sampler2D _MainTex;
		float4 frag(v2f_img i) : SV_Target { return tint(tex2D(_MainTex, i.uv)); }
		ENDCG
	} }
}`

const tintedMaterial = `%YAML 1.1
--- !u!21 &2100000
Material:
  m_SavedProperties:
    m_TexEnvs:
    - _MainTex:
        m_Texture: {guid: abc1}
        m_Scale: {x: 1, y: 1}
    m_Colors:
    - _Tint: {r: 1, g: 0.5, b: 0, a: 1}
`

// inMemory returns options for a project with an include, a scene, a material and its texture.
func inMemory(t *testing.T) (o Options) {
	picture, encoded := image.NewNRGBA(image.Rect(0, 0, 2, 1)), new(bytes.Buffer)
	picture.Pix = []byte{200, 200, 200, 255, 40, 40, 40, 255}
	if err := png.Encode(encoded, picture); err != nil {
		t.Fatal(err)
	}
	tree := fstest.MapFS{}
	for name, text := range map[string]string{
		"Assets/FX/Tinted.shader":     tinted,
		"Assets/FX/Tinted.scene.toml": "version = 1\nsize = [16, 8]\nmaterial = '../Tinted.mat'\n[cases.blue]\nvalues._Tint = [0, 0, 1, 1]",
		"Assets/Lib/tint.cginc":       "float4 _Tint; float4 tint(float4 c) { return c * _Tint; }",
		"Assets/Tinted.mat":           tintedMaterial,
		"Assets/grey.png":             encoded.String(),
		"Assets/grey.png.meta":        "guid: abc1\nTextureImporter:\n  textureSettings:\n    filterMode: 0\n",
		"Library/Unitys.shader":       "not ours",
	} {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	o.FS = tree
	return o
}

func TestAnFSGivesTheSceneToo(t *testing.T) {
	s, err := LoadFS(inMemory(t).FS, "Assets/FX/Tinted.shader", Options{})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := s.Render(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got := picture.NRGBAAt(7, 4); picture.Rect.Dx() != 16 || got != (color.NRGBA{200, 100, 0, 255}) {
		t.Errorf("drew %v in %v", got, picture.Rect)
	}
}

func TestRunsOverAnFS(t *testing.T) {
	for path, stem := range map[string]string{".": "Assets/FX/Tinted", "Assets/FX/": "Tinted", "Assets/*/*.shader": "Tinted"} {
		out := t.TempDir()
		results, err := Convert(t.Context(), []string{path}, ConvertOptions{Options: inMemory(t), Targets: []Target{WGSL}, OutDir: out})
		if err != nil || len(results) != 1 || !slices.Contains(results[0].Outputs, filepath.Join(out, "wgsl", stem+".wgsl")) {
			t.Errorf("%s: got %v, %v", path, results, err)
		}
	}
	results := requireAll(t, ".", CheckOptions{Options: inMemory(t), Targets: []Target{GLSL}}, Pass, "")
	if !slices.ContainsFunc(results[0].Cases, func(c Case) bool { return c.Name == "blue" }) {
		t.Error("the scene's case was not checked")
	}
}

func TestCheckGoldensNeedsNoWorker(t *testing.T) {
	t.Setenv("SHADERPORT_GPU", "absent")
	options := GoldenOptions{Options: inMemory(t), Goldens: t.TempDir()}
	expect := func(status Status, code diag.Code, written int) {
		t.Helper()
		results, err := CheckGoldens(t.Context(), []string{"Assets"}, options)
		if err != nil {
			t.Fatal(err)
		}
		if r := results[0]; r.Status != status || code != "" && !r.Diagnostics.Has(code) || len(r.Outputs) != written {
			t.Errorf("got %s, writing %v\n%v", r.Status, r.Outputs, r.Diagnostics)
		}
	}
	expect(Fail, diag.MissingGolden, 0)
	options.Update = true
	expect(Pass, "", 2)
	options.Update = false
	expect(Pass, "", 0)
	options.Overlay = map[string]string{"Assets/Lib/tint.cginc": "float4 _Tint; float4 tint(float4 c) { return c * _Tint * 0.9; }"}
	expect(Fail, diag.StaleGolden, 0)
	options.Overlay["Assets/Lib/tint.cginc"], options.Update = "broken(", true
	expect(Error, "", 0)
}

func TestBadOptionsAreUsageErrors(t *testing.T) {
	for name, spoil := range map[string]func(*Options){
		"time":    func(o *Options) { o.Time = new(math.NaN()) },
		"folder":  func(o *Options) { o.IncludeDirs = []string{"examples"} }, // it is only on the disk
		"scene":   func(o *Options) { o.Scene = "examples/Blur.scene.toml" },
		"macro":   func(o *Options) { o.Defines = []string{"A\n#error"} },
		"uniform": func(o *Options) { o.Values = map[string][]float64{"_Tnit": {1}} },
	} {
		options := inMemory(t)
		spoil(&options)
		if s, err := Load("Assets/FX/Tinted.shader", options); s != nil || !errors.As(err, new(UsageError)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAShaderKeepsItsOwnOptions(t *testing.T) {
	options := values(map[string][]float64{"_Swirl": {2}})
	options.Width, options.Height, options.Time = 40, 30, new(0.5)
	s, want := mustLoad(t, "examples/BlackHole.shader", options), mustRender(t, "examples/BlackHole.shader", options)
	options.Values["_Swirl"][0], *options.Time = 9, 1.1
	if got, err := s.Render(t.Context()); err != nil || !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("changing the options after Load changed the picture: %v", err)
	}
}

func TestACancelledContextIsTheError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s, paths, out := mustLoad(t, "examples/Blur.shader", Options{}), []string{"examples"}, t.TempDir()
	for name, call := range map[string]func() (any, error){
		"Render":       func() (any, error) { return s.Render(ctx) },
		"Trace":        func() (any, error) { return s.Trace(ctx, image.Point{}) },
		"Convert":      func() (any, error) { return Convert(ctx, paths, ConvertOptions{Targets: Targets, OutDir: out}) },
		"Check":        func() (any, error) { return Check(ctx, paths, CheckOptions{}) },
		"CheckGoldens": func() (any, error) { return CheckGoldens(ctx, paths, GoldenOptions{Goldens: out, Update: true}) },
	} {
		if _, err := call(); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if written, _ := os.ReadDir(out); len(written) > 0 {
		t.Errorf("wrote %v", written)
	}
}

// With cgo, `go test -race -run Concurrent` has this find races that happen not to change a result.
func TestConcurrentUse(t *testing.T) {
	var checker Checker
	defer checker.Close()
	ctx, small, project := t.Context(), Options{Width: 48, Height: 32}, inMemory(t)
	out := t.TempDir()
	jobs := map[string]func() (any, error){
		"Convert": func() (any, error) {
			return Convert(ctx, []string{"."}, ConvertOptions{Options: project, Targets: Targets, OutDir: out})
		},
		"Check": func() (any, error) {
			return checker.Check(ctx, []string{"."}, CheckOptions{Options: project, Targets: []Target{GLSL, WGSL}})
		},
	}
	for _, name := range []string{"Blur", "WaterRipple", "Shockwave"} {
		s := mustLoad(t, "examples/"+name+".shader", small)
		jobs["Render "+name] = func() (any, error) { return s.Render(ctx) }
		jobs["Trace "+name] = func() (any, error) { return s.Trace(ctx, image.Pt(30, 12)) }
		for _, target := range Targets {
			jobs[string(target)+" "+name] = func() (any, error) {
				translations, diagnostics := s.Translate(target)
				var texts []string
				for _, translation := range translations {
					texts = append(texts, sources(translation))
				}
				return texts, diagnostics.Err()
			}
		}
	}

	// Together first, while all that is worked out lazily is still to do.
	together := map[string][]any{}
	var all sync.WaitGroup
	for name, job := range jobs {
		results := make([]any, 4)
		together[name] = results
		for i := range results {
			all.Go(func() {
				var err error
				if results[i], err = job(); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			})
		}
	}
	all.Wait()
	for name, job := range jobs {
		alone, _ := job()
		if slices.ContainsFunc(together[name], func(result any) bool { return !reflect.DeepEqual(result, alone) }) {
			t.Errorf("%s gives another result beside other goroutines", name)
		}
	}
}
