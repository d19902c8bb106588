package shaderport

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/shaderport/shaderport/diag"
)

// Status is how one file fared on one target.
type Status string

const (
	OK           Status = "ok" // converted
	Pass         Status = "pass"
	Fail         Status = "fail"
	Inconclusive Status = "inconclusive"
	Unsupported  Status = "unsupported"
	Error        Status = "error"
)

// Good reports whether a run of such results exits with status 0.
func (s Status) Good() bool { return s == OK || s == Pass }

// Result is what Convert or Check found for one file and one target.
type Result struct {
	File        string    `json:"file"`
	Target      Target    `json:"target"`
	Status      Status    `json:"status"`
	Outputs     []string  `json:"outputs"`
	Diagnostics diag.List `json:"diagnostics"`
	Adapter     string    `json:"adapter,omitempty"` // what a check drew on
	Cases       []Case    `json:"cases,omitempty"`
	Coverage    *Coverage `json:"coverage,omitempty"`
}

// conclude sets the status from the diagnostics.
func (r *Result) conclude(good Status) {
	switch {
	case r.Diagnostics.Errors() == 0:
		r.Status = good
	case r.Diagnostics.Has(diag.Mismatch, diag.Rejected, diag.MissingGolden, diag.StaleGolden):
		r.Status = Fail
	case r.Diagnostics.Unsupported():
		r.Status = Unsupported
	case slices.ContainsFunc(r.Diagnostics, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error && d.Code != diag.Unproven }):
		r.Status = Error
	default:
		r.Status = Inconclusive
	}
}

// batch runs one job over many files.
type batch struct {
	Options
	inputs  []input
	targets []Target

	mu     sync.Mutex
	owners map[string]string // the file that each stem belongs to
	shared map[string]string // the text of each file that several may write
}

func newBatch(paths []string, targets []Target, options Options) (*batch, error) {
	b := &batch{Options: options, owners: map[string]string{}, shared: map[string]string{}}
	for _, t := range targets {
		if !slices.Contains(b.targets, t) {
			b.targets = append(b.targets, t)
		}
	}
	err := cmp.Or(options.validate(targets), options.validateSources())
	if err == nil {
		b.inputs, err = findInputsIn(options.Tree(), paths)
	}
	if err != nil {
		return nil, err
	}
	var shaders []*Shader
	for _, in := range b.inputs {
		b.claim(in, in.stem) // in order, so that the same file always loses
		if options.namesAnything() {
			if s, _ := b.load(in); s != nil {
				shaders = append(shaders, s)
			}
		}
	}
	return b, options.requireKnownNames(shaders)
}

func (b *batch) load(in input) (*Shader, diag.List) { return in.load(b.Options) }

func (in input) load(options Options) (*Shader, diag.List) {
	if options.Folder == "" {
		options.Folder = in.folder
	}
	if in.linked && !leadsIntoProject(in.path, options.Options) {
		return nil, diag.List{diag.At(diag.Unreadable, diag.Location{File: in.path}, "this is not a file in the project or the -I folders, nor a link to one").
			WithHint("if you trust it, name it on the command line")}
	}
	return load(in.path, options)
}

// claim keeps two files from writing to one place, on a file system that ignores case too.
func (b *batch) claim(in input, stem string) *diag.Diagnostic {
	b.mu.Lock()
	defer b.mu.Unlock()
	// The file's own stem goes first: the passes of a namesake in another shard are never seen.
	for _, key := range []string{strings.ToLower(in.stem), strings.ToLower(stem)} {
		if b.owners[key] == "" {
			b.owners[key] = in.path
		}
		if b.owners[key] != in.path {
			return diag.At(diag.BadSetting, diag.Location{File: in.path}, "its files would have the same name as those of %s", b.owners[key]).
				WithHint("rename one, or name a folder under which their paths differ")
		}
	}
	return nil
}

// share lets several files write to one place, if they write the same.
func (b *batch) share(in input, path, text string) *diag.Diagnostic {
	b.mu.Lock()
	defer b.mu.Unlock()
	if other, written := b.shared[strings.ToLower(path)]; written && other != text {
		return diag.At(diag.BadSetting, diag.Location{File: in.path}, "another shader needs another text in %s", path).WithHint("convert this one on its own, to another folder")
	}
	b.shared[strings.ToLower(path)] = text
	return nil
}

// run gives job each shader that loads, with its results to fill in. One bad file never stops the others.
func (b *batch) run(ctx context.Context, good Status, progress func([]Result), job func(context.Context, input, *Shader, []Result) error) ([]Result, error) {
	results := make([]Result, len(b.inputs)*len(b.targets))
	finished := sequence{done: make([]bool, len(b.inputs)), report: func(i int) {
		if progress != nil {
			progress(results[i*len(b.targets):][:len(b.targets)])
		}
	}}
	group, stop := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, in := range b.inputs {
		own := results[i*len(b.targets):][:len(b.targets)]
		group.Go(func() error {
			if stop.Err() != nil {
				return stop.Err()
			}
			s, diagnostics := b.load(in)
			for n, target := range b.targets {
				own[n] = Result{File: in.path, Target: target, Outputs: []string{}, Diagnostics: append(diag.List{}, diagnostics...)}
			}
			if s != nil {
				if err := job(stop, in, s, own); err != nil {
					return err
				}
			}
			for n := range own {
				own[n].conclude(good)
			}
			finished.add(i)
			return nil
		})
	}
	// A job that was cut short may have put the context's error in a result, as if it were the shader's.
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	return results, nil
}

// sequence reports jobs in their order, one at a time, whatever order they end in.
type sequence struct {
	report func(job int)

	mu        sync.Mutex
	done      []bool
	next      int
	reporting bool
}

// add notes that a job has ended. It never waits for a report of another's, which may be writing Go files.
func (s *sequence) add(job int) {
	s.mu.Lock()
	if s.done[job] = true; !s.reporting {
		for s.reporting = true; s.next < len(s.done) && s.done[s.next]; s.next++ {
			s.mu.Unlock()
			s.report(s.next)
			s.mu.Lock()
		}
		s.reporting = false
	}
	s.mu.Unlock()
}
