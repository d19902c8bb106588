package shaderport

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/trial"
	"github.com/shaderport/shaderport/validator/verdict"
)

// edited is a pass's files as they are on disk, and the translation that they started as.
type edited struct {
	*backends.Translation
	original *backends.Translation
	base     string // their path, less the extension
}

func (e *edited) isOf(t *backends.Translation) bool {
	return sources(t) == sources(e.original) && reflect.DeepEqual(t.Manifest.State, e.original.Manifest.State)
}

func (e *edited) isChanged() bool { return e != nil && sources(e.Translation) != sources(e.original) }

// editKey is a pass's index, and the keywords that are on.
type editKey struct {
	pass     int
	keywords string
}

func editKeyOf(pass *ir.Pass) editKey {
	return editKey{pass.Index, fmt.Sprint(backends.ActiveKeywords(pass.Keywords))}
}

// readEdits loads the files that take the translations' place, and reports whether it could.
func (p *gpuPort) readEdits(ctx context.Context, translations []*backends.Translation) bool {
	h := p.hearing
	p.edits = map[editKey]*edited{}
	hasVariants := false
	for i, original := range translations {
		e := p.readEdit(variant{shader: h.shader.IR, pass: h.shader.IR.Passes[i]}, original)
		if e == nil {
			return false
		}
		hasVariants = hasVariants || len(e.Manifest.Variants) > 1
	}
	if !hasVariants {
		return true
	}
	for _, variants := range h.shader.allVariants(ctx, h.options.Keywords).passes {
		for _, v := range variants[1:] {
			original, _ := backendOf[p.Target](v.shader, v.pass)
			if original == nil {
				continue // so convert wrote none
			} else if p.readEdit(v, original) == nil {
				return false
			}
			h.editedVariants = append(h.editedVariants, backends.ActiveKeywords(v.pass.Keywords))
		}
	}
	return true
}

// readEdit returns nil if the files are of no use, and the result then says why.
func (p *gpuPort) readEdit(v variant, original *backends.Translation) *edited {
	h := p.hearing
	e := &edited{Translation: new(backends.Translation), original: original}
	e.base = filepath.Join(h.options.From, string(p.Target), h.in.stemFor(h.shader.IR, v.pass)+v.suffix)
	if problem := e.read(files.Folder(h.options.From)); problem != nil {
		p.Diagnostics.Add(problem)
		return nil
	}
	p.edits[editKeyOf(v.pass)] = e
	return e
}

func (e *edited) read(from files.Folder) *diag.Diagnostic {
	for _, f := range append(slices.Clone(e.original.Files), backends.File{Extension: ".json"}) {
		data, err := from.Read(e.base + f.Extension)
		if err == nil {
			data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
		}
		if err == nil && f.Extension == ".json" {
			if err = json.Unmarshal(data, &e.Manifest); err == nil {
				err = requireFit(&e.Manifest, &e.original.Manifest)
			}
		} else {
			e.Files = append(e.Files, backends.File{Extension: f.Extension, Text: strings.ReplaceAll(string(data), "\r\n", "\n")})
		}
		if err != nil {
			return unusable(e.base+f.Extension, err)
		}
	}
	return nil
}

func unusable(path string, err error) *diag.Diagnostic {
	return diag.At(diag.Unreadable, diag.Location{File: path}, "cannot use the file: %v", files.Cause(err)).
		WithHint("--from takes the folder that convert wrote, for the same paths and flags")
}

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
