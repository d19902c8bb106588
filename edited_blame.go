package shaderport

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/trial"
	"github.com/shaderport/shaderport/validator/verdict"
)

// hunk is one change to one of the files.
type hunk struct {
	udiff.Edit
	file  int
	line  int // in the original, from 0
	at    int // where its text starts in the edited file
	where diag.Location
}

// byLine splits each edit that replaces some lines by as many.
func byLine(text string, edits []udiff.Edit) (split []udiff.Edit) {
	for _, edit := range edits {
		before, after := slices.Collect(strings.Lines(text[edit.Start:edit.End])), slices.Collect(strings.Lines(edit.New))
		if len(before) != len(after) {
			before, after = []string{text[edit.Start:edit.End]}, []string{edit.New}
		}
		for i, line := range before {
			split = append(split, udiff.Edit{Start: edit.Start, End: edit.Start + len(line), New: after[i]})
			edit.Start += len(line)
		}
	}
	return split
}

func (e *edited) hunks() (all []hunk) {
	for i, file := range e.original.Files {
		text, grown := e.Files[i].Text, 0
		for _, edit := range byLine(file.Text, udiff.Lines(file.Text, text)) {
			at := edit.Start + grown
			written, _, _ := strings.Cut(edit.New, "\n")
			where := diag.Location{File: e.base + file.Extension, Line: strings.Count(text[:at], "\n") + 1, Column: 1, Source: written}
			all = append(all, hunk{edit, i, strings.Count(file.Text[:edit.Start], "\n"), at, where})
			grown += len(edit.New) - (edit.End - edit.Start)
		}
	}
	return all
}

// blameEdit finds the edit behind a pixel that failed, and the author's statement whose translation it is in.
func (p *gpuPort) blameEdit(ctx context.Context, t *trial.Trial, e *edited, worst *verdict.Mismatch) (*Blame, diag.Location) {
	const mostTried = 32
	hunks := e.hunks()
	hunks = hunks[:min(len(hunks), mostTried)]
	// spoils draws a translation with some of a file replaced.
	spoils := func(base *backends.Translation, file, from, to int, text string) (bool, error) {
		changed := &backends.Translation{Files: slices.Clone(base.Files), Manifest: base.Manifest}
		changed.Files[file].Text = base.Files[file].Text[:from] + text + base.Files[file].Text[to:]
		got, err := p.hearing.workers.Render(ctx, gpu.Job{Draw: t.Draw, Translation: changed})
		return err == nil && verdict.DiffersAt(t.Picture, got, image.Pt(worst.X, worst.Y)), err
	}
	undoingCures := func(h hunk) bool {
		spoilt, err := spoils(e.Translation, h.file, h.at, h.at+len(h.New), e.original.Files[h.file].Text[h.Start:h.End])
		return err == nil && !spoilt
	}
	spoilsAlone := func(h hunk) bool {
		spoilt, _ := spoils(e.original, h.file, h.Start, h.End, h.New)
		return spoilt
	}
	isPartOfMore := func(h hunk) bool {
		_, err := spoils(e.original, h.file, h.Start, h.End, h.New)
		return err != nil
	}
	for _, guilty := range []func(hunk) bool{undoingCures, spoilsAlone, isPartOfMore} {
		if i := slices.IndexFunc(hunks, guilty); i >= 0 {
			pos := t.Pass.Pos
			for _, origin := range e.original.Files[hunks[i].file].Origins {
				if origin.Line <= hunks[i].line && t.Shader.Files.Authored(origin.Pos) {
					pos = origin.Pos
				}
			}
			return &Blame{Location: t.Shader.Files.Locate(pos), Name: "the pixel", Reference: fmt.Sprint(worst.Want), Target: fmt.Sprint(worst.Got)}, hunks[i].where
		}
	}
	return nil, diag.Location{}
}
