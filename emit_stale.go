package shaderport

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/gohost"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
)

var passAndVariant = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\.\d+)?(\+\w+)*\.json$`) })

// staleOutputs finds the files that an earlier run wrote for a pass or a variant that this run has not written.
// It deletes none, since a person may have edited them.
type staleOutputs struct {
	out      files.Folder
	onePass  bool
	packages *gohost.Packages
	stems    map[string]string   // by the shader's path
	isStem   map[string]bool     // of a shader of the run
	listings map[string][]string // each folder's manifests, sorted
}

func newStaleOutputs(b *batch, options *ConvertOptions, packages *gohost.Packages) *staleOutputs {
	s := &staleOutputs{files.Folder(options.OutDir), options.Pass != "", packages, map[string]string{}, map[string]bool{}, map[string][]string{}}
	for _, in := range b.inputs {
		s.stems[in.path], s.isStem[in.stem] = in.stem, true
	}
	return s
}

// warn adds to one shader's results, once all of its files are written.
func (s *staleOutputs) warn(results []Result) {
	for i := range results {
		r := &results[i]
		if backendOf[r.Target] == nil || r.Diagnostics.Has(diag.Unwritable) {
			continue
		}
		if stale := s.find(r); len(stale) > 0 {
			r.Diagnostics.Add(diag.At(diag.StaleOutput, diag.Location{File: r.File}, "these files are from an earlier run, and were not replaced: %s", strings.Join(stale, ", ")).
				WithHint("delete them, unless you still want the shader as it was"))
		}
	}
}

func (s *staleOutputs) find(r *Result) (stale []string) {
	written := slices.IndexFunc(r.Outputs, func(path string) bool { return filepath.Ext(path) == ".json" })
	if written < 0 {
		return nil
	}
	dir, stem := filepath.Dir(r.Outputs[written]), s.stems[r.File]
	for _, name := range s.manifestsNamedAfter(dir, filepath.Base(stem)) {
		path, oldStem := filepath.Join(dir, name), filepath.Join(filepath.Dir(stem), strings.TrimSuffix(name, ".json"))
		if slices.Contains(r.Outputs, path) || oldStem != stem && s.isStem[oldStem] || !passAndVariant().MatchString(name[len(filepath.Base(stem)):]) {
			continue
		}
		old, fresh := s.read(path), s.read(r.Outputs[written])
		// Only the shader's name tells Glow's pass 0 from a Glow.0.shader.
		if old.Files == nil || oldStem != stem && old.Shader != fresh.Shader {
			continue
		}
		numbered := func(manifest string, pass int) bool {
			rest, ok := strings.CutPrefix(filepath.Base(manifest), fmt.Sprintf("%s.%d", filepath.Base(stem), pass))
			return ok && (rest == ".json" || rest[0] == '+')
		}
		if s.onePass && old.Pass != fresh.Pass && numbered(path, old.Pass) && numbered(r.Outputs[written], fresh.Pass) {
			continue
		}
		for _, file := range append(old.Files, name) {
			stale = append(stale, filepath.Join(dir, filepath.Base(file)))
		}
		if r.Target == Kage {
			stale = append(stale, s.packages.MadeFrom(oldStem)...)
		}
	}
	return slices.DeleteFunc(stale, func(path string) bool { return slices.Contains(r.Outputs, path) || !files.Tree{}.Has(path) })
}

// manifestsNamedAfter lists a folder once, however many shaders it holds.
func (s *staleOutputs) manifestsNamedAfter(dir, base string) (found []string) {
	names, listed := s.listings[dir]
	if !listed {
		entries, _ := os.ReadDir(dir) // what cannot be listed is not warned of
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".json" {
				names = append(names, entry.Name())
			}
		}
		s.listings[dir] = names
	}
	for _, separator := range ".+" { // before a pass's number or the extension, and before a keyword
		start, _ := slices.BinarySearch(names, base+string(separator))
		end, _ := slices.BinarySearch(names, base+string(separator+1))
		found = append(found, names[start:end]...)
	}
	return found
}

// read returns the zero value for a file that is no manifest.
func (s *staleOutputs) read(path string) (m backends.Manifest) {
	if data, err := s.out.Read(path); err != nil || json.Unmarshal(data, &m) != nil || m.Version == 0 {
		return backends.Manifest{}
	}
	return m
}
