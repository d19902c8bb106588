package figures

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/scene"
)

// numbered has a texture, a uniform and a varying, and draws its own number in red and green.
const numbered = `sampler2D picture;
float4 tint;
float4 main(float2 uv : TEXCOORD0) : SV_Target { return float4(%d / 255.0, %d / 255.0, (tex2D(picture, uv) + tint).b, 1); }`

// TestWorkerMemory sends different shaders through each runtime's worker: as many that it draws as the variable says,
// and a quarter as many that it refuses.
func TestWorkerMemory(t *testing.T) {
	count, err := strconv.Atoi(testkit.Env(t, "SHADERPORT_MEMORY"))
	if err != nil || count < 8 {
		t.Fatal("SHADERPORT_MEMORY is a number of shaders, from 8")
	}
	t.Setenv("MESA_SHADER_CACHE_DISABLE", "true")
	for _, target := range shaderport.Targets {
		t.Run(string(target), func(t *testing.T) {
			workers, others := new(gpu.Pool), testkit.Children(os.Getpid())
			defer workers.Close()
			var mebibytes []int
			measure := func() {
				resident := 0
				for _, p := range testkit.Children(os.Getpid()) { // Xvfb counts too
					if !slices.ContainsFunc(others, func(other testkit.Process) bool { return other.ID == p.ID }) {
						resident += p.Resident
					}
				}
				mebibytes = append(mebibytes, resident>>20)
			}
			for n := 1; n <= count; n++ {
				picture, err := workers.Render(t.Context(), numberedJob(t, target, n))
				if err != nil {
					t.Fatal(err)
				} else if got := picture.NRGBAAt(0, 0); got != (color.NRGBA{uint8(n), uint8(n >> 8), got.B, 255}) {
					t.Fatalf("shader %d draws %v", n, got)
				}
				if n%(count/8) == 0 {
					measure()
				}
			}
			for n := range count / 4 { // in a row, since a picture that is drawn may clean up after them
				job := numberedJob(t, target, n)
				job.Translation.Files[0].Text += "\nnonsense"
				if _, err := workers.Render(t.Context(), job); !errors.As(err, new(*gpu.RejectedError)) {
					t.Fatalf("nonsense gives %v", err)
				}
			}
			measure()
			t.Logf("MiB after each %d shaders, and then after %d refused ones: %v", count/8, count/4, mebibytes)
			if settled := mebibytes[1]; settled == 0 || slices.Max(mebibytes) > settled+settled/20 {
				t.Errorf("it grows by more than 5%% after the first quarter")
			}
		})
	}
}

func numberedJob(t *testing.T, target shaderport.Target, n int) gpu.Job {
	text := fmt.Sprintf(numbered, uint8(n), uint8(n>>8))
	s, err := shaderport.Load("a.hlsl", shaderport.Options{Options: parser.Options{Overlay: map[string]string{"a.hlsl": text}}})
	if err != nil {
		t.Fatal(err)
	}
	translations, diagnostics := s.Translate(target)
	picture := image.NewNRGBA(image.Rect(0, 0, 256, 256)) // large enough to show if each were kept
	set, err := scene.New(s.IR, scene.Settings{Width: 64, Height: 36, Textures: map[string]image.Image{"picture": picture}})
	if err := errors.Join(diagnostics.Err(), err); err != nil {
		t.Fatal(err)
	}
	return gpu.Job{Draw: scene.Draw{Scene: set, Pass: s.IR.Passes[0]}, Translation: translations[0]}
}
