// Package testkit is what tests that draw share: the worker, Tint, and shaders written on the spot.
package testkit

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/validator/glslang"
	"github.com/shaderport/shaderport/validator/gpu"
)

// Root returns the checkout's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// BuildWorker builds the worker into a folder, and has this process and its children use it.
func BuildWorker(dir string) error {
	path := filepath.Join(dir, "shaderport-gpu")
	build := exec.Command("go", "build", "-o", path, "./cmd/shaderport-gpu")
	build.Dir, build.Env = Root(), append(os.Environ(), "CGO_ENABLED=0")
	if log, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the worker: %w\n%s", err, log)
	}
	return os.Setenv(gpu.WorkerVariable, path)
}

// Workers are started once for all of a package's tests.
var Workers = gpu.Pool{Timeout: 30 * time.Second}

// Run is the TestMain of a package whose tests draw. A worker that the environment names is used as it is.
func Run(m interface{ Run() int }) int {
	if os.Getenv(gpu.WorkerVariable) == "" {
		dir, err := os.MkdirTemp("", "shaderport-test-")
		if err == nil {
			defer os.RemoveAll(dir)
			err = BuildWorker(dir)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			return 1
		}
	}
	defer Workers.Close()
	return m.Run()
}

// Write puts files, given as names and texts in turn, in a new folder, and returns the path of the first.
func Write(t testing.TB, namesAndTexts ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(namesAndTexts); i += 2 {
		path := filepath.Join(dir, namesAndTexts[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(namesAndTexts[i+1]), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, namesAndTexts[0])
}

// Env returns a variable that names other people's files, and skips the test if it is not set.
func Env(t testing.TB, name string) string {
	t.Helper()
	if os.Getenv(name) == "" {
		t.Skipf("skipped: %s is not set", name)
	}
	return os.Getenv(name)
}

// Draw has a translation accepted by its target's compilers, and drawn by its runtime.
func Draw(t testing.TB, job gpu.Job) (*image.NRGBA, error) {
	if err := Compile(t, job.Translation); err != nil {
		return nil, err
	}
	return Workers.Render(t.Context(), job)
}

// Compile gives a translation to the compiler that is stricter than its runtime, if there is one.
func Compile(t testing.TB, translation *backends.Translation) error {
	switch translation.Manifest.Target {
	case "glsl", "glsl-es":
		return glslang.Validate(t.Context(), translation)
	case "wgsl":
		return Tint(translation.Source(".wgsl"))
	}
	return nil
}

// DrawFloats draws GLSL or WGSL to an unclamped target, and returns the pixel at (x, y) from the bottom left.
func DrawFloats(t testing.TB, job gpu.Job, clear [4]float32) (func(x, y int) [4]float32, error) {
	request := gpu.NewRequest(job)
	request.Float, request.Clear, request.Color = true, clear, nil
	pixels, err := Workers.Draw(t.Context(), request)
	return func(x, y int) (color [4]float32) {
		if job.Translation.Manifest.Target == "wgsl" {
			y = request.Height - 1 - y
		}
		for i := range color {
			color[i] = math.Float32frombits(binary.LittleEndian.Uint32(pixels[16*(y*request.Width+x)+4*i:]))
		}
		return color
	}, err
}

var tint struct {
	sync.Mutex
	sources *json.Encoder
	answers *json.Decoder
}

// Tint compiles WGSL with the compiler of Chrome, which refuses some code that wgpu accepts.
func Tint(source string) error {
	tint.Lock()
	defer tint.Unlock()
	if tint.sources == nil {
		node := exec.Command("node", filepath.Join(Root(), "internal", "testkit", "tint", "compile.mjs"))
		in, inErr := node.StdinPipe() // it ends when this process closes the pipe by ending
		out, answers, outErr := os.Pipe()
		node.ExtraFiles = []*os.File{answers}
		if err := errors.Join(inErr, outErr, node.Start(), answers.Close()); err != nil {
			return fmt.Errorf("cannot start Tint, which `make test` installs: %w", err)
		}
		tint.sources, tint.answers = json.NewEncoder(in), json.NewDecoder(out)
	}
	var problems string
	if err := errors.Join(tint.sources.Encode(source), tint.answers.Decode(&problems)); err != nil {
		return fmt.Errorf("no answer from Tint, which `make test` installs: %w", err)
	}
	if problems != "" {
		return &gpu.RejectedError{By: "Tint", Log: problems}
	}
	return nil
}
