package shaderport

import (
	"path/filepath"
	"slices"

	"github.com/shaderport/shaderport/backends/gohost"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
)

// goFiles writes the Go files beside a run's Kage. Shaders in one folder share a package, so its names are given out
// in the order of the files, and not in the order in which they happen to be translated.
type goFiles struct {
	out      files.Folder
	packages gohost.Packages
	waiting  map[string]*[]gohost.Pass // by the shader's path
	written  map[string]bool           // the shared files that this run has
}

func newGoFiles(b *batch, options *ConvertOptions) *goFiles {
	g := &goFiles{files.Folder(options.OutDir), gohost.Packages{Root: filepath.Join(options.OutDir, string(Kage)), Name: options.GoPackage}, map[string]*[]gohost.Pass{}, map[string]bool{}}
	for _, in := range b.inputs {
		g.waiting[in.path] = new([]gohost.Pass)
	}
	return g
}

// write adds the Go files to one shader's results.
func (g *goFiles) write(results []Result) {
	i := slices.IndexFunc(results, func(r Result) bool { return r.Target == Kage })
	if i < 0 {
		return
	}
	r := &results[i]
	defer r.conclude(OK)
	defer containPanic(r.File, &r.Diagnostics)
	passes := *g.waiting[r.File]
	*g.waiting[r.File] = nil
	if r.Diagnostics.Has(diag.Unwritable) || len(r.Outputs) == 0 { // a Go file can embed only what is there
		return
	}
	for _, pass := range passes {
		if err := g.writePass(pass, r); err != nil {
			r.Diagnostics.Add(diag.At(diag.Unwritable, diag.Location{File: r.File}, "%v", err))
			return
		}
	}
}

func (g *goFiles) writePass(pass gohost.Pass, r *Result) error {
	bound, err := g.packages.Bind(pass)
	for _, f := range bound {
		if !g.written[f.Path] {
			if err := g.out.Write(f.Path, f.Text); err != nil {
				return err
			}
			g.written[f.Path] = f.Shared
		}
		if !slices.Contains(r.Outputs, f.Path) {
			r.Outputs = append(r.Outputs, f.Path)
		}
	}
	return err
}
