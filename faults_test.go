package shaderport

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/scene"
)

func TestACrashedWorkerCostsOneError(t *testing.T) {
	path := testkit.Write(t, "a.hlsl", gradient)
	options := small
	options.Targets = []Target{WGSL}
	var c Checker
	defer c.Close()
	// A pass with no vertices to read makes the real worker panic.
	crashing := options
	crashing.tamper = func(t *backends.Translation) {
		t.Manifest.Attributes = append(t.Manifest.Attributes, backends.Attribute{})
	}
	for i, want := range []Status{Error, Pass} {
		results, err := c.Check(t.Context(), []string{path}, []CheckOptions{crashing, options}[i])
		if err != nil {
			t.Fatal(err)
		}
		if r := results[0]; r.Status != want || want == Error && (r.Diagnostics.Errors() != 1 || !r.Diagnostics.Has(diag.WorkerFault)) {
			t.Errorf("got %s, want %s\n%v", r.Status, want, r.Diagnostics)
		}
	}
}

func TestARefusedPictureDoesNotSpoilTheNext(t *testing.T) {
	s := mustLoad(t, testkit.Write(t, "a.hlsl", gradient), small.Options)
	set, err := s.scene()
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range []Target{GLSL, GLSLES, WGSL} {
		translations, _ := s.Translate(target)
		job := gpu.Job{Draw: scene.Draw{Scene: set, Pass: s.IR.Passes[0]}, Translation: translations[0]}
		tooWide := gpu.NewRequest(job)
		tooWide.Width, tooWide.Height, tooWide.Color, tooWide.Depth = 1<<18, 1, make([]byte, 4<<18), nil
		if _, err := testkit.Workers.Draw(t.Context(), tooWide); !errors.As(err, new(*gpu.RejectedError)) {
			t.Errorf("on %s, the wide picture gives %v", target, err)
		}
		if _, err := testkit.Workers.Render(t.Context(), job); err != nil {
			t.Errorf("on %s, the next gives %v", target, err)
		}
	}
}

func TestADamagedManifestIsNamed(t *testing.T) {
	path := testkit.Write(t, "a.hlsl", "sampler2D picture;\nfloat4 tint;\nfloat4 main(float2 uv : TEXCOORD0) : SV_Target { return tex2D(picture, uv) * tint; }")
	var c Checker
	defer c.Close()
	for _, damage := range []struct {
		target          Target
		old, new, cause string
	}{
		{WGSL, `"state"`, `"state`, "invalid character"},
		{WGSL, `"version": 1`, `"version": 7`, "not a manifest of version 1"},
		{WGSL, `"rows": 1`, `"rows": 1, "length": 2000000000`, "length must be from 0"},
		{WGSL, `"columns": 4`, `"columns": 0`, "columns must be from 1 to 4"},
		{WGSL, `"layout"`, `"outlay"`, "needs a layout"},
		{WGSL, `"offset": 0`, `"offset": 4096`, "needs a layout"},
		{WGSL, `"components": `, `"components": 1`, "components must be from 1 to 4"},
		{WGSL, `"src": "one"`, `"src": "won"`, `not "won"`},
		{Kage, `"binding": 0`, `"binding": 4`, "binding 0"},
	} {
		options := small
		options.From = t.TempDir()
		if _, err := Convert(t.Context(), []string{path}, ConvertOptions{Targets: []Target{damage.target}, OutDir: options.From}); err != nil {
			t.Fatal(err)
		}
		manifest := filepath.Join(options.From, string(damage.target), "a.json")
		text, err := os.ReadFile(manifest)
		err = errors.Join(err, os.WriteFile(manifest, []byte(strings.Replace(string(text), damage.old, damage.new, 1)), 0o666))
		results, checkErr := c.Check(t.Context(), []string{path}, options)
		if err := errors.Join(err, checkErr); err != nil {
			t.Fatal(err)
		}
		if r := results[0]; r.Status != Error || r.Diagnostics[0].File != manifest || !strings.Contains(r.Diagnostics[0].Message, damage.cause) {
			t.Errorf("%s gives %s\n%v", damage.new, r.Status, r.Diagnostics)
		}
	}
}

func TestEveryManifestThatConvertWritesFits(t *testing.T) {
	paths, err := Files([]string{"examples", "testdata/drawn", "testdata/depth"}, Options{}, Shard{})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		s := mustLoad(t, path, Options{})
		for _, target := range Targets {
			translations, _ := s.Translate(target)
			for _, translation := range translations {
				if err := requireFit(&translation.Manifest, &translation.Manifest); err != nil {
					t.Errorf("%s on %s: %v", path, target, err)
				}
			}
		}
	}
}
