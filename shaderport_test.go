package shaderport

import (
	"fmt"
	"image"
	"os"
	"slices"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/scene"
)

func TestMain(m *testing.M) { os.Exit(testkit.Run(m)) }

func mustLoad(t *testing.T, path string, options Options) *Shader {
	t.Helper()
	s, err := Load(path, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, pass := range s.IR.Passes {
		if err := ir.Verify(pass.Program.Vertex.Main, pass.Program.Fragment.Main); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func mustRender(t *testing.T, path string, options Options) *image.NRGBA {
	t.Helper()
	picture, err := mustLoad(t, path, options).Render(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func values(pairs map[string][]float64) (o Options) {
	o.Values = pairs
	return o
}

// drawOn has a shader's first pass accepted by a target's compilers, and drawn by its runtime.
func drawOn(t *testing.T, s *Shader, target Target) (*image.NRGBA, error) {
	translations, diagnostics := s.Translate(target)
	if translations == nil {
		return nil, diagnostics
	}
	set, _ := s.scene()
	picture, err := testkit.Draw(t, gpu.Job{Draw: scene.Draw{Scene: set, Pass: s.IR.Passes[0]}, Translation: translations[0]})
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, translations[0].Files[len(translations[0].Files)-1].Text)
	}
	return picture, nil
}

// requireWhite is for shaders that check their own results, one in each pixel, and show white where they are right.
func requireWhite(t *testing.T, s *Shader, describe func(x, y int) string) {
	t.Helper()
	for _, target := range slices.Concat([]Target{"the reference"}, Targets) {
		picture, err := s.Render(t.Context())
		if backendOf[target] != nil {
			picture, err = drawOn(t, s, target)
		}
		if err != nil {
			t.Errorf("on %s: %v", target, err)
			continue
		}
		for i, wrong := 0, 0; i < len(picture.Pix) && wrong < 5; i += 4 {
			if [4]uint8(picture.Pix[i:]) != [4]uint8{255, 255, 255, 255} {
				t.Errorf("on %s: %s is wrong", target, describe(i%picture.Stride/4, picture.Rect.Dy()-1-i/picture.Stride))
				wrong++
			}
		}
	}
}
