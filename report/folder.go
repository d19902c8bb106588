package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/shaderport/shaderport/internal/files"
)

// signature begins every page, and marks a file as one that may be replaced.
const signature = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="generator" content="shaderport">`

// Path returns where Save puts the page. It is an error if anything but an earlier page is there.
func Path(dir string) (string, error) {
	path := filepath.Join(dir, "index.html")
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return path, nil
	case err != nil:
		return "", fmt.Errorf("cannot write %s: %w", path, files.Cause(err))
	case !info.Mode().IsRegular() || !isPage(path):
		return "", fmt.Errorf("%s is not a report of shaderport's, so it is left alone; name another folder", path)
	}
	return path, nil
}

func isPage(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(signature))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == signature
}

// Save writes the page as index.html in dir, which it makes if need be, and touches nothing else there.
func (p Page) Save(dir string) (path string, err error) {
	var text bytes.Buffer
	if err := p.Write(&text); err != nil {
		return "", err
	}
	if path, err = Path(dir); err != nil {
		return "", err
	}
	return path, files.Write(path, text.Bytes())
}
