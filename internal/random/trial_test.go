package random

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"maps"
	"runtime/debug"
	"testing"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/glsl"
	"github.com/shaderport/shaderport/backends/kage"
	"github.com/shaderport/shaderport/backends/wgsl"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
)

// route is another way to the picture that the reference draws.
type route struct {
	name string
	draw func(t testing.TB, d scene.Draw) (*image.NRGBA, error)
}

// targets go through a back end, the target's strictest compiler and its runtime.
var targets = []route{target("glsl", glsl.Desktop), target("glsl-es", glsl.ES), target("wgsl", wgsl.Translate), target("kage", kage.Translate)}

func target(name string, backend backends.Backend) route {
	return route{name, func(t testing.TB, d scene.Draw) (*image.NRGBA, error) {
		translation, diagnostics := backend(d.Shader, d.Pass)
		if translation == nil {
			return nil, diagnostics
		}
		if kage := translation.Source(".kage"); kage != "" {
			if err := testkit.RequireGofmt(kage); err != nil {
				return nil, err
			}
		}
		return testkit.Draw(t, gpu.Job{Draw: d, Translation: translation})
	}}
}

// outcome is how a route did. A program is shrunk only while its outcome stays the same.
type outcome string

const (
	agrees   outcome = "agrees"
	refused  outcome = "is refused"
	invalid  outcome = "does not load"
	crashes  outcome = "crashes"
	rejected outcome = "cannot be drawn"
	differs  outcome = "differs from the reference"
)

// trial is some programs, and the reference's picture of them.
type trial struct {
	draw    scene.Draw
	want    *image.NRGBA
	outcome outcome // "" if there is a picture
	problem error
}

func contain(o *outcome, problem *error) {
	if r := recover(); r != nil {
		*o, *problem = crashes, fmt.Errorf("%v\n%s", r, debug.Stack())
	}
}

func newTrial(t testing.TB, programs ...*Program) (tr trial) {
	defer contain(&tr.outcome, &tr.problem)
	const name = "random.shader"
	shader, diagnostics := parser.Load(name, parser.Options{FS: testkit.InMemory(name, Shader(programs...)), Geometry: parser.FullScreen})
	if shader == nil {
		return trial{outcome: invalid, problem: diagnostics}
	}
	settings := scene.Settings{Width: Columns, Height: Batch, Values: map[string][]float64{}}
	for _, p := range programs {
		maps.Copy(settings.Values, p.Values)
	}
	set, err := scene.New(shader, settings)
	if tr.draw = (scene.Draw{Scene: set, Pass: shader.Passes[0]}); err == nil {
		tr.want, err = interpret(t, tr.draw)
	}
	if err != nil {
		return trial{outcome: rejected, problem: err}
	}
	return tr
}

func interpret(t testing.TB, d scene.Draw) (*image.NRGBA, error) {
	if err := ir.Verify(d.Pass.Program.Vertex.Main, d.Pass.Program.Fragment.Main); err != nil {
		return nil, err
	}
	return reference.Render(t.Context(), d)
}

func (tr trial) take(t testing.TB, way route) (o outcome, problem error) {
	if tr.outcome != "" {
		return tr.outcome, tr.problem
	}
	defer contain(&o, &problem)
	got, err := way.draw(t, tr.draw)
	switch diagnostics, _ := errors.AsType[diag.List](err); {
	case diagnostics.Has(diag.UnsupportedByTarget):
		return refused, err
	case err != nil:
		return rejected, err
	}
	for y := range Batch {
		row := func(picture *image.NRGBA) []byte { return picture.Pix[y*picture.Stride:][:4*Columns] }
		if !bytes.Equal(row(got), row(tr.want)) {
			return differs, fmt.Errorf("got  %x\nwant %x", row(got), row(tr.want))
		}
	}
	return agrees, nil
}

func batch(first int) (programs []*Program) {
	for seed := first; seed < first+Batch; seed++ {
		programs = append(programs, Generate(seed))
	}
	return programs
}

// compare takes the batch that starts at a seed along each route. It fails the test with a shrunk program for each
// disagreement, and returns how many times a program was refused.
func compare(t testing.TB, first int, routes ...route) (refusals int) {
	t.Helper()
	programs := batch(first)
	together, reported := newTrial(t, programs...), map[int]bool{}
	for _, way := range routes {
		inBatch, problem := together.take(t, way)
		if inBatch == agrees {
			continue
		}
		explained := false
		for _, p := range programs {
			o, _ := newTrial(t, p).take(t, way)
			if explained = explained || o != agrees; o == refused {
				refusals++
			} else if o != agrees && !reported[p.Seed] {
				reported[p.Seed] = true
				small, problem := shrunk(t, p.Seed, way)
				t.Errorf("on %s, seed %d %s: %v\nwith %v\n%s", way.name, p.Seed, o, problem, small.Values, small.code)
			}
		}
		if !explained {
			t.Errorf("on %s, the batch from seed %d %s, though each of its programs agrees: %v", way.name, first, inBatch, problem)
		}
	}
	return refusals
}

// shrunk returns a small program that fails as the seed's does, and its problem.
func shrunk(t testing.TB, seed int, way route) (*Program, error) {
	p := Generate(seed)
	wanted, problem := newTrial(t, p).take(t, way)
	message := func(diagnostics error) string { return diagnostics.(diag.List)[0].Message }
	p.Shrink(func() bool {
		o, err := newTrial(t, p).take(t, way)
		if o != wanted || o == invalid && message(err) != message(problem) {
			return false
		}
		problem = err
		return true
	})
	return p, problem
}
