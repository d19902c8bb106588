//go:build linux

package egl

import (
	"unsafe"

	"github.com/shaderport/shaderport/validator/gpu"
)

// Stages splits the drawing of a request that has one draw, so that a benchmark can time the driver alone.
// Call target and then first. Again draws and reads back once more, with everything already compiled and uploaded.
func (c *Context) Stages(r *gpu.Request) (target, first, again func() error) {
	var pixelType uintptr
	var pixels []byte
	read := func() error {
		c.call("glReadPixels", 0, 0, uintptr(r.Width), uintptr(r.Height), glRGBA, pixelType, uintptr(unsafe.Pointer(&pixels[0])))
		return c.check("reading the picture")
	}
	target = func() (err error) {
		pixels = make([]byte, r.Width*r.Height*r.PixelBytes())
		pixelType, err = c.target(r)
		return err
	}
	first = func() error {
		if err := c.draw(&r.Draws[0]); err != nil {
			return err
		}
		return read()
	}
	again = func() error {
		c.call("glDrawElements", glTriangles, uintptr(len(r.Draws[0].Indices)), glUnsignedShort, 0)
		return read()
	}
	return target, first, again
}
