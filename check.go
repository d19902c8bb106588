package shaderport

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/gpu"
)

// DefaultCases is the most cases that Check makes up for one shader, unless it is told otherwise.
const DefaultCases = 16

// MaxCases is the most that it can be told to.
const MaxCases = 1000

// CheckOptions say what Check draws, and what it judges against.
type CheckOptions struct {
	Options
	Targets []Target // nil for GLSL, WGSL and Kage, or for those that From holds
	Shard   Shard    // the part of the files to take
	Goldens string   // a folder of stored pictures to judge against as well
	Update  bool     // write the goldens that are missing or no longer match
	From    string   // a folder that Convert wrote, whose files are judged in place of new translations
	Export  string   // a folder to write the input pictures of the cases that have goldens to

	// As is the form of the URP and Built-in variants; "" for the one that each shader has.
	As parser.Geometry

	// Cases is the most cases to make up for a shader, beside one for each keyword variant:
	// 0 for DefaultCases, and below that for none at all.
	Cases int

	// KeepPictures fills in Case.Pictures for each result's first case, and for its first that is not proven.
	KeepPictures bool

	// Progress is called with each file's results, in the order of the files.
	Progress func([]Result)

	// Spoil returns what a back end is given in place of a pass, to measure how well faults are caught.
	// It must not change the pass, which the reference keeps. A pass whose loops no longer end never reaches a GPU.
	Spoil func(*ir.Shader, *ir.Pass) *ir.Pass

	// tamper lets tests spoil a translation before it is drawn.
	tamper func(*backends.Translation)
}

// Check draws each translation on its real runtime, and judges it against the reference.
// The error is a UsageError, a *gpu.MissingError or the context's; what is wrong with a shader is in its results.
func Check(ctx context.Context, paths []string, options CheckOptions) ([]Result, error) {
	var c Checker
	defer c.Close()
	return c.Check(ctx, paths, options)
}

// Checker keeps the runtimes running from one check to the next. The zero value is ready, and safe for concurrent use.
type Checker struct{ workers gpu.Pool }

// Close stops the runtimes.
func (c *Checker) Close() { c.workers.Close() }

// Check does what the package's Check does, and leaves the runtimes running.
func (c *Checker) Check(ctx context.Context, paths []string, options CheckOptions) ([]Result, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	b, err := newBatch(paths, options.Targets, options.Options)
	if err == nil {
		err = b.keep(options.Shard)
	}
	if err != nil {
		return nil, err
	}
	ahead, stop := context.WithCancel(ctx)
	proofreader := newProofreader(ahead, b, &options)
	defer proofreader.running.Wait()
	defer stop()
	findings := examine(ctx, &c.workers, b.targets)
	if i := slices.IndexFunc(findings, func(f Finding) bool { return !f.Found }); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if i >= 0 {
		return nil, &gpu.MissingError{Problem: findings[i].Detail, Hint: findings[i].Install}
	}
	results, err := b.run(ctx, Pass, options.Progress, func(ctx context.Context, in input, s *Shader, results []Result) error {
		for i := range results {
			results[i].Adapter = findings[i].Detail
		}
		h := hearing{batch: b, options: &options, workers: &c.workers, proofreader: proofreader, in: in, shader: s, edits: map[Target]*editedFiles{}}
		h.everyVariant = sync.OnceValue(func() passVariants { return s.allVariants(ctx, options.Keywords) })
		for _, hold := range []func(context.Context, []Result) error{h.holdForLanguages, h.holdForEditedVariants, h.holdForUnity, h.holdForWeb} {
			if err := hold(ctx, results); err != nil {
				return err
			}
		}
		return nil
	})
	for i := range results {
		results[i].Adapter = findings[i%len(b.targets)].Detail
	}
	return results, err
}

// complete fills in the defaults.
func (o *CheckOptions) complete() error {
	o.Cases = cmp.Or(o.Cases, DefaultCases)
	switch {
	case o.Cases > MaxCases:
		return usageErrorf("at most %d cases can be made up, not %d", MaxCases, o.Cases)
	case o.Update && o.Goldens == "":
		return UsageError("updating needs a folder of goldens")
	case o.Targets == nil && o.From == "":
		o.Targets = []Target{GLSL, WGSL, Kage}
	case o.From != "" && slices.Contains(o.Targets, Web):
		return UsageError("a page cannot be judged from its files; name glsl-es and wgsl, which are what it draws")
	case o.From != "":
		held := slices.DeleteFunc(append(slices.Clone(Targets), URP, Builtin), func(t Target) bool {
			_, err := os.Stat(filepath.Join(o.From, string(t)))
			return err != nil
		})
		if len(held) == 0 {
			return usageErrorf("%s has no folder named after a target, so convert did not write it", o.From)
		} else if o.Targets == nil {
			o.Targets = held
		}
	}
	return UnityOptions{As: o.As}.validate(o.Targets)
}

// withoutStorage is for a shader's later hearings, once the first has dealt with its goldens.
func (o CheckOptions) withoutStorage() CheckOptions {
	o.Goldens, o.Export, o.Update = "", "", false
	return o
}
