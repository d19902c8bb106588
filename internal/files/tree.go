package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Tree is where shaders and scenes are read from. The zero value is the disk. Paths are spelled as the system's are.
type Tree struct {
	FS      fs.FS             // nil for the disk
	Overlay map[string]string // text by path, which hides what is really there
}

// Abs returns the one spelling of a path: absolute on the disk, and from the root in an FS.
func (t Tree) Abs(name string) string {
	if t.FS != nil {
		return filepath.Clean(name)
	}
	abs, _ := filepath.Abs(name)
	return abs
}

func inFS(name string) string { return filepath.ToSlash(filepath.Clean(name)) }

// Overlaid returns the overlay's file at a path and its true spelling, or nil.
func (t Tree) Overlaid(name string, anyCase bool) (file fs.File, found string) {
	for key, text := range t.Overlay {
		abs := t.Abs(key)
		if abs == t.Abs(name) {
			return &Text{strings.NewReader(text), abs}, abs
		} else if anyCase && strings.EqualFold(abs, t.Abs(name)) && (file == nil || abs < found) {
			file, found = &Text{strings.NewReader(text), abs}, abs
		}
	}
	return file, found
}

// Open opens a file wherever it is, so it is only for a path that the user gave.
func (t Tree) Open(name string) (fs.File, error) {
	if file, _ := t.Overlaid(name, false); file != nil {
		return file, nil
	} else if t.FS != nil {
		return t.FS.Open(inFS(name))
	}
	return os.Open(name)
}

// Stat follows links.
func (t Tree) Stat(name string) (fs.FileInfo, error) { return t.stat(name, os.Stat, fs.Stat) }

// Has reports whether anything has the name, if only a broken link.
func (t Tree) Has(name string) bool {
	_, err := t.stat(name, os.Lstat, fs.Lstat)
	return err == nil
}

func (t Tree) stat(name string, onDisk func(string) (fs.FileInfo, error), in func(fs.FS, string) (fs.FileInfo, error)) (fs.FileInfo, error) {
	if file, _ := t.Overlaid(name, false); file != nil {
		return file.Stat()
	} else if t.FS != nil {
		return in(t.FS, inFS(name))
	}
	return onDisk(name)
}

// Expand replaces each pattern by what it matches, since the shells of Windows leave that to the program.
func (t Tree) Expand(paths []string) (all []string) {
	for _, name := range paths {
		var matches []string
		if pattern := strings.ContainsAny(name, "*?") && !t.Has(name); pattern && t.FS != nil {
			matches, _ = fs.Glob(t.FS, inFS(name)) // a malformed one matches nothing
		} else if pattern {
			matches, _ = filepath.Glob(name)
		}
		if matches == nil {
			matches = []string{name}
		}
		all = append(all, matches...)
	}
	return all
}

// Walk visits a folder's real files, by their paths under it.
func (t Tree) Walk(dir string, visit fs.WalkDirFunc) (err error) {
	tree := os.DirFS(dir)
	if t.FS != nil {
		if tree, err = fs.Sub(t.FS, inFS(dir)); err != nil {
			return err
		}
	}
	return fs.WalkDir(tree, ".", visit)
}

// Root returns a folder's real files. Nothing outside it or in .git can be reached, by links either. Call release when done.
func (t Tree) Root(dir string) (tree fs.FS, release func(), err error) {
	if t.FS != nil {
		tree, err = fs.Sub(t.FS, inFS(dir))
		return contain(tree), func() {}, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	return contain(root.FS()), func() { root.Close() }, nil
}

// Text is a file of an overlay. It is UTF-8, whatever the encoding of the real files.
type Text struct {
	*strings.Reader
	path string
}

func (t *Text) Stat() (fs.FileInfo, error) { return t, nil }
func (t *Text) Close() error               { return nil }
func (t *Text) Name() string               { return filepath.Base(t.path) }
func (t *Text) Mode() fs.FileMode          { return 0o444 }
func (t *Text) ModTime() time.Time         { return time.Time{} }
func (t *Text) IsDir() bool                { return false }
func (t *Text) Sys() any                   { return nil }
