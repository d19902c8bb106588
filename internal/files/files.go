// Package files reads from the disk or an fs.FS, decodes pictures, and writes files whole or not at all.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for textures
	"io/fs"
	"os"
	"slices"
)

// Cause drops the operation and the path from an error, for a message that names the file itself.
func Cause(err error) error {
	if problem, ok := errors.AsType[*fs.PathError](err); ok {
		return problem.Err
	} else if problem, ok := errors.AsType[*os.LinkError](err); ok {
		return problem.Err
	}
	return err
}

// RequirePlain refuses a file that could not be read quickly and whole: a device, a pipe or a huge one.
func RequirePlain(path string) error {
	const maxSize = 256 << 20
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return &fs.PathError{Op: "open", Path: path, Err: errors.New("it is not a plain file")}
	case info.Size() > maxSize:
		return &fs.PathError{Op: "open", Path: path, Err: fmt.Errorf("it is larger than %d MiB", maxSize>>20)}
	}
	return nil
}

// ErrLFSPointer is the error for what a checkout without Git LFS has in a picture's place.
var ErrLFSPointer = errors.New("it is a Git LFS pointer; fetch the picture with git lfs pull")

// DecodePicture reads a PNG or a JPEG whose sides are at most maxSize.
func DecodePicture(data []byte, maxSize int) (image.Image, error) {
	if bytes.HasPrefix(data, []byte("version https://git-lfs.")) {
		return nil, ErrLFSPointer
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is not a PNG or a JPEG that can be read: %w", err)
	}
	if max(config.Width, config.Height) > maxSize {
		return nil, fmt.Errorf("it is %dx%d, and no side may be longer than %d", config.Width, config.Height, maxSize)
	} else if min(config.Width, config.Height) < 1 {
		return nil, errors.New("it has no pixels")
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return picture, nil
}

// Set is some files on the disk, which it knows by whatever path or link.
type Set []fs.FileInfo

// SetOf leaves out the paths that lead nowhere.
func SetOf(paths []string) (set Set) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			set = append(set, info)
		}
	}
	return set
}

// Has reports whether a path leads to one of the files.
func (s Set) Has(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(s, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}
