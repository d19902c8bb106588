package reference_test

import (
	"image"
	"testing"

	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
)

func hashedDraw(t *testing.T) scene.Draw {
	const source = "float4 main(float2 uv : TEXCOORD0) : SV_Target { return frac(sin(dot(uv, float2(31.7, 57.1)) * float4(1, 2, 3, 4)) * 9e4); }"
	shader, diagnostics := parser.Load("hash.hlsl", parser.Options{Entry: "main", Overlay: map[string]string{"hash.hlsl": source}})
	if shader == nil {
		t.Fatal(diagnostics)
	}
	set, err := scene.New(shader, scene.Settings{Width: 70, Height: 21}) // an odd height shifts the batches of odd seeds
	if err != nil {
		t.Fatal(err)
	}
	return scene.Draw{Scene: set, Pass: shader.Passes[0]}
}

func TestANoisyRunDependsOnItsSeedAlone(t *testing.T) {
	d := hashedDraw(t)
	run := func(n *reference.Noisy, seed int, pixels ...image.Point) *image.NRGBA {
		picture, err := n.Run(t.Context(), seed, pixels)
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}
	used, corners := reference.NewNoisy(d), []image.Point{{0, 0}, {69, 20}}
	seeds := []int{1, 2, 21, 22, 25} // plain, loud and coherent ones
	for _, seed := range seeds {
		run(used, seed, corners...)
	}
	seen := map[string]bool{}
	for _, seed := range seeds {
		want := run(reference.NewNoisy(d), seed)
		seen[string(want.Pix)] = true
		for _, p := range corners {
			if got := run(used, seed, p).NRGBAAt(p.X, p.Y); got != want.NRGBAAt(p.X, p.Y) {
				t.Errorf("seed %d: pixel %v is %v when asked for again, and %v in a whole picture", seed, p, got, want.NRGBAAt(p.X, p.Y))
			}
		}
		if string(run(used, seed).Pix) != string(want.Pix) {
			t.Errorf("seed %d: a picture that is partly kept differs from a new one", seed)
		}
	}
	if len(seen) != len(seeds) {
		t.Errorf("%d seeds give %d pictures", len(seeds), len(seen))
	}
}
