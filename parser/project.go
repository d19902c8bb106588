package parser

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/internal/files"
)

// folder is a tree that includes may be read from. Nothing outside it can be reached, by links either.
type folder struct {
	dir     string // absolute
	files   fs.FS  // nil until it is needed
	release func()
}

// project is the folders of one shader: its project, then each -I.
type project struct {
	tree     files.Tree
	folders  []*folder
	packages map[string]string // each package's folder, once they have been looked for
}

// openProject finds the project of the shader at a path.
func openProject(shader string, options Options) *project {
	p := &project{tree: options.Tree()}
	for _, dir := range append([]string{p.dirOf(p.tree.Abs(shader), options.Folder)}, options.IncludeDirs...) {
		p.folders = append(p.folders, &folder{dir: p.tree.Abs(dir)})
	}
	return p
}

func (p *project) dirOf(shader, fallback string) string {
	for dir := filepath.Dir(shader); ; dir = filepath.Dir(dir) {
		for _, marker := range []string{"Assets", "package.json", ".git"} {
			if p.tree.Has(filepath.Join(dir, marker)) {
				return dir
			}
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return cmp.Or(fallback, filepath.Dir(shader))
}

func (p *project) close() {
	for _, f := range p.folders {
		if f.files != nil {
			f.release()
		}
	}
}

// ready opens a folder, and reports whether it could.
func (p *project) ready(f *folder) bool {
	if f.files == nil {
		if opened, release, err := p.tree.Root(f.dir); err == nil {
			f.files, f.release = opened, release
		}
	}
	return f.files != nil
}

// open opens the plain file at an absolute path, if it lies in one of the folders, and returns its true spelling.
func (p *project) open(name string, anyCase bool) (fs.File, string) {
	if file, found := p.tree.Overlaid(name, anyCase); file != nil {
		return file, found
	}
	for _, f := range p.folders {
		rel, err := filepath.Rel(f.dir, name)
		if err != nil || !filepath.IsLocal(rel) || !p.ready(f) {
			continue
		}
		if rel = filepath.ToSlash(rel); anyCase {
			rel = trueCase(f.files, rel)
		}
		if info, err := fs.Stat(f.files, rel); err != nil || !info.Mode().IsRegular() || !anyCase && miscased(f.files, rel) {
			continue
		}
		if file, err := f.files.Open(rel); err == nil {
			return file, filepath.Join(f.dir, rel)
		}
	}
	return nil, ""
}

// miscased reports whether a path is found only because the files ignore case, as on Windows and macOS.
// Taking it as it is spelled would give one file two names, and so defeat #pragma once.
func miscased(tree fs.FS, name string) bool {
	other := strings.ToUpper(name)
	if other == name {
		other = strings.ToLower(name)
	}
	_, err := fs.Stat(tree, other)
	return err == nil && trueCase(tree, name) != name
}

// trueCase spells a path as the files do, where it differs only in case.
func trueCase(tree fs.FS, name string) string {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(tree, found)
		if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == part }) {
			if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) }); i >= 0 {
				part = entries[i].Name()
			}
		}
		found = path.Join(found, part)
	}
	return found
}

// Ignored reports whether Unity leaves a folder out of a project's assets.
func Ignored(name string) bool {
	return len(name) > 1 && name != ".." && (name[0] == '.' || strings.HasSuffix(name, "~"))
}

// walk calls visit with the absolute path of each file in the folders, until it returns false.
func (p *project) walk(visit func(name string) bool) {
	for _, f := range p.folders {
		if !p.ready(f) {
			continue
		}
		more := true
		_ = fs.WalkDir(f.files, ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read is passed over
			switch {
			case err != nil || entry.IsDir() && (Ignored(entry.Name()) || name == "Library" || entry.Name() == "node_modules"):
				return fs.SkipDir
			case !entry.IsDir() && !visit(filepath.Join(f.dir, name)):
				more = false
				return fs.SkipAll
			}
			return nil
		})
		if !more {
			return
		}
	}
}

// packageDir returns the folder whose package.json gives the name, or "".
func (p *project) packageDir(name string) string {
	if p.packages == nil {
		p.packages = map[string]string{}
		p.walk(func(manifest string) bool {
			if filepath.Base(manifest) != "package.json" {
				return true
			}
			if file, _ := p.open(manifest, false); file != nil {
				var about struct{ Name string }
				if text, _ := readText(file, manifest, utf8Text); json.Unmarshal([]byte(text), &about) == nil {
					p.packages[strings.ToLower(about.Name)] = filepath.Dir(manifest)
				}
			}
			return true
		})
	}
	return p.packages[strings.ToLower(name)]
}
