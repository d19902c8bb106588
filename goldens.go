package shaderport

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/validator/golden"
	"github.com/shaderport/shaderport/validator/scenefile"
	"github.com/shaderport/shaderport/validator/trial"
)

func (h *hearing) storing() bool { return h.options.Goldens != "" || h.options.Export != "" }

// store exports a trial's inputs, and judges its golden against the reference, which each target is judged against too.
func (h *hearing) store(ctx context.Context, c *candidate, t *trial.Trial) {
	if !h.storing() {
		return
	}
	defer containPanic(h.shader.Path, &h.notes)
	stem := h.in.stemFor(t.Shader, t.Pass)
	if t.Step != "" {
		stem = h.in.stem + "." + t.Step
	}
	if name := c.shader.options.Case; name != "" && name != scenefile.DefaultCase {
		stem += "." + name
	}
	if clash := h.claim(h.in, stem); clash != nil {
		h.notes.Add(clash)
		return
	}
	if h.options.Export != "" {
		written, err := exportInputs(h.options.Export, stem, t.Draw, files.SetOf(h.shader.Files()))
		if h.outputs = append(h.outputs, written...); err != nil {
			h.notes.Add(h.shader.problem(diag.Unwritable, err))
		}
	}
	if h.options.Goldens == "" {
		return
	}
	folder, path := files.Folder(h.options.Goldens), filepath.Join(h.options.Goldens, stem+".png")
	switch problem := compareGolden(ctx, h.shader, t, folder, path); {
	case problem == nil:
	case !h.options.Update || problem.Code != diag.MissingGolden && problem.Code != diag.StaleGolden:
		h.notes.Add(problem)
	default:
		if err := golden.Write(folder, path, t.Picture); err != nil {
			h.notes.Add(h.shader.problem(diag.Unwritable, err))
		} else {
			h.outputs = append(h.outputs, path)
		}
	}
}

func compareGolden(ctx context.Context, s *Shader, t *trial.Trial, folder files.Folder, path string) *diag.Diagnostic {
	stale := func(format string, args ...any) *diag.Diagnostic {
		return s.problem(diag.StaleGolden, fmt.Errorf("golden %s %s", path, fmt.Sprintf(format, args...))).WithHint("if the new picture is right, run again with --update")
	}
	stored, err := golden.Read(folder, path)
	_, unopened := errors.AsType[*fs.PathError](err)
	_, newer := errors.AsType[golden.NewerError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s.problem(diag.MissingGolden, fmt.Errorf("golden %s does not exist", path)).WithHint("run again with --update to write it")
	case unopened || newer || errors.Is(err, files.ErrLFSPointer):
		return s.problem(diag.Unreadable, fmt.Errorf("cannot use golden %s: %w", path, files.Cause(err)))
	case err != nil:
		return stale("cannot be read: %v", err)
	case stored.Rect != t.Picture.Rect:
		return stale("is %dx%d, and the picture is %dx%d", stored.Rect.Dx(), stored.Rect.Dy(), t.Width, t.Height)
	}
	oracle := t.Oracle
	if stored.Foreign {
		oracle = t.ForeignOracle()
	}
	v, err := oracle.Judge(ctx, stored.NRGBA, nil)
	if err != nil {
		return s.problem(diag.Internal, err)
	}
	if v.LooseAreas && stored.Foreign {
		v.PardonStrays()
	}
	switch {
	case v.Unexplained > 0:
		return stale("has %s", describe(v))
	case !v.LooseAreas || v.Loose == 0:
		return nil
	case stored.Foreign:
		return s.problem(diag.Unproven, fmt.Errorf("golden %s was drawn elsewhere, and whole areas are too sensitive to rounding to be judged", path)).
			WithHint("delete it and run with --update, to have one that the reference drew")
	}
	return stale("differs from the reference over whole areas")
}
