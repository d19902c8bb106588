// Package gpu has translations drawn by their real runtimes, in worker processes, so that a driver's crash
// or hang costs one picture. It links no GPU code itself.
package gpu

import (
	"encoding/gob"
	"fmt"
	"image"
	"io"
	"os"
	"slices"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
)

// Protocol changes whenever these messages do.
const Protocol = 2

// Hello is a worker's first message.
type Hello struct {
	Protocol int
	Adapter  string
	Missing  *MissingError
}

// Request is a picture to draw. Its rows, and those of its textures, are in the order that the runtime stores them.
type Request struct {
	Width, Height int
	Float         bool // the target holds floats, and starts as Clear
	Clear         [4]float32
	Color         []byte    // otherwise it starts as this RGBA
	SRGB          bool      // those bytes are sRGB, and blending is linear
	Depth         []float32 // nil for a clear depth buffer
	Draws         []Draw
}

// PixelBytes is the size of one of the target's pixels.
func (r *Request) PixelBytes() int {
	if r.Float {
		return 16
	}
	return 4
}

// Draw is a translation with a value for everything in its manifest, in the manifest's order.
type Draw struct {
	backends.Translation
	Attributes [][]float32
	Indices    []uint16
	Uniforms   [][]uint32
	Textures   []Texture

	// For Ebitengine, which draws a rectangle in one colour, and then whatever hides a part of it.
	Rectangle, Hidden image.Rectangle
	Color             [4]float32
}

// Texture is RGBA bytes, or one float for each texel.
type Texture struct {
	Dim    ir.Dimension
	Float  bool
	Levels []Level
}

// Level is one mipmap.
type Level struct {
	Width, Height, Depth int
	Pixels               []byte
}

// Response is a picture, or the reason that the runtime refused the shader.
type Response struct {
	Pixels   []byte
	Rejected string
	Exiting  bool // the worker can draw no more
}

// Blank reports whether no pixel holds anything, which is all that a driver may show of its failure.
func (r *Response) Blank() bool {
	return !slices.ContainsFunc(r.Pixels, func(b byte) bool { return b != 0 })
}

// MissingError says that a runtime cannot start, and what to install.
type MissingError struct{ Problem, Hint string }

func (e *MissingError) Error() string { return e.Problem + "\n  hint: " + e.Hint }

// RejectedError is a runtime's or a compiler's complaint about a translation.
type RejectedError struct{ By, Log string }

func (e *RejectedError) Error() string {
	return fmt.Sprintf("%s rejected the translation:\n%s", e.By, e.Log)
}

// Conn is a worker's end of the pipes. They are not the standard ones, since drivers print to those.
type Conn struct {
	in  *gob.Decoder
	out *gob.Encoder
}

// Connect opens the pipes that the worker was started with.
func Connect() *Conn { return newConn(os.NewFile(3, "requests"), os.NewFile(4, "responses")) }

func newConn(in io.Reader, out io.Writer) *Conn {
	return &Conn{gob.NewDecoder(in), gob.NewEncoder(out)}
}

// Greet says that the runtime has started.
func (c *Conn) Greet(adapter string) error {
	return c.out.Encode(Hello{Protocol: Protocol, Adapter: adapter})
}

// Refuse says why it has not.
func (c *Conn) Refuse(missing *MissingError) error {
	return c.out.Encode(Hello{Protocol: Protocol, Missing: missing})
}

// Next waits for a request, and returns io.EOF when there are no more.
func (c *Conn) Next() (*Request, error) {
	request := new(Request)
	return request, c.in.Decode(request)
}

// Answer replies to the last request.
func (c *Conn) Answer(response Response) error { return c.out.Encode(response) }

// Serve greets, then answers every request with draw, whose error is the runtime's refusal.
func (c *Conn) Serve(adapter string, draw func(*Request) ([]byte, error)) error {
	if err := c.Greet(adapter); err != nil {
		return err
	}
	for {
		request, err := c.Next()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		var response Response
		if response.Pixels, err = draw(request); err != nil {
			response.Rejected = err.Error()
		}
		if err := c.Answer(response); err != nil {
			return err
		}
	}
}
