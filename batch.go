package shaderport

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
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

// input is one shader file of a run.
type input struct {
	path   string
	folder string // the folder that was named, if it was found in one
	stem   string // its path under that folder, less the extension
}

// stemFor returns the name that a pass's outputs and goldens share.
func (in input) stemFor(shader *ir.Shader, pass *ir.Pass) string {
	if shader.PassCount > 1 {
		return in.stem + "." + strconv.Itoa(pass.Index)
	}
	return in.stem
}

// findInputs lists the files that paths name, and the .shader files in the folders that they name.
func findInputs(paths []string) (inputs []input, err error) {
	seen := map[string]bool{}
	add := func(path, folder, under string) {
		if abs, _ := filepath.Abs(path); !seen[abs] {
			seen[abs], inputs = true, append(inputs, input{path, folder, strings.TrimSuffix(under, filepath.Ext(under))})
		}
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, usageErrorf("cannot read %s: %v", path, err.(*fs.PathError).Err)
		}
		if !info.IsDir() {
			add(path, "", filepath.Base(path))
			continue
		}
		found := false
		err = fs.WalkDir(os.DirFS(path), ".", func(under string, entry fs.DirEntry, err error) error {
			switch full := filepath.Join(path, under); {
			case err != nil:
				return err
			case entry.IsDir() && (parser.Ignored(entry.Name()) || isUnityCache(full)):
				return fs.SkipDir
			case !entry.IsDir() && parser.IsShaderLab(under) && !parser.Ignored(entry.Name()):
				add(full, path, filepath.FromSlash(under))
				found = true
			}
			return nil
		})
		if err != nil {
			return nil, usageErrorf("cannot search %s: %v", path, err)
		} else if !found {
			return nil, usageErrorf("there is no .shader file in %s", path)
		}
	}
	return inputs, nil
}

// isUnityCache recognises a project's Library folder, which holds Unity's own shaders.
func isUnityCache(dir string) bool {
	if filepath.Base(dir) != "Library" {
		return false
	}
	_, err := os.Stat(filepath.Join(dir, "..", "Assets"))
	return err == nil
}

// batch runs one job over many files.
type batch struct {
	Options
	inputs  []input
	targets []Target

	mu     sync.Mutex
	owners map[string]string // the file that each stem belongs to
}

func newBatch(paths []string, targets []Target, options Options) (*batch, error) {
	b := &batch{Options: options, owners: map[string]string{}}
	for _, t := range targets {
		if !slices.Contains(b.targets, t) {
			b.targets = append(b.targets, t)
		}
	}
	err := options.validate(targets)
	if err == nil {
		b.inputs, err = findInputs(paths)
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

func (b *batch) load(in input) (*Shader, diag.List) {
	options := b.Options
	if options.Folder == "" {
		options.Folder = in.folder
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
				WithHint("name a folder that holds both, so that their paths under it tell them apart")
		}
	}
	return nil
}

// run gives job each shader that loads, with its results to fill in. One bad file never stops the others.
func (b *batch) run(ctx context.Context, good Status, progress func([]Result), job func(context.Context, input, *Shader, []Result) error) ([]Result, error) {
	results := make([]Result, len(b.inputs)*len(b.targets))
	done, reported := make([]bool, len(b.inputs)), 0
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
			b.mu.Lock()
			defer b.mu.Unlock()
			for done[i] = true; progress != nil && reported < len(done) && done[reported]; reported++ {
				progress(results[reported*len(b.targets):][:len(b.targets)])
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}
