package report

import (
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/validator/verdict"
)

func TestMain(m *testing.M) { os.Exit(testkit.Run(m)) }

var (
	faultyPixel = image.Pt(201, 31)
	loosePixel  = image.Pt(40, 120)
)

// grainy returns pictures that compress as badly as a real effect's, and differ in two pixels.
func grainy(width, height int) *shaderport.Pictures {
	random := rand.New(rand.NewPCG(1, 2))
	reference := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			reference.SetNRGBA(x, y, color.NRGBA{uint8(x * 200 / width), uint8(y * 200 / height), uint8(random.IntN(32)), 255})
		}
	}
	target := *reference
	target.Pix = slices.Clone(reference.Pix)
	target.Pix[target.PixOffset(faultyPixel.X, faultyPixel.Y)+3] = 0
	target.Pix[target.PixOffset(loosePixel.X, loosePixel.Y)] += 20
	return &shaderport.Pictures{Reference: reference, Target: &target, Loose: []image.Point{loosePixel}, Unexplained: []image.Point{faultyPixel}}
}

func passed(file string, target shaderport.Target, pictures *shaderport.Pictures) shaderport.Result {
	return shaderport.Result{
		File: file, Target: target, Status: shaderport.Pass, Adapter: "llvmpipe",
		Cases:    []shaderport.Case{{Name: "default", Pictures: pictures}, {Name: "tilted"}},
		Coverage: &shaderport.Coverage{Statements: 4, Reached: 4},
	}
}

// failed returns a mismatch that has text in every place where a user's can be.
func failed(file string, target shaderport.Target, pictures *shaderport.Pictures, text string) shaderport.Result {
	line := diag.Location{File: file, Line: 7, Column: 3, Source: "  c = fmod(a, b); // " + text}
	return shaderport.Result{
		File: file, Target: target, Status: shaderport.Fail, Adapter: "llvmpipe",
		Diagnostics: diag.List{diag.At(diag.Mismatch, line, "it differs: %s", text).WithHint(text).WithNote(line, text)},
		Cases: []shaderport.Case{{Name: "default"}, {
			Name: text, Flags: []string{"--set", "_Pull=0.5", "--scene", text}, Pictures: pictures,
			Verdict: verdict.Verdict{Loose: 1, Unexplained: 1, Worst: &verdict.Mismatch{X: faultyPixel.X, Y: faultyPixel.Y}},
			Blame:   &shaderport.Blame{Location: line, Name: text, Reference: "-0.25", Target: "0.75"},
		}},
		Coverage: &shaderport.Coverage{Statements: 3, Reached: 2, Missed: []diag.Location{line}},
	}
}

func stopped(file string, status shaderport.Status, code diag.Code) shaderport.Result {
	return shaderport.Result{File: file, Target: shaderport.Kage, Status: status, Diagnostics: diag.List{diag.At(code, diag.Location{}, "first\nsecond")}}
}
