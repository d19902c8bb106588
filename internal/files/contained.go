package files

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

var (
	errOutside = errors.New("it lies outside the folder, or a link leads out of it")
	errInGit   = errors.New("it lies in .git")
)

// contained is to an fs.FS what os.Root is to the disk. It also hides .git, where a CI checkout keeps its credentials.
// It asks once about each part of a path, so it is for one short job on one goroutine.
type contained struct {
	tree  fs.FS
	plain map[string]bool // what is known to be no link
}

func contain(tree fs.FS) contained { return contained{tree, map[string]bool{}} }

func (c contained) Open(name string) (fs.File, error) {
	resolved, err := c.resolve(name)
	if err != nil {
		return nil, err
	}
	return c.tree.Open(resolved)
}

// Stat opens nothing, since opening a pipe would wait.
func (c contained) Stat(name string) (fs.FileInfo, error) {
	resolved, err := c.resolve(name)
	if err != nil {
		return nil, err
	}
	return fs.Stat(c.tree, resolved)
}

// resolve follows a path's links. It takes a part that does not exist for a folder that is still to be made.
func (c contained) resolve(name string) (string, error) {
	const maxLinks = 8
	resolved, links := ".", 0
	for rest := name; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		next := path.Join(resolved, part)
		if c.plain[next] {
			resolved = next
			continue
		}
		target, err := fs.ReadLink(c.tree, next)
		switch target = filepath.ToSlash(target); {
		case !fs.ValidPath(next) || err == nil && (links == maxLinks || path.IsAbs(target) || filepath.IsAbs(target)):
			return "", &fs.PathError{Op: "open", Path: name, Err: errOutside}
		case strings.EqualFold(part, ".git"):
			return "", &fs.PathError{Op: "open", Path: name, Err: errInGit}
		case err == nil:
			rest, links = target+"/"+rest, links+1
		default:
			resolved, c.plain[next] = next, true
		}
	}
	return resolved, nil
}
