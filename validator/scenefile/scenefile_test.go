package scenefile

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
)

const shaderSource = `Shader "A" {
Properties {
	_Amount ("", Float) = 1
	_Count ("", Integer) = 1
	_Tint ("", Color) = (1, 1, 1, 1)
	[Toggle] _Glow ("", Float) = 0
	_Noise ("", 2D) = "white" {}
	_Empty ("", 2D) = "white" {}
}
SubShader { Pass { Name "Blur" ZWrite [_Amount] CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#pragma multi_compile _ FAST FANCY
#pragma shader_feature _GLOW_ON
#include "UnityCG.cginc"
sampler2D _Noise;
samplerCUBE _Sky;
float4 _Tint, _Scripted;
float2x2 _Turn;
#ifdef FANCY
float _Sparkle;
#endif
float4 frag() : SV_Target { return tex2D(_Noise, _Turn[0]) * _Tint + texCUBE(_Sky, _Scripted.xyz); }
ENDCG } } }`

const materialSource = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!114 &-42
MonoBehaviour:
  version: 7
--- !u!21 &2100000
Material:
  serializedVersion: 8
  m_Name: Rock
  m_Parent: {fileID: 0}
  m_ValidKeywords:
  - FAST
  - _GLOW_ON
  m_InvalidKeywords:
  - GONE
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:
    - _Noise:
        m_Texture: {fileID: 2800000, guid: 00001e10, type: 3}
        m_Scale: {x: 2, y: 3}
        m_Offset: {x: 0.5, y: -1}
    - _Empty:
        m_Texture: {fileID: 0}
        m_Scale: {x: 1, y: 1}
        m_Offset: {x: 0, y: 0}
    - _Stale:
        m_Texture: {fileID: 2800000, guid: dead, type: 3}
    m_Ints:
    - _Count: 4
    m_Floats:
    - _Amount: Infinity
    - _Glow: 1
    - _Tint: 9
    m_Colors:
    - _Tint: {r: 0.25, g: 0.5, b: 0.75, a: 1}
    - _Scripted: {r: 1, g: 1, b: 1, a: 1}
--- !u!114 &43
MonoBehaviour:
  version: 7
`

// project makes a Unity project the working folder.
func project(t testing.TB, texts map[string]string) {
	t.Chdir(t.TempDir())
	all := map[string]string{
		"Assets/a.shader": shaderSource, "Assets/rock.mat": materialSource, "Assets/rock.mat.meta": "guid: abc\n",
		"Assets/Art/noise.png.meta": "fileFormatVersion: 2\r\nguid: 00001e10\r\nTextureImporter:\r\n  mipmaps:\r\n    enableMipMap: 1\r\n    sRGBTexture: 0\r\n" +
			"  textureSettings:\r\n    filterMode: 0\r\n    wrapU: 1\r\n    wrapV: 2\r\n    wrapW: -1\r\n",
	}
	for _, texts := range []map[string]string{all, texts} {
		for name, text := range texts {
			if err := files.Write(name, []byte(text)); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := files.WritePNG("Assets/Art/noise.png", image.NewNRGBA(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
}

// load reads a case of a scene that lies beside the project's shader.
func load(t testing.TB, text, name string) (Case, diag.List) {
	if err := os.WriteFile("Assets/a.scene.toml", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	var c Case
	f, problem := Read("Assets/a.shader", "", parser.Options{})
	if problem == nil {
		c, problem = f.Case(name, nil)
	}
	if problem != nil {
		return c, diag.List{problem}
	}
	shader, diagnostics := parser.Load("Assets/a.shader", parser.Options{})
	if shader == nil {
		t.Fatal(diagnostics)
	}
	return c, f.Verify(shader, parser.Options{})
}

func mustLoad(t *testing.T, text, name string) Case {
	t.Helper()
	c, diagnostics := load(t, text, name)
	if diagnostics != nil {
		t.Fatal(diagnostics)
	}
	return c
}

func requireEqual[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

const fullScene = `version = 1
size = [64, 32]
time = 2
geometry = "fullscreen"
color-space = "linear"
vertex-color = [1, 0.5, 0, 1]
keywords = ["FAST"]
camera = { far = 50, position = [1, 2, 3] }
values = { _Turn = [[1, 2], [3, 4]], _Glow = true, _Sparkle = 0.5 }
textures._Noise = { file = 'Art\noise.png', sampler = "point" }

[[chain]]
pass = "blur"
scale = 0.5

[cases.other]
color-space = "gamma"
keywords = []
chain = []
camera.near = 1
values._Glow = false
textures._Noise.sampler = "clamp"
`

func TestCasesLieOverTheFile(t *testing.T) {
	project(t, nil)
	base, other := mustLoad(t, fullScene, DefaultCase), mustLoad(t, fullScene, "other")
	want := Case{
		Settings: scene.Settings{
			Width: 64, Height: 32, Time: new(2.0), VertexColor: &[4]float64{1, 0.5, 0, 1},
			Camera:   scene.Camera{Position: [3]float64{1, 2, 3}, Distance: 6, FieldOfView: 60, Near: 0.3, Far: 50},
			Values:   map[string][]float64{"_Turn": {1, 2, 3, 4}, "_Glow": {1}, "_Sparkle": {0.5}},
			Textures: map[string]image.Image{"_Noise": image.NewNRGBA(image.Rect(0, 0, 3, 2))},
		},
		Geometry: parser.FullScreen, Linear: true, Keywords: []string{"FAST"}, Chain: []scene.Step{{Pass: "blur", Scale: 0.5}},
		Samplers: map[string]parser.Sampling{},
	}
	want.Samplers["_Noise"], _ = parser.ParseSampling("point")
	requireEqual(t, want, base)

	want.Linear, want.Keywords, want.Chain, want.Camera.Near, want.Values["_Glow"] = false, nil, nil, 1, []float64{0}
	want.Samplers["_Noise"], _ = parser.ParseSampling("clamp")
	requireEqual(t, want, other)
}

func TestWindowsText(t *testing.T) {
	project(t, nil)
	crlf := strings.ReplaceAll(fullScene, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, text := range []string{"\ufeff" + crlf, wide} {
		requireEqual(t, mustLoad(t, fullScene, "other"), mustLoad(t, text, "other"))
	}
}

func TestMaterial(t *testing.T) {
	project(t, map[string]string{"Assets/variant.mat": "%YAML 1.1\nMaterial:\n  m_Parent: {fileID: 2100000, guid: abc, type: 2}\n" +
		"  m_ShaderKeywords: FANCY OLD\n  m_SavedProperties:\n    m_TexEnvs: []\n    m_Floats:\n    - _Amount: 0.5\n    m_Colors: []\n"})
	const text = `version = 1
material = "rock.mat"
values._Count = 7
cases.variant = { material = "variant.mat", textures._Noise.sampler = "mirror" }
cases.none.material = ""`
	c := mustLoad(t, text, DefaultCase)
	values := map[string][]float64{
		"_Amount": {math.Inf(1)}, "_Count": {7}, "_Glow": {1}, "_Tint": {0.25, 0.5, 0.75, 1}, "_Noise_ST": {2, 3, 0.5, -1}, "_Empty_ST": {1, 1, 0, 0},
	}
	requireEqual(t, values, c.Values)
	requireEqual(t, []string{"FAST"}, c.Keywords) // _GLOW_ON follows from _Glow
	requireEqual(t, "point,clamp,mirror,mipmaps,data", c.Samplers["_Noise"].String())
	requireEqual(t, map[string]image.Image{"_Noise": image.NewNRGBA(image.Rect(0, 0, 3, 2))}, c.Textures)

	c, values["_Amount"] = mustLoad(t, text, "variant"), []float64{0.5}
	requireEqual(t, values, c.Values)
	requireEqual(t, []string{"FANCY", "OLD"}, c.Keywords)
	requireEqual(t, "mirror", c.Samplers["_Noise"].String())

	requireEqual(t, map[string][]float64{"_Count": {7}}, mustLoad(t, text, "none").Values)
}

func TestALostTextureCanBeReplaced(t *testing.T) {
	project(t, map[string]string{"Assets/Art/noise.png.meta": "guid: 1\n"})
	const text = "version = 1\nmaterial = 'rock.mat'\ncases.mended.textures._Noise.file = 'Art/noise.png'"
	if _, diagnostics := load(t, text, DefaultCase); !strings.Contains(diagnostics.Error(), "[textures._Noise]") {
		t.Errorf("the error is %v", diagnostics)
	}
	requireEqual(t, 1, len(mustLoad(t, text, "mended").Textures))
}

func TestMistakes(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.png")
	if err := files.WritePNG(outside, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	project(t, map[string]string{
		"Assets/binary.mat":  "\x00\x01",
		"Assets/broken.mat":  "%YAML 1.1\nMaterial:\n  m_SavedProperties:\n    m_Floats:\n    - _Amount: lots\n",
		"Assets/old.mat":     "%YAML 1.1\nMaterial:\n  m_SavedProperties:\n    m_Floats:\n    - first:\n        name: _Amount\n      second: 1\n",
		"Assets/rock.mat":    "%YAML 1.1\nMaterial:\n  m_Parent: {guid: abc}\n  m_SavedProperties: {m_Floats: []}\n",
		"Assets/stock.mat":   strings.Replace(materialSource, "00001e10", "0000000000000000f000000000000000", 1),
		"Assets/pointer.png": "version https://git-lfs.github.com/spec/v1\nsize 1\n",
		"Assets/head.mat":    materialSource[:strings.Index(materialSource, "  m_SavedProperties")],
		"Assets/half.mat":    strings.Replace(materialSource[:strings.Index(materialSource, "    m_Colors")], "  m_Name", "  m_ObjectHideFlags: 0\n  m_Name", 1),
	})
	if err := os.Symlink(outside, "Assets/link.png"); err != nil {
		t.Fatal(err)
	}
	var manyCases strings.Builder
	for i := range maxCases {
		fmt.Fprintf(&manyCases, "[cases.c%d]\n", i)
	}
	// The line to blame ends in #.
	for text, want := range map[string]string{
		"size = = 3 #":                              "not TOML",
		"time = 1\ntime = 2 #":                      "not TOML",
		"colour-space = 'linear' #":                 `did you mean "color-space"`,
		"color-space = 'srgb' #":                    `"gamma" or "linear"`,
		"size = [0, 4] #":                           "from 1 to 8192",
		"size = [4.5, 4] #":                         "whole number",
		"size = '4x4' #":                            "[width, height]",
		"time = nan #":                              "number of seconds",
		"values = 3 #":                              "must be a table",
		"[camera]\nfov = 3 #":                       "the keys are distance, far, field-of-view",
		"[camera] #\nnear = 7":                      "between near and far",
		"[values]\n_Tint = 1\n_Amuont = 2 #":        `did you mean "_Amount"`,
		"[values]\n_Sparkel = 2 #":                  `did you mean "_Sparkle"`,
		"[values]\n_Tint = 'red' #":                 "a number",
		"[values]\n_Tint = [] #":                    "a number",
		"[values]\n_Tint = [1, 2, 3, 4, 5] #":       "cannot hold 5",
		"[values]\n_Noise = 1 #":                    "is a texture",
		"keywords = ['FAST', 'FANSY'] #":            `did you mean "FANCY"`,
		"[textures._Nose] #":                        `did you mean "_Noise"`,
		"[textures._Tint] #":                        "not a texture",
		"[textures._Noise]\nfiel = 'a' #":           `did you mean "file"`,
		"[textures._Noise]\nsampler = 'soft' #":     "not one of",
		"textures._Noise.file = 'none.png' #":       "no such file",
		"textures._Noise.file = 'link.png' #":       "no such file in the project",
		"textures._Noise.file = '" + outside + "'#": "no such file in the project",
		"textures._Noise.file = 'a.shader' #":       "not a PNG",
		"material = 'binary.mat' #":                 "Force Text",
		"material = 'broken.mat' #":                 "line 5",
		"textures._Noise = 'a.png' #":               `textures._Noise.file = "a.png"`,
		"textures._Noise.file = 'pointer.png' #":    "Git LFS pointer",
		"material = 'stock.mat' #":                  "built-in textures",
		"material = 'head.mat' #":                   "head.mat: it is cut short",
		"material = 'half.mat' #":                   "half.mat: it is cut short",
		"material = 'old.mat' #":                    "newer Unity",
		"material = 'rock.mat' #":                   "it is a variant",

		"[cases.'../up'] #":                "cannot name a case",
		"[cases.Dark] #":                   "cannot name a case",
		"[cases.tilted] #":                 "makes itself",
		"[cases.a]\ncases.b.time = 1 #":    `no key "cases"`,
		"[cases.a]\nvalues._Tnit = 1 #":    `did you mean "_Tint"`,
		manyCases.String() + "[cases.z] #": "at most 64 cases",

		"[[chain]]\npass = 0\n[[chain]] #\nscale = 1":                                "step 2 does not say which pass",
		"[[chain]]\npass = 0\n[[chain]]\npass = 'Blurr' #":                           `did you mean "Blur"`,
		"[[cases.a.chain]]\npass = 3 #":                                              "the passes are 0, Blur",
		"chain = [\n{ pass = 0 },\n{ pass = 0, scal = 1 }, #\n]":                     `did you mean "scale"`,
		"[[chain]]\npass = 0\n[[chain]]\npass = 0\n[chain.values]\n_Tnit = 1 #":      `did you mean "_Tint"`,
		"[[chain]]\npass = 0\noutput = 'a'\ninputs._Noise = 'a' #":                   "no earlier step",
		"[[chain]]\npass = 0\ninputs._Sky = 'source' #":                              "is a cube texture",
		"[[chain]]\npass = 0\noutput = 'source' #":                                   "other than",
		"[[chain]]\npass = 0\nsize = [1, 1]\nscale = 1 #":                            "not both",
		"[[chain]]\npass = 0 #\nvalues._Amount = 0":                                  "render state",
		"geometry = 'quad' #\n[[chain]]\npass = 0":                                   "full screen",
		"chain = [{pass = 0, output = 'a'},\n{pass = 0, output = 'a', scale = 1}] #": "already has its size",
		strings.Repeat("[[chain]]\npass = 0\n", maxSteps) + "[[chain]] #":            "at most 64 steps",
	} {
		_, diagnostics := load(t, "version = 1\n"+text, DefaultCase)
		if len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message+diagnostics[0].Hint, want) || !strings.HasSuffix(diagnostics[0].Source, "#") {
			t.Errorf("%s\ngives\n%v\nand should say %s", text, diagnostics, want)
		}
	}
	for text, want := range map[string]string{
		"":                                 "has no version",
		"version = '1'":                    "whole number",
		"lights = 3\nversion = 2":          "upgrade shaderport",
		"version = 1\n[cases.dark]":        `did you mean "dark"`,
		strings.Repeat(" ", maxTextSize+1): "larger than 1 MiB",
		"version = 1\ntime = " + strings.Repeat("[", 1<<19): "not TOML",
	} {
		if _, diagnostics := load(t, text, "drak"); !strings.Contains(diagnostics.Error(), want) {
			t.Errorf("%.40s\ngives\n%.400v\nand should say %s", text, diagnostics, want)
		}
	}
}

func TestTheSceneBesideIsFoundInAnyCase(t *testing.T) {
	tree := fstest.MapFS{}
	for _, name := range []string{"Pixel.shader", "pixel.scene.toml", "Loud.shader", "Loud.Scene.TOML", "Twin.shader", "twin.shader", "twin.scene.toml"} {
		tree["fx/"+name] = &fstest.MapFile{Data: []byte("version = 1")}
	}
	for shader, want := range map[string]string{"Pixel": "pixel.scene.toml", "Loud": "Loud.Scene.TOML", "twin": "twin.scene.toml", "Twin": ""} {
		f, problem := Read(filepath.Join("fx", shader+".shader"), "", parser.Options{FS: tree})
		if problem != nil || (f == nil) != (want == "") || f != nil && filepath.Base(f.Path) != want {
			t.Errorf("%s gets %+v, %v", shader, f, problem)
		}
	}
}
