package files

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write replaces a file in one step, and makes its folder if need be. A file that already holds the data is left alone.
// A link is replaced too, and never followed.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, Cause(err))
	}
	return nil
}

func write(path string, data []byte) (err error) {
	if info, absent := os.Lstat(path); absent != nil {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil || createWhole(path, data) {
			return err
		}
	} else if info.Mode().IsRegular() && info.Size() == int64(len(data)) {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
			return nil
		}
	}
	temp := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	if !createWhole(temp, data) {
		err = os.WriteFile(temp, data, 0o666)
	}
	if err == nil {
		err = robustio.Rename(temp, path) // Windows refuses while an editor or a virus scanner has either open
	}
	if err != nil {
		os.Remove(temp)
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
