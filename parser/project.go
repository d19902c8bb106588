package parser

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// folder is a tree that includes may be read from. Nothing outside it can be reached, by links either.
type folder struct {
	dir  string // absolute
	root *os.Root
}

// project is the folders of one shader: its project, then each -I.
type project struct {
	folders  []*folder
	packages map[string]string // each package's folder, once they have been looked for
}

// openProject finds the project of the shader at an absolute path.
func openProject(shader, fallback string, includeDirs []string) *project {
	p := new(project)
	for _, dir := range append([]string{projectDir(shader, fallback)}, includeDirs...) {
		abs, _ := filepath.Abs(dir)
		p.folders = append(p.folders, &folder{dir: abs})
	}
	return p
}

func projectDir(shader, fallback string) string {
	for dir := filepath.Dir(shader); ; dir = filepath.Dir(dir) {
		for _, marker := range []string{"Assets", "package.json", ".git"} {
			if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
				return dir
			}
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	if fallback != "" {
		return fallback
	}
	return filepath.Dir(shader)
}

func (p *project) close() {
	for _, f := range p.folders {
		if f.root != nil {
			f.root.Close()
		}
	}
}

// fs returns the folder's files, or nil if it cannot be opened.
func (f *folder) fs() fs.FS {
	if f.root == nil {
		var err error
		if f.root, err = os.OpenRoot(f.dir); err != nil {
			return nil
		}
	}
	return f.root.FS()
}

// open opens the plain file at an absolute path, if it lies in one of the folders, and returns its true spelling.
func (p *project) open(name string, anyCase bool) (fs.File, string) {
	for _, f := range p.folders {
		rel, err := filepath.Rel(f.dir, name)
		if err != nil || !filepath.IsLocal(rel) || f.fs() == nil {
			continue
		}
		if rel = filepath.ToSlash(rel); anyCase {
			rel = trueCase(f.fs(), rel)
		}
		if info, err := fs.Stat(f.fs(), rel); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if file, err := f.fs().Open(rel); err == nil {
			return file, filepath.Join(f.dir, rel)
		}
	}
	return nil, ""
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
		if f.fs() == nil {
			continue
		}
		more := true
		_ = fs.WalkDir(f.fs(), ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read is passed over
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
