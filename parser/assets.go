package parser

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// Assets reads files of a shader's project, and of its -I folders, and no others.
type Assets struct{ project *project }

// OpenAssets opens the project of the shader at path. Close it when done.
func OpenAssets(path string, options Options) Assets {
	return Assets{openProject(path, options)}
}

func (a Assets) Close() { a.project.close() }

// Has reports whether a plain file may be read at the path.
func (a Assets) Has(path string) bool {
	file, _ := a.project.open(a.project.tree.Abs(path), false)
	if file != nil {
		file.Close()
	}
	return file != nil
}

// Read returns a file's bytes, unless there are more than limit.
func (a Assets) Read(path string, limit int64) ([]byte, error) {
	abs := a.project.tree.Abs(path)
	file, _ := a.project.open(abs, false)
	if file == nil {
		file, _ = a.project.open(abs, true)
	}
	if file == nil {
		return nil, errors.New("there is no such file in the project or the -I folders, and files outside them are not read")
	}
	return ReadAtMost(file, limit)
}

// TooLargeError is the error for a file of more than this many bytes.
type TooLargeError int64

func (limit TooLargeError) Error() string {
	return fmt.Sprintf("it is larger than %d MiB", int64(limit)>>20)
}

// ReadAtMost reads and closes a file, and refuses one of more than limit bytes.
func ReadAtMost(file fs.File, limit int64) ([]byte, error) {
	defer file.Close()
	tooLarge := TooLargeError(limit)
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit { // a pipe has no size
		return nil, tooLarge
	}
	return data, err
}

// Walk calls visit with the absolute path of each file, until it returns false.
func (a Assets) Walk(visit func(path string) bool) { a.project.walk(visit) }
