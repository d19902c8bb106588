package shaderport

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/glslang"
	"github.com/shaderport/shaderport/validator/golden"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

// CheckOptions say what Check draws, and what it judges against.
type CheckOptions struct {
	Options
	Targets []Target // nil for GLSL, WGSL and Kage
	Goldens string   // a folder of stored pictures to judge against as well
	Update  bool     // write the goldens that are missing or no longer match
	Shard   Shard    // the part of the files to take

	// KeepPictures fills in Case.Pictures for each result's first case, and for its first that is not proven.
	KeepPictures bool

	// Progress is called with each file's results, in the order of the files.
	Progress func([]Result)

	// tamper lets tests spoil a translation before it is drawn.
	tamper func(*backends.Translation)
}

// Check draws each translation on its real runtime, and judges it against the reference.
// The error is a UsageError, a *gpu.MissingError or the context's; what is wrong with a shader is in its results.
func Check(ctx context.Context, paths []string, options CheckOptions) ([]Result, error) {
	if options.Targets == nil {
		options.Targets = []Target{GLSL, WGSL, Kage}
	}
	if options.Update && options.Goldens == "" {
		return nil, UsageError("updating needs a folder of goldens")
	}
	b, err := newBatch(paths, options.Targets, options.Options)
	if err == nil {
		err = b.keep(options.Shard)
	}
	if err != nil {
		return nil, err
	}
	c := &checker{batch: b, options: options}
	defer c.workers.Close()
	findings := examine(ctx, &c.workers, b.targets)
	if i := slices.IndexFunc(findings, func(f Finding) bool { return !f.Found }); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if i >= 0 {
		return nil, &gpu.MissingError{Problem: findings[i].Detail, Hint: findings[i].Install}
	}
	results, err := b.run(ctx, Pass, options.Progress, c.shader)
	for i := range results {
		results[i].Adapter = findings[i%len(b.targets)].Detail
	}
	return results, err
}

type checker struct {
	*batch
	options CheckOptions
	workers gpu.Pool
}

// trial is one pass in one case, with the reference's picture of it.
type trial struct {
	scene.Draw
	name     string
	pass     int // its place among the shader's passes
	expected func() (*image.NRGBA, error)
}

func newTrial(ctx context.Context, name string, pass int, d scene.Draw) *trial {
	return &trial{d, name, pass, sync.OnceValues(func() (*image.NRGBA, error) { return reference.Render(ctx, d) })}
}

func (t *trial) judge(ctx context.Context, got *image.NRGBA) (verdict.Verdict, error) {
	expected, err := t.expected()
	if err != nil {
		return verdict.Verdict{}, err
	}
	return verdict.Judge(ctx, verdict.Reference{Picture: expected, Rerun: reference.NewNoisy(t.Draw).Run}, got)
}

func (c *checker) shader(ctx context.Context, in input, s *Shader, results []Result) error {
	set, err := s.scene()
	if err != nil {
		return err
	}
	var trials []*trial
	for i, pass := range s.IR.Passes {
		trials = append(trials, newTrial(ctx, "default", i, scene.Draw{Scene: set, Pass: pass}))
		if pass.Mesh == ir.Quad {
			trials = append(trials, newTrial(ctx, "tilted", i, scene.Draw{Scene: set.Tilt(), Pass: pass}))
		}
	}
	var stored Result
	if c.options.Goldens != "" {
		c.goldens(ctx, in, s, trials, &stored)
	}
	var drawn sync.WaitGroup
	for i := range results {
		r := &results[i]
		r.Outputs = append(r.Outputs, stored.Outputs...)
		r.Diagnostics.Add(stored.Diagnostics...)
		drawn.Go(func() { c.target(ctx, s, trials, r) })
	}
	drawn.Wait()
	return ctx.Err()
}

func (c *checker) target(ctx context.Context, s *Shader, trials []*trial, r *Result) {
	defer containPanic(s.Path, &r.Diagnostics)
	translations, diagnostics := s.Translate(r.Target)
	r.Diagnostics.Add(diagnostics...)
	for pass, translation := range translations {
		if c.options.tamper != nil {
			c.options.tamper(translation)
		}
		var err error
		if r.Target == GLSL || r.Target == GLSLES {
			err = glslang.Validate(ctx, translation)
		}
		for _, t := range trials {
			if err == nil && t.pass == pass && !(t.Tilted && r.Target == Kage) {
				err = c.draw(ctx, t, translation, r)
			}
		}
		if rejection, ok := errors.AsType[*gpu.RejectedError](err); ok {
			r.Diagnostics.Add(s.IR.Files.New(diag.Rejected, s.IR.Passes[pass].Pos, "%v", rejection))
		} else if err != nil {
			r.Diagnostics.Add(s.problem(diag.WorkerFault, err))
		}
	}
}

func (c *checker) draw(ctx context.Context, t *trial, translation *backends.Translation, r *Result) error {
	job := gpu.Job{Draw: t.Draw, Translation: translation}
	if held, differs := job.AsHeld(); differs {
		t = newTrial(ctx, t.name, t.pass, held)
	}
	// The reference goes first: it ends an endless loop, which would hang a GPU.
	if _, err := t.expected(); err != nil {
		return err
	}
	got, err := c.workers.Render(ctx, job)
	if err != nil {
		return err
	}
	v, err := t.judge(ctx, got)
	if err != nil {
		return err
	}
	r.Cases = append(r.Cases, Case{Pass: t.Pass.Index, Name: t.name, Verdict: v})
	switch files := t.Shader.Files; {
	case v.Unexplained > 0:
		r.Diagnostics.Add(files.New(diag.Mismatch, t.Pass.Pos, "in the %s case, %s draws %s", t.name, r.Target, describe(v, "the reference")))
	case v.LooseAreas:
		r.Diagnostics.Add(files.New(diag.Unproven, t.Pass.Pos, "in the %s case, whole areas are too sensitive to rounding to be judged", t.name).
			WithHint("a hash such as frac(sin(x) * 43758.5) draws differently on every GPU; take noise from a texture or from integers"))
	}
	return nil
}

func describe(v verdict.Verdict, other string) string {
	w := v.Worst
	return fmt.Sprintf("%d pixels that rounding cannot explain; at %d,%d it has %v where %s has %v", v.Unexplained, w.X, w.Y, w.Got, other, w.Want)
}

// goldens judges the reference against its stored pictures. A target that then matches the reference matches them too.
func (c *checker) goldens(ctx context.Context, in input, s *Shader, trials []*trial, r *Result) {
	defer containPanic(s.Path, &r.Diagnostics)
	for _, t := range trials {
		if t.Tilted {
			continue
		}
		stem := in.stemFor(s.IR, t.Pass)
		path := filepath.Join(c.options.Goldens, stem+".png")
		expected, err := t.expected()
		if clash := c.claim(in, stem); clash != nil {
			err = clash
		}
		if err != nil {
			r.Diagnostics.Add(s.problem(diag.Internal, err))
			continue
		}
		switch problem := compareGolden(ctx, s, t, path); {
		case problem == nil:
		case !c.options.Update || problem.Code != diag.MissingGolden && problem.Code != diag.StaleGolden:
			r.Diagnostics.Add(problem)
		default:
			if err := golden.Write(path, expected); err != nil {
				r.Diagnostics.Add(s.problem(diag.Unwritable, err))
			} else {
				r.Outputs = append(r.Outputs, path)
			}
		}
	}
}

func compareGolden(ctx context.Context, s *Shader, t *trial, path string) *diag.Diagnostic {
	stale := func(format string, args ...any) *diag.Diagnostic {
		return s.problem(diag.StaleGolden, fmt.Errorf("golden %s %s", path, fmt.Sprintf(format, args...))).WithHint("if the new picture is right, run again with --update")
	}
	stored, err := golden.Read(path)
	_, unopened := errors.AsType[*fs.PathError](err)
	_, newer := errors.AsType[golden.NewerError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s.problem(diag.MissingGolden, fmt.Errorf("golden %s does not exist", path)).WithHint("run again with --update to write it")
	case unopened || newer:
		return s.problem(diag.Unreadable, fmt.Errorf("cannot use golden %s: %w", path, err))
	case err != nil:
		return stale("cannot be read: %v", err)
	case stored.Rect != image.Rect(0, 0, t.Width, t.Height):
		return stale("is %dx%d, and the picture is %dx%d", stored.Rect.Dx(), stored.Rect.Dy(), t.Width, t.Height)
	}
	switch v, err := t.judge(ctx, stored); {
	case err != nil:
		return s.problem(diag.Internal, err)
	case v.Unexplained > 0:
		return stale("has %s", describe(v, "the reference"))
	case v.LooseAreas:
		return stale("differs from the reference over whole areas")
	}
	return nil
}
