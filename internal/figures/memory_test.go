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
	"github.com/shaderport/shaderport/backends"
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
			workers := newWatched(t)
			var mebibytes []int
			for n := 1; n <= count; n++ {
				picture, err := workers.Render(t.Context(), numberedJob(t, target, n, 256))
				if err != nil {
					t.Fatal(err)
				} else if got := picture.NRGBAAt(0, 0); got != (color.NRGBA{uint8(n), uint8(n >> 8), got.B, 255}) {
					t.Fatalf("shader %d draws %v", n, got)
				}
				if n%(count/8) == 0 {
					mebibytes = append(mebibytes, workers.mebibytes())
				}
			}
			for n := range count / 4 { // in a row, since a picture that is drawn may clean up after them
				workers.refuse(t, numberedJob(t, target, n, 256))
			}
			mebibytes = append(mebibytes, workers.mebibytes())
			t.Logf("MiB after each %d shaders, and then after %d refused ones: %v", count/8, count/4, mebibytes)
			if settled := mebibytes[1]; settled == 0 || slices.Max(mebibytes) > settled+settled/20 {
				t.Errorf("it grows by more than 5%% after the first quarter")
			}
		})
	}
}

// TestWorkersKeepNoTextures is quick, since it compiles almost nothing.
func TestWorkersKeepNoTextures(t *testing.T) {
	for _, target := range []shaderport.Target{shaderport.GLSL, shaderport.WGSL, shaderport.Kage} {
		workers, job := newWatched(t), numberedJob(t, target, 1, 1024)
		send := func(times int) int {
			for range times {
				if _, err := workers.Render(t.Context(), job); err != nil {
					t.Fatal(err)
				}
			}
			for range times {
				workers.refuse(t, job)
			}
			return workers.mebibytes()
		}
		if before, after := send(8), send(32); after > before+64 {
			t.Errorf("on %s, textures of 4 MiB take the worker from %d to %d MiB", target, before, after)
		}
		workers.Close()
	}
}

// watched is a pool, and the processes that were there before it.
type watched struct {
	gpu.Pool
	others []testkit.Process
}

func newWatched(t *testing.T) *watched {
	w := &watched{others: testkit.Children(os.Getpid())}
	t.Cleanup(w.Close)
	return w
}

// mebibytes counts Xvfb too.
func (w *watched) mebibytes() int {
	resident := 0
	for _, p := range testkit.Children(os.Getpid()) {
		if !slices.ContainsFunc(w.others, func(other testkit.Process) bool { return other.ID == p.ID }) {
			resident += p.Resident
		}
	}
	return resident >> 20
}

func (w *watched) refuse(t *testing.T, job gpu.Job) {
	job.Translation = &backends.Translation{Files: slices.Clone(job.Translation.Files), Manifest: job.Translation.Manifest}
	job.Translation.Files[0].Text += "\nnonsense"
	if _, err := w.Render(t.Context(), job); !errors.As(err, new(*gpu.RejectedError)) {
		t.Fatalf("nonsense gives %v", err)
	}
}

func numberedJob(t *testing.T, target shaderport.Target, n, textureSide int) gpu.Job {
	text := fmt.Sprintf(numbered, uint8(n), uint8(n>>8))
	s, err := shaderport.Load("a.hlsl", shaderport.Options{Options: parser.Options{Overlay: map[string]string{"a.hlsl": text}}})
	if err != nil {
		t.Fatal(err)
	}
	translations, diagnostics := s.Translate(target)
	picture := image.NewNRGBA(image.Rect(0, 0, textureSide, textureSide))
	set, err := scene.New(s.IR, scene.Settings{Width: 64, Height: 36, Textures: map[string]image.Image{"picture": picture}})
	if err := errors.Join(diagnostics.Err(), err); err != nil {
		t.Fatal(err)
	}
	return gpu.Job{Draw: scene.Draw{Scene: set, Pass: s.IR.Passes[0]}, Translation: translations[0]}
}
