package shaderport

import (
	"bytes"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/faults"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/validator/golden"
)

const gradient = "float4 main(float2 uv : TEXCOORD0) : SV_Target { float up = uv.y; return float4(uv.x, up, 0.25, 0.75); }"

// requireAll checks one file, and wants every result to have the status and, unless it is "", the code.
func requireAll(t *testing.T, path string, options CheckOptions, status Status, code diag.Code) []Result {
	t.Helper()
	results, err := Check(t.Context(), []string{path}, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		if r.Status != status || code != "" && !slices.ContainsFunc(r.Diagnostics, func(d *diag.Diagnostic) bool { return d.Code == code }) {
			t.Errorf("on %s: got %s, want %s with %q\n%v", r.Target, r.Status, status, code, r.Diagnostics)
		}
	}
	return results
}

// replacing spoils each translation by one edit.
func replacing(old, new string) func(*backends.Translation) {
	return func(translation *backends.Translation) {
		f := &translation.Files[len(translation.Files)-1]
		f.Text = strings.Replace(f.Text, old, new, 1)
	}
}

func TestCheckFailsAWrongPicture(t *testing.T) {
	path := testkit.Write(t, "a.hlsl", gradient)
	requireAll(t, path, CheckOptions{Targets: Targets}, Pass, "")
	for name, edit := range map[string][2]string{"flipped": {"= uv.y", "= 1.0 - uv.y"}, "a little off": {"0.25", "0.27"}, "wrong alpha": {"0.75", "1.0"}} {
		t.Run(name, func(t *testing.T) {
			requireAll(t, path, CheckOptions{Targets: Targets, tamper: replacing(edit[0], edit[1])}, Fail, diag.Mismatch)
		})
	}
}

func TestCheckFailsARejectedShader(t *testing.T) {
	path := testkit.Write(t, "a.hlsl", gradient)
	requireAll(t, path, CheckOptions{Targets: Targets, tamper: replacing("= uv.y", "= nothing")}, Fail, diag.Rejected)

	// These get past glslang and Ebitengine's own compiler, and only the driver refuses them.
	tooMany := replacing("out vec4 fragColor;", "out vec4 fragColor;\nuniform vec4 huge[60000];\n#define main() main() { fragColor = huge[int(gl_FragCoord.x)]; } void unused()")
	recursive := replacing("func Fragment(", "func again(x float) float {\n\treturn again(x)\n}\n\nfunc Fragment(dstPos vec4) vec4 {\n\treturn vec4(again(dstPos.x))\n}\n\nfunc unused(")
	for target, tamper := range map[Target]func(*backends.Translation){GLSL: tooMany, Kage: recursive} {
		results := requireAll(t, path, CheckOptions{Targets: []Target{target}, tamper: tamper}, Fail, diag.Rejected)
		if message := results[0].Diagnostics.Error(); !strings.Contains(message, results[0].Adapter) {
			t.Errorf("on %s, the driver is not named in: %s", target, message)
		}
	}
}

func TestOneRejectedShaderDoesNotSpoilTheNext(t *testing.T) {
	dir := filepath.Dir(testkit.Write(t, "a.hlsl", gradient, "b.hlsl", strings.Replace(gradient, "0.25", "0.5", 1)))
	tamper := func(translation *backends.Translation) {
		if translation.Manifest.Shader == "a" {
			translation.Files[0].Text = "//kage:unit pixels\npackage main\nfunc f(x float) float { return f(x) }\nfunc Fragment(p vec4) vec4 { return vec4(f(p.x)) }"
		}
	}
	results, err := Check(t.Context(), []string{filepath.Join(dir, "a.hlsl"), filepath.Join(dir, "b.hlsl")}, CheckOptions{Targets: []Target{Kage}, tamper: tamper})
	if err != nil || results[0].Status != Fail || results[1].Status != Pass {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestGoldens(t *testing.T) {
	path, options := testkit.Write(t, "a.hlsl", gradient), CheckOptions{Goldens: t.TempDir()}
	update, stored := options, filepath.Join(options.Goldens, "a.png")
	update.Update = true
	repaint := func(by uint8) []byte {
		picture, err := golden.Read(files.Folder(filepath.Dir(stored)), stored)
		if err != nil {
			t.Fatal(err)
		}
		c := picture.NRGBAAt(40, 30)
		picture.SetNRGBA(40, 30, color.NRGBA{c.R, c.G, c.B + by, c.A})
		if err := golden.Write(files.Folder(filepath.Dir(stored)), stored, picture.NRGBA); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(stored)
		return data
	}

	requireAll(t, path, options, Fail, diag.MissingGolden)
	if results := requireAll(t, path, update, Pass, ""); !slices.Equal(results[0].Outputs, []string{stored}) {
		t.Errorf("the update wrote %v", results[0].Outputs)
	}
	requireAll(t, path, options, Pass, "")

	nearlyRight := repaint(1)
	requireAll(t, path, update, Pass, "")
	if now, _ := os.ReadFile(stored); !bytes.Equal(now, nearlyRight) {
		t.Error("the update rewrote a golden that still matched")
	}

	repaint(9)
	requireAll(t, path, options, Fail, diag.StaleGolden)
	requireAll(t, path, update, Pass, "")
	requireAll(t, path, options, Pass, "")

	options.Width, options.Height = 20, 20
	requireAll(t, path, options, Fail, diag.StaleGolden)
}

func TestABlankPictureIsNoWorkerFault(t *testing.T) {
	requireAll(t, bare(t, "", "return 0;"), CheckOptions{Options: small.Options, Targets: Targets}, Pass, "")
}

func TestValuesAloneNeedNoNewTranslation(t *testing.T) {
	options, count := CheckOptions{Options: small.Options, Targets: []Target{WGSL}}, 0
	options.tamper = func(*backends.Translation) { count++ }
	if r := requireAll(t, onQuad(t, "", "", "float mix;", "return uv.xyxy * mix;"), options, Pass, "")[0]; count != 1 || len(r.Cases) < 4 {
		t.Errorf("%d translations for %d cases", count, len(r.Cases))
	}
}

func TestAnEndlessPlantedLoopReachesNoGPU(t *testing.T) {
	path := bare(t, "", "float x = uv.x;\nwhile (x < 3)\nx += 1;\nreturn x / 4;")
	options, list := small, faults.List(mustLoad(t, path, small.Options).IR)
	options.Spoil = list[slices.IndexFunc(list, func(f faults.Fault) bool { return f.Kind == faults.DroppedStatement && f.Line == 5 })].Spoil
	options.Targets, options.tamper = []Target{GLSL}, replacing("main", "refused") // so that a GPU which did get it would not hang
	requireAll(t, path, options, Error, diag.Limit)
}

func TestTheWebTargetIsJudgedInBothItsLanguages(t *testing.T) {
	path, options := testkit.Write(t, "a.hlsl", gradient), CheckOptions{Targets: []Target{Web}}
	requireAll(t, path, options, Pass, "")
	for _, spelling := range []string{"vec4(", "vec4f("} {
		options.tamper = replacing(spelling+"uv.x", spelling+"uv.y")
		requireAll(t, path, options, Fail, diag.Mismatch)
	}
}
