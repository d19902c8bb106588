package files

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
)

// Folder is one that the user named, whose contents and whose files' names may be anyone's.
// Its methods take paths that start with it, and refuse any that leads out of it, by links too.
type Folder string

// Holds returns the reason that a path may not be followed, or nil.
func (f Folder) Holds(path string) error {
	under, err := filepath.Rel(string(f), path)
	if err == nil {
		_, err = contain(os.DirFS(filepath.Clean(string(f)))).resolve(filepath.ToSlash(under))
	}
	return Cause(err)
}

// Admit refuses a path that may not be written. It may itself be a link, since writing replaces that.
func (f Folder) Admit(path string) error {
	if err := f.Holds(filepath.Dir(path)); err != nil {
		return fmt.Errorf("cannot write %s in %s: %w", path, f, err)
	}
	return nil
}

// Write is the function of that name.
func (f Folder) Write(path string, data []byte) error {
	if err := f.Admit(path); err != nil {
		return err
	}
	return Write(path, data)
}

// WritePNG is the function of that name.
func (f Folder) WritePNG(path string, picture image.Image) error {
	if err := f.Admit(path); err != nil {
		return err
	}
	return WritePNG(path, picture)
}

// Read returns a plain file's bytes.
func (f Folder) Read(path string) ([]byte, error) {
	if err := f.Holds(path); err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	if err := RequirePlain(path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
