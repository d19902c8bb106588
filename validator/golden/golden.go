// Package golden stores the reference's pictures as straight-alpha PNGs that record the version of their scene.
package golden

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
	"strconv"

	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/validator/scene"
)

const (
	versionChunk = "tEXtshaderport-scene\x00"
	headerLength = 8 + 25 // the signature and the IHDR chunk
)

// Write stores a picture.
func Write(folder files.Folder, path string, picture *image.NRGBA) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	text := []byte(versionChunk + strconv.Itoa(scene.Version))
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(text)-len("tEXt")))
	chunk = binary.BigEndian.AppendUint32(append(chunk, text...), crc32.ChecksumIEEE(text))
	return folder.Write(path, slices.Insert(encoded.Bytes(), headerLength, chunk...))
}

// NewerError is the error for a golden that a later release wrote.
type NewerError struct{ Version int }

func (e NewerError) Error() string {
	return fmt.Sprintf("it is of scene version %d, and this shaderport knows only up to %d", e.Version, scene.Version)
}

// Golden is a stored picture.
type Golden struct {
	*image.NRGBA
	Foreign bool // it records no version, so something other than the reference may have drawn it
}

// Read loads a picture. One with no version, such as a capture from Unity, is taken for version 1.
// The error for a file that cannot be opened is an *fs.PathError.
func Read(folder files.Folder, path string) (g Golden, err error) {
	data, err := folder.Read(path)
	if err != nil {
		return g, err
	}
	at := bytes.Index(data, []byte(versionChunk))
	if g.Foreign = at < headerLength; !g.Foreign {
		end := at + len("tEXt") + int(binary.BigEndian.Uint32(data[at-4:]))
		if start := at + len(versionChunk); start <= end && end <= len(data) {
			if version, _ := strconv.Atoi(string(data[start:end])); version > scene.Version {
				return g, NewerError{version}
			}
		}
	}
	picture, err := files.DecodePicture(data, scene.MaxSize)
	if err == nil {
		g.NRGBA = scene.Straight(picture)
	}
	return g, err
}
