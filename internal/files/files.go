// Package files reads from the disk or an fs.FS, decodes pictures, and writes files whole or not at all.
package files

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for textures
	"image/png"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write replaces a file in one step, and makes its folder if need be. A file that already holds the data is left alone.
func Write(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temp := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	err := os.WriteFile(temp, data, 0o666)
	if err == nil {
		err = robustio.Rename(temp, path) // Windows refuses while an editor or a virus scanner has either open
	}
	if err != nil {
		os.Remove(temp)
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// Cause drops the operation and the path from an error, for a message that names the file itself.
func Cause(err error) error {
	if problem, ok := errors.AsType[*fs.PathError](err); ok {
		return problem.Err
	}
	return err
}

// WritePNG writes a picture, quickly rather than small.
func WritePNG(path string, picture image.Image) error {
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture); err != nil {
		return err
	}
	return Write(path, encoded.Bytes())
}

// DecodePicture reads a PNG or a JPEG whose sides are at most maxSize.
func DecodePicture(data []byte, maxSize int) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is not a PNG or a JPEG that can be read: %w", err)
	}
	if max(config.Width, config.Height) > maxSize {
		return nil, fmt.Errorf("it is %dx%d, and no side may be longer than %d", config.Width, config.Height, maxSize)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return picture, nil
}
