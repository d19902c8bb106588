package shaderport

import (
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
)

// ConvertOptions say what Convert writes, and where.
type ConvertOptions struct {
	Options
	Targets []Target
	OutDir  string

	// Progress is called with each file's results, in the order of the files.
	Progress func([]Result)
}

// Convert translates files, and the .shader files in folders. It returns one result for each file and target.
// The error is a UsageError or the context's; what is wrong with a shader is in its results.
func Convert(ctx context.Context, paths []string, options ConvertOptions) ([]Result, error) {
	if len(options.Targets) == 0 || options.OutDir == "" {
		return nil, UsageError("converting needs a target and a folder to write to")
	}
	b, err := newBatch(paths, options.Targets, options.Options)
	if err != nil {
		return nil, err
	}
	return b.run(ctx, OK, options.Progress, func(_ context.Context, in input, s *Shader, results []Result) error {
		for i := range results {
			r := &results[i]
			translations, diagnostics := s.Translate(r.Target)
			r.Diagnostics.Add(diagnostics...)
			for n, t := range translations {
				stem := in.stemFor(s.IR, s.IR.Passes[n])
				if clash := b.claim(in, stem); clash != nil {
					r.Diagnostics.Add(clash)
				} else if err := r.write(filepath.Join(options.OutDir, string(r.Target), stem), t); err != nil {
					r.Diagnostics.Add(s.problem(diag.Unwritable, err))
				}
			}
		}
		return nil
	})
}

func (r *Result) write(base string, t *backends.Translation) error {
	manifest, err := json.MarshalIndent(t.Manifest, "", "  ")
	if err != nil {
		return err
	}
	for _, f := range append(t.Files, backends.File{Extension: ".json", Text: string(manifest) + "\n"}) {
		if err := files.Write(base+f.Extension, []byte(f.Text)); err != nil {
			return err
		}
		r.Outputs = append(r.Outputs, base+f.Extension)
	}
	return nil
}
