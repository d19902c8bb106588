package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Namesakes lists the paths in a file's folder whose names equal its own but for letter case.
func (t Tree) Namesakes(name string) (paths []string) {
	dir, base := filepath.Split(name)
	if _, found := t.Overlaid(name, true); found != "" {
		paths = append(paths, dir+filepath.Base(found))
	}
	for _, other := range t.spellings(filepath.Clean(dir))[strings.ToLower(base)] {
		paths = append(paths, dir+other)
	}
	return paths
}

// listing is a folder on the disk, as it was when it was read.
type listing struct {
	folder    fs.FileInfo
	spellings map[string][]string
}

// listings spares a folder from being read again for each shader in it.
var listings sync.Map

// spellings returns a folder's names, by their lower case. One that cannot be read has none.
func (t Tree) spellings(dir string) map[string][]string {
	if t.FS != nil {
		entries, _ := fs.ReadDir(t.FS, inFS(dir))
		return byLowerCase(entries)
	}
	folder, err := os.Stat(dir)
	if err != nil {
		return nil
	}
	stored, _ := listings.Load(dir)
	if known, ok := stored.(listing); ok && os.SameFile(known.folder, folder) && known.folder.ModTime().Equal(folder.ModTime()) {
		return known.spellings
	}
	entries, _ := os.ReadDir(dir)
	spellings := byLowerCase(entries)
	listings.Store(dir, listing{folder, spellings})
	return spellings
}

func byLowerCase(entries []fs.DirEntry) map[string][]string {
	names := make(map[string][]string, len(entries))
	for _, entry := range entries {
		lower := strings.ToLower(entry.Name())
		names[lower] = append(names[lower], entry.Name())
	}
	return names
}
