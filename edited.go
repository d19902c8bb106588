package shaderport

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/ir"
)

// edited is a pass's files as they are on disk, and the translation that they started as.
type edited struct {
	*backends.Translation
	original *backends.Translation
	base     string // their path, less the extension
}

func (e *edited) isOf(t *backends.Translation) bool {
	m, original := &t.Manifest, &e.original.Manifest
	return sources(t) == sources(e.original) && reflect.DeepEqual(m.State, original.State) && reflect.DeepEqual(m.Textures, original.Textures)
}

func (e *edited) isChanged() bool { return e != nil && sources(e.Translation) != sources(e.original) }

// bindsAsWritten reports whether the manifest is unchanged, but for the names of the files beside it.
func (e *edited) bindsAsWritten() bool {
	now := e.Manifest
	now.Files, now.Passes, now.Variants = nil, nil, nil
	ours, _ := json.Marshal(e.original.Manifest)
	theirs, _ := json.Marshal(now)
	return bytes.Equal(ours, theirs)
}

// editKey is a pass's index, and the keywords that are on.
type editKey struct {
	pass     int
	keywords string
}

func editKeyOf(pass *ir.Pass) editKey {
	return editKey{pass.Index, fmt.Sprint(backends.ActiveKeywords(pass.Keywords))}
}

// editedFiles are one target's.
type editedFiles struct {
	byKey   map[editKey]*edited
	changed [][]string // the keywords of each variant but the default one that is no longer as convert wrote it
}

// readEdits loads the files that take the translations' place. It returns nil if it cannot, and the result then says why.
func (p *gpuPort) readEdits(translations []*backends.Translation) *editedFiles {
	h, found := p.hearing, &editedFiles{byKey: map[editKey]*edited{}}
	all := h.everyVariant().passes // nil if convert could not write them all
	for i, original := range translations {
		first := variant{shader: h.shader.IR, pass: h.shader.IR.Passes[i]}
		if all != nil && all[i][0].suffix != "" && p.hasManifest(all[i][0]) {
			if p.hasManifest(first) {
				p.Diagnostics.Add(diag.At(diag.Unreadable, diag.Location{File: p.baseOf(first) + ".json"}, "this and %s.json are the same variant, from two conversions", p.baseOf(all[i][0])).
					WithHint("delete the files of the earlier one"))
				return nil
			}
			first = all[i][0]
		}
		e := p.readEdit(first, original)
		if e == nil {
			return nil
		}
		found.byKey[editKeyOf(first.pass)] = e
		if all == nil || len(e.Manifest.Variants) == 0 {
			continue
		}
		for _, v := range all[i][1:] {
			original, _ := backendOf[p.Target](v.shader, v.pass)
			if original == nil {
				continue // so convert wrote none
			}
			e := p.readEdit(v, original)
			if e == nil {
				return nil
			}
			found.byKey[editKeyOf(v.pass)] = e
			on := backends.ActiveKeywords(v.pass.Keywords)
			if (e.isChanged() || !e.bindsAsWritten()) && !slices.ContainsFunc(found.changed, func(other []string) bool { return slices.Equal(other, on) }) {
				found.changed = append(found.changed, on)
			}
		}
	}
	return found
}

func (p *gpuPort) baseOf(v variant) string {
	h := p.hearing
	return filepath.Join(h.options.From, string(p.Target), h.in.stemFor(h.shader.IR, v.pass)+v.suffix)
}

func (p *gpuPort) hasManifest(v variant) bool { return files.Tree{}.Has(p.baseOf(v) + ".json") }

// holdForEditedVariants gives each variant that a person has changed a hearing of its own.
func (h hearing) holdForEditedVariants(ctx context.Context, results []Result) error {
	options := h.options.withoutStorage()
	for i := range results {
		r, edits := &results[i], h.edits[results[i].Target]
		for n := 0; edits != nil && n < len(edits.changed) && r.Diagnostics.Errors() == 0; n++ {
			on := edits.changed[n]
			s, diagnostics := h.shader.with(func(o *Options) { o.Keywords = h.shader.keywordsFor(on) })
			if s == nil {
				r.Diagnostics.Add(diagnostics...)
				break
			}
			own, earlier, known, coverage := h, len(r.Cases), len(r.Diagnostics), r.Coverage
			own.shader, own.options = s, &options
			if err := own.hold(ctx, results[i:i+1]); err != nil {
				return err
			}
			for c := earlier; c < len(r.Cases); c++ {
				r.Cases[c].Name += "+" + strings.Join(on, "+")
				r.Cases[c].Flags = append(r.Cases[c].Flags, h.variantFlags(s.options)...)
			}
			inVariant(r.Diagnostics[known:], on)
			if len(coverage.Missed) >= len(r.Coverage.Missed) {
				r.Coverage = coverage
			}
		}
	}
	return nil
}

// readEdit returns nil if the files are of no use, and the result then says why.
func (p *gpuPort) readEdit(v variant, original *backends.Translation) *edited {
	e := &edited{Translation: new(backends.Translation), original: original, base: p.baseOf(v)}
	if problem := e.read(files.Folder(p.hearing.options.From)); problem != nil {
		p.Diagnostics.Add(problem)
		return nil
	}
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
