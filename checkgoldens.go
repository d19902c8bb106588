package shaderport

import (
	"context"
)

// Reference is the Target in the results of CheckGoldens.
const Reference Target = "reference"

// GoldenOptions say which goldens CheckGoldens judges.
type GoldenOptions struct {
	Options
	Goldens string // their folder on the disk
	Update  bool   // write those that are missing or no longer match
}

// CheckGoldens judges the reference's pictures against stored ones, as Check does, but draws on no target.
// It returns one result for each file, whose Outputs are the goldens that it wrote. The error is a UsageError or the context's.
func CheckGoldens(ctx context.Context, paths []string, options GoldenOptions) ([]Result, error) {
	if options.Goldens == "" {
		return nil, UsageError("checking goldens needs their folder")
	}
	b, err := newBatch(paths, nil, options.Options)
	if err != nil {
		return nil, err
	}
	b.targets = []Target{Reference}
	check := &CheckOptions{Options: options.Options, Goldens: options.Goldens, Update: options.Update}
	return b.run(ctx, Pass, nil, func(ctx context.Context, in input, s *Shader, results []Result) error {
		h := &hearing{batch: b, options: check, in: in, shader: s}
		err := h.hold(ctx, nil) // with no judges, it hears only the cases that have goldens
		results[0].Diagnostics.Add(h.notes...)
		results[0].Outputs = append(results[0].Outputs, h.outputs...)
		return err
	})
}
