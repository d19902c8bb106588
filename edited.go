package shaderport

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/verdict"
)

// edited is a pass's files as they are on disk, and the translation that they started as.
type edited struct {
	*backends.Translation
	original *backends.Translation
	base     string        // their path, less the extension
	blamed   diag.Location // the edit that a failure was traced to
}

func (e *edited) isOf(t *backends.Translation) bool {
	return sources(t) == sources(e.original) && reflect.DeepEqual(t.Manifest.State, e.original.Manifest.State)
}

func (e *edited) isChanged() bool { return e != nil && sources(e.Translation) != sources(e.original) }

// readEdits loads the files that take the translations' place, and reports whether it could.
func (j *judge) readEdits(translations []*backends.Translation) bool {
	h := j.hearing
	j.edits = map[int]*edited{}
	for i, original := range translations {
		pass := h.shader.IR.Passes[i]
		e := &edited{Translation: new(backends.Translation), original: original, base: filepath.Join(h.options.From, string(j.Target), h.in.stemFor(h.shader.IR, pass))}
		if problem := e.read(); problem != nil {
			j.Diagnostics.Add(problem.WithHint("--from takes the folder that convert wrote, for the same paths and flags"))
			return false
		}
		j.edits[pass.Index] = e
	}
	return true
}

func (e *edited) read() *diag.Diagnostic {
	for _, f := range append(slices.Clone(e.original.Files), backends.File{Extension: ".json"}) {
		data, err := os.ReadFile(e.base + f.Extension)
		if err == nil {
			data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
		}
		if err == nil && f.Extension == ".json" {
			if err = json.Unmarshal(data, &e.Manifest); err == nil {
				err = e.requireFit()
			}
		} else {
			e.Files = append(e.Files, backends.File{Extension: f.Extension, Text: strings.ReplaceAll(string(data), "\r\n", "\n")})
		}
		if err != nil {
			return diag.At(diag.Unreadable, diag.Location{File: e.base + f.Extension}, "%v", err)
		}
	}
	return nil
}

// requireFit refuses a manifest that the original shader's scene cannot feed.
func (e *edited) requireFit() error {
	m, original := &e.Manifest, &e.original.Manifest
	if m.Version != original.Version || m.Target != original.Target || (m.Ebitengine == nil) != (original.Ebitengine == nil) {
		return fmt.Errorf("it is not a manifest of version %d for %s", original.Version, original.Target)
	}
	for _, t := range m.Textures {
		if !slices.ContainsFunc(original.Textures, func(o backends.Texture) bool { return o.Setting == t.Setting }) {
			return fmt.Errorf("the shader reads no texture %q", t.Setting)
		}
	}
	return nil
}

// blameEdit finds the first edit that spoils a pixel by itself, and the author's statement whose translation it is in.
func (j *judge) blameEdit(ctx context.Context, t *trial, e *edited, worst *verdict.Mismatch) *Blame {
	const mostTried = 64
	var blame *Blame
	tried := 0
	for i, file := range e.original.Files {
		shift := 0 // how many lines the earlier edits added
		for _, edit := range udiff.Lines(file.Text, e.Files[i].Text) {
			line := strings.Count(file.Text[:edit.Start], "\n")
			written, _, _ := strings.Cut(edit.New, "\n")
			where := diag.Location{File: e.base + file.Extension, Line: line + shift + 1, Column: 1, Source: written}
			shift += strings.Count(edit.New, "\n") - strings.Count(file.Text[edit.Start:edit.End], "\n")
			alone := &backends.Translation{Files: slices.Clone(e.original.Files), Manifest: e.original.Manifest}
			alone.Files[i].Text = file.Text[:edit.Start] + edit.New + file.Text[edit.End:]
			if tried++; tried > mostTried {
				return blame
			}
			// An edit that does not compile alone may still be the one, as a part of a larger change.
			got, err := j.hearing.workers.Render(ctx, gpu.Job{Draw: t.Draw, Translation: alone})
			guilty := err == nil && verdict.DiffersAt(t.Picture, got, image.Pt(worst.X, worst.Y))
			if guilty || err != nil && blame == nil {
				pos := t.Pass.Pos
				for _, origin := range file.Origins {
					if origin.Line <= line && t.Shader.Files.Authored(origin.Pos) {
						pos = origin.Pos
					}
				}
				e.blamed, blame = where, &Blame{t.Shader.Files.Locate(pos), "the pixel", fmt.Sprint(worst.Want), fmt.Sprint(worst.Got)}
			}
			if guilty {
				return blame
			}
		}
	}
	return blame
}
