//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/scene"
)

func init() { sections["reference"] = referenceSection }

// size is a picture's.
type size struct{ width, height int }

func (s size) String() string { return fmt.Sprintf("%dx%d", s.width, s.height) }

var (
	fullHD, tenthOfHD = size{1920, 1080}, size{607, 342}
	heavyShaders      = []string{"internal/bench/shaders/RayMarcher.shader", "internal/bench/shaders/WideBlur.shader"}
)

// compileAfresh keeps Mesa from reading machine code that an earlier run left on the disk.
func compileAfresh() { check(os.Setenv("MESA_SHADER_CACHE_DISABLE", "true")) }

func referenceSection(dir string) {
	compileAfresh()
	program := filepath.Join(dir, "mesa")
	command("go", "build", "-o", program, "./internal/bench/mesa").once()
	effects := smallShaders
	if seeds := os.Getenv("SHADERPORT_SEEDS"); seeds != "" {
		effects = slices.Concat(effects, must(filepath.Glob(filepath.Join(seeds, "*.shader"))))
	}
	for _, path := range effects {
		request := encoded(dir, path)
		race(mesa{program, "llvmpipe", request}, path)
		theirs := mesa{program, "softpipe", request}.run(1)[1]
		row("later frames, softpipe", theirs, "we are "+faster(laterFrames(path, fullHD), theirs))
	}
	for _, path := range heavyShaders {
		race(mesa{program, "llvmpipe", encoded(dir, path)}, path)
	}

	heading(fmt.Sprintf("the black hole, %v and then %v", tenthOfHD, fullHD))
	for _, args := range [][]string{{"render", "-o", "-"}, {"render", "-o", filepath.Join(dir, "out.png")}, {"trace", "--pixel", "200,200"}} {
		small, large := atSize(smallShaders[0], tenthOfHD, args...).measure(), atSize(smallShaders[0], fullHD, args...).measure()
		row(strings.ReplaceAll(strings.Join(args, " "), dir+"/", ""), large, growth(large, small))
	}
	fmt.Printf("  allocations in a frame: %d, and then %d\n", allocations(smallShaders[0], tenthOfHD), allocations(smallShaders[0], fullHD))
}

func race(peer mesa, path string) {
	heading(fmt.Sprint(filepath.Base(path), " at ", fullHD))
	theirs, ours := median(func() cost { return peer.run(0)[0] }), atSize(path, fullHD, "render", "-o", "-").measure()
	row("first frame, "+peer.driver, theirs, "")
	row("first frame", ours, ratio(ours, theirs)+" its time")

	var frames []cost
	theirs = median(func() (c cost) {
		if len(frames) == 0 {
			frames = peer.run(8)[1:]
		}
		c, frames = frames[0], frames[1:]
		return c
	})
	ours = laterFrames(path, fullHD)
	row("later frames, "+peer.driver, theirs, "")
	row("later frames", ours, ratio(ours, theirs)+" its time")
}

func atSize(path string, s size, args ...string) job {
	return command(append([]string{program, args[0], path, "--size", s.String()}, args[1:]...)...)
}

// nextFrame returns what draws a shader at one time after another, once the heap has grown to hold them.
func nextFrame(path string, s size) func() {
	renderer, frames := must(must(shaderport.Load(path, shaderport.Options{Width: s.width, Height: s.height})).NewRenderer("")), 0.0
	next := func() {
		must(renderer.Frame(context.Background(), frames/60))
		frames++
	}
	for range 6 {
		next()
	}
	return next
}

func laterFrames(path string, s size) cost { return measureCall(nil, nextFrame(path, s)) }

func allocations(path string, s size) uint64 {
	next := nextFrame(path, s)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	next()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

// jobOf returns a shader's first pass as a worker is given it.
func jobOf(path string, target shaderport.Target, s size) gpu.Job {
	shader := must(shaderport.Load(path, shaderport.Options{}))
	translations, diagnostics := shader.Translate(target)
	check(diagnostics.Err())
	set := must(scene.New(shader.IR, scene.Settings{Width: s.width, Height: s.height}))
	return gpu.Job{Draw: scene.Draw{Scene: set, Pass: shader.IR.Passes[0]}, Translation: translations[0]}
}

// encoded writes the request for a shader's GLSL, and returns its path.
func encoded(dir, path string) string {
	var request bytes.Buffer
	check(gob.NewEncoder(&request).Encode(gpu.NewRequest(jobOf(path, shaderport.GLSL, fullHD))))
	return write(filepath.Join(dir, "request"), request.String())
}

// mesa is one of Mesa's drivers, with a request to draw.
type mesa struct{ program, driver, request string }

// run returns the cost of the whole process less what is not the driver's work, and then that of each later frame.
func (m mesa) run(later int) (costs []cost) {
	request := must(os.Open(m.request))
	defer request.Close()
	process := exec.Command(m.program, fmt.Sprint("-later=", later))
	process.Env = append(os.Environ(), "GALLIUM_DRIVER="+m.driver, "LIBGL_ALWAYS_SOFTWARE=true")
	process.Stdin, process.Stderr = request, os.Stderr
	start := time.Now()
	printed := must(process.Output())
	whole := cost{wall: time.Since(start), cpu: process.ProcessState.UserTime() + process.ProcessState.SystemTime()}
	for line := range strings.Lines(string(printed)) {
		var c cost
		must(fmt.Sscan(line, &c.wall, &c.cpu))
		costs = append(costs, c)
	}
	costs[0] = cost{wall: whole.wall - costs[0].wall, cpu: whole.cpu - costs[0].cpu}
	return costs
}
