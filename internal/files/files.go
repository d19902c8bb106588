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

// DecodePicture reads a PNG or a JPEG whose sides are at most maxSize.
func DecodePicture(data []byte, maxSize int) (image.Image, error) {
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

// IsAmong reports whether a file on the disk is one of some others, by whatever path or link.
func IsAmong(path string, others []string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(name string) bool {
		other, err := os.Stat(name)
		return err == nil && os.SameFile(file, other)
	})
}
