package files

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// bandBytes is how much of a picture is compressed as one piece. It is fixed, so that the file is the same on any number of cores.
const bandBytes = 1 << 20

// EncodeFrame returns a PNG, several times sooner than image/png does. That tries five filters on every row
// and uses one core; this takes each row from the one above, and compresses bands of rows side by side.
func EncodeFrame(picture *image.NRGBA) []byte {
	const filterUp = 2
	size := picture.Rect.Size()
	rowBytes := 1 + 4*size.X
	rows := max(1, bandBytes/rowBytes)
	filtered, bands := make([]byte, size.Y*rowBytes), make([]bytes.Buffer, (size.Y+rows-1)/rows)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range bands {
		group.Go(func() error {
			first, end := i*rows, min((i+1)*rows, size.Y)
			for y := first; y < end; y++ {
				row, pixels := filtered[y*rowBytes:][:rowBytes], picture.Pix[y*picture.Stride:][:4*size.X]
				if y == 0 {
					copy(row[1:], pixels)
				} else {
					row[0] = filterUp
					subtract(row[1:], pixels, picture.Pix[(y-1)*picture.Stride:])
				}
			}
			// Nothing here can fail: the level is valid, and a buffer takes all it is given.
			compressor, _ := flate.NewWriter(&bands[i], flate.BestSpeed)
			_, _ = compressor.Write(filtered[first*rowBytes : end*rowBytes])
			if end < size.Y {
				return compressor.Flush() // which ends on a whole byte, so the next band can follow
			}
			return compressor.Close()
		})
	}
	_ = group.Wait()

	number := func(n int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
	const bitDepth, rgba = 8, 6
	file := AppendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", slices.Concat(number(size.X), number(size.Y), []byte{bitDepth, rgba, 0, 0, 0}))
	stream := [][]byte{{0x78, 0x01}} // zlib's header
	for i := range bands {
		stream = append(stream, bands[i].Bytes())
	}
	file = AppendChunk(file, "IDAT", binary.BigEndian.AppendUint32(slices.Concat(stream...), adler32.Checksum(filtered)))
	return AppendChunk(file, "IEND", nil)
}

// subtract works on the four bytes of a pixel at once, with no borrow between them.
func subtract(out, a, b []byte) {
	const high = 0x80808080
	for i := 0; i+4 <= len(out); i += 4 {
		x, y := binary.LittleEndian.Uint32(a[i:i+4]), binary.LittleEndian.Uint32(b[i:i+4])
		binary.LittleEndian.PutUint32(out[i:i+4], ((x|high)-y&^high)^(x^^y)&high)
	}
}

// AppendChunk adds one of the chunks that a PNG is made of.
func AppendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
