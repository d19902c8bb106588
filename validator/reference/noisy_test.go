package reference_test

import (
	"image"
	"testing"

	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

func drawOf(t *testing.T, color string) scene.Draw {
	source := "float4 main(float2 uv : TEXCOORD0) : SV_Target { return " + color + "; }"
	shader, diagnostics := parser.Load("a.hlsl", parser.Options{Entry: "main", Overlay: map[string]string{"a.hlsl": source}})
	if shader == nil {
		t.Fatal(diagnostics)
	}
	set, err := scene.New(shader, scene.Settings{Width: 70, Height: 21}) // an odd height shifts the quads of odd seeds
	if err != nil {
		t.Fatal(err)
	}
	return scene.Draw{Scene: set, Pass: shader.Passes[0]}
}

func TestANoisyRunDependsOnWhatIsAskedAlone(t *testing.T) {
	d := drawOf(t, "frac(sin(dot(uv, float2(31.7, 57.1)) * float4(1, 2, 3, 4)) * 9e4)")
	used, corners := reference.NewNoisy(d), []image.Point{{0, 0}, {69, 20}}
	seeds := []int{1, 2, 21, 22, 25} // plain, loud and coherent ones
	seen := map[string]bool{}
	for _, seed := range seeds {
		seen[string(run(t, used, seed).Pix)] = true
		got, want := run(t, used, seed, corners...), run(t, reference.NewNoisy(d), seed, corners...)
		for _, p := range corners {
			if got.At(p.X, p.Y) != want.At(p.X, p.Y) {
				t.Errorf("seed %d: pixel %v is %v after other runs, and %v at first", seed, p, got.At(p.X, p.Y), want.At(p.X, p.Y))
			}
		}
	}
	if len(seen) != len(seeds) {
		t.Errorf("%d seeds give %d pictures", len(seeds), len(seen))
	}
}

func run(t *testing.T, n *reference.Noisy, seed int, pixels ...image.Point) *image.NRGBA {
	t.Helper()
	picture, err := n.Run(t.Context(), seed, pixels)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestPackedPixelsKeepTheirPlacesAndNeighbours(t *testing.T) {
	d := drawOf(t, "float4(uv, ddx(uv.x) * 35, ddy(uv.y) * 15)")
	want, err := reference.Render(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	var scattered []image.Point
	for i := 0; i < 70*21; i += 13 {
		scattered = append(scattered, image.Pt(i%70, i/70))
	}
	for seed := 1; seed <= 2; seed++ {
		got := run(t, reference.NewNoisy(d), seed, scattered...)
		for _, p := range scattered {
			if verdict.DiffersAt(want, got, p) {
				t.Errorf("seed %d: pixel %v is %v, not %v", seed, p, got.At(p.X, p.Y), want.At(p.X, p.Y))
			}
		}
		if wrong := verdict.Differing(want, run(t, reference.NewNoisy(d), seed), verdict.Tolerance); wrong > 0 {
			t.Errorf("seed %d: %d pixels of a whole picture are off", seed, wrong)
		}
	}
}
