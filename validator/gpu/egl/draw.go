//go:build linux

package egl

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/scene"
)

// Draw draws a request and returns the target's bytes, bottom row first.
func (c *Context) Draw(r *gpu.Request) ([]byte, error) {
	defer c.release()
	pixelType, err := c.target(r)
	if err != nil {
		return nil, err
	}
	c.encodeSRGB(true)
	for i := range r.Draws {
		if err := c.draw(&r.Draws[i]); err != nil {
			return nil, err
		}
	}
	c.encodeSRGB(false) // or a driver may decode what it reads back
	pixels := make([]byte, r.Width*r.Height*r.PixelBytes())
	c.call("glReadPixels", 0, 0, uintptr(r.Width), uintptr(r.Height), glRGBA, pixelType, uintptr(unsafe.Pointer(&pixels[0])))
	return pixels, c.check("reading the picture")
}

// encodeSRGB has no effect on a target that is not sRGB. ES always encodes.
func (c *Context) encodeSRGB(on bool) {
	if !c.es {
		c.enable(glFramebufferSRGB, on)
	}
}

func byteFormat(srgb bool) uintptr {
	if srgb {
		return glSRGB8Alpha8
	}
	return glRGBA8
}

func (c *Context) target(r *gpu.Request) (pixelType uintptr, err error) {
	c.call("glBindFramebuffer", glFramebuffer, c.object("Framebuffers"))
	attach := func(point, internal, format, pixelType uintptr, data unsafe.Pointer) {
		texture := c.object("Textures")
		c.call("glBindTexture", glTexture2D, texture)
		c.call("glTexImage2D", glTexture2D, 0, internal, uintptr(r.Width), uintptr(r.Height), 0, format, pixelType, uintptr(data))
		c.call("glFramebufferTexture2D", glFramebuffer, point, glTexture2D, texture, 0)
		c.call("glBindTexture", glTexture2D, 0)
	}
	if pixelType = glUnsignedByte; r.Float {
		pixelType = glFloat
		attach(glColorOut, glRGBA32F, glRGBA, pixelType, unsafe.Pointer(&slices.Repeat(r.Clear[:], r.Width*r.Height)[0]))
	} else {
		attach(glColorOut, byteFormat(r.SRGB), glRGBA, pixelType, unsafe.Pointer(&r.Color[0]))
	}
	depth := slices.Repeat([]uint32{scene.DepthSteps << 8}, r.Width*r.Height)
	for i, z := range r.Depth {
		depth[i] = uint32(math.Round(float64(z)*scene.DepthSteps)) << 8
	}
	attach(glDepthStencilOut, glDepth24Stencil8, glDepthStencil, glUnsignedInt248, unsafe.Pointer(&depth[0]))
	if status := c.call32("glCheckFramebufferStatus", glFramebuffer); status != glComplete {
		return 0, fmt.Errorf("the framebuffer's status is %#x", status)
	}
	c.call("glViewport", 0, 0, uintptr(r.Width), uintptr(r.Height))
	return pixelType, c.check("making the target")
}

func (c *Context) draw(d *gpu.Draw) error {
	vertex, fragment := d.Source(".vert"), d.Source(".frag")
	program, err := c.programs.Get(vertex+"\x00"+fragment, func() (uintptr, func(), error) {
		program := c.call32("glCreateProgram")
		return program, func() { c.call("glDeleteProgram", program) }, c.link(program, vertex, fragment)
	})
	if err != nil {
		return err
	}
	c.call("glUseProgram", program)
	location := func(name string) uintptr { // -1 if the driver dropped it, which OpenGL then ignores
		return c.call32("glGetUniformLocation", program, uintptr(unsafe.Pointer(cString(name))))
	}
	for i, u := range d.Manifest.Uniforms {
		c.uniform(location(u.Name), u, d.Uniforms[i])
	}
	for i, t := range d.Manifest.Textures {
		c.texture(t, d.Textures[i])
		c.call("glUniform1i", location(t.Name), uintptr(t.Binding))
	}
	c.call("glBindVertexArray", c.object("VertexArrays"))
	for i, a := range d.Manifest.Attributes {
		c.buffer(glArrayBuffer, unsafe.Pointer(&d.Attributes[i][0]), 4*len(d.Attributes[i]))
		c.call("glVertexAttribPointer", uintptr(a.Location), uintptr(a.Components), glFloat, 0, 0, 0)
		c.call("glEnableVertexAttribArray", uintptr(a.Location))
	}
	// OpenGL takes flat values from a triangle's last vertex, and Unity's other APIs from its first.
	var indices []uint16
	for t := range slices.Chunk(d.Indices, 3) {
		indices = append(indices, t[1], t[2], t[0])
	}
	c.buffer(glElementBuffer, unsafe.Pointer(&indices[0]), 2*len(indices))
	c.state(d.Manifest.State)
	c.call("glDrawElements", glTriangles, uintptr(len(indices)), glUnsignedShort, 0)
	return c.check("drawing")
}

func (c *Context) buffer(kind uintptr, data unsafe.Pointer, size int) {
	c.call("glBindBuffer", kind, c.object("Buffers"))
	c.call("glBufferData", kind, uintptr(size), uintptr(data), glStaticDraw)
}

func (c *Context) link(program uintptr, vertex, fragment string) error {
	for i, source := range []string{vertex, fragment} {
		shader, text := c.call32("glCreateShader", []uintptr{glVertexShader, glFragmentShader}[i]), cString(source)
		c.later(func() { c.call("glDeleteShader", shader) })
		c.call("glShaderSource", shader, 1, uintptr(unsafe.Pointer(&text)), 0)
		c.call("glCompileShader", shader)
		if err := c.status("Shader", shader, glCompileStatus); err != nil {
			return err
		}
		c.call("glAttachShader", program, shader)
	}
	c.call("glLinkProgram", program)
	return c.status("Program", program, glLinkStatus)
}

// status returns the log of a shader or a program that failed.
func (c *Context) status(kind string, object, query uintptr) error {
	var ok, length int32
	c.call("glGet"+kind+"iv", object, query, uintptr(unsafe.Pointer(&ok)))
	if ok != 0 {
		return nil
	}
	log := make([]byte, 4096)
	c.call("glGet"+kind+"InfoLog", object, uintptr(len(log)), uintptr(unsafe.Pointer(&length)), uintptr(unsafe.Pointer(&log[0])))
	return errors.New(strings.ToLower(kind) + ": " + strings.TrimSpace(string(log[:length])))
}

func (c *Context) uniform(location uintptr, u backends.Uniform, bits []uint32) {
	count, width := uintptr(max(u.Length, 1)), strconv.Itoa(u.Columns)
	if u.Rows > 1 {
		c.call("glUniformMatrix"+width+"fv", location, count, 0, uintptr(unsafe.Pointer(&bits[0])))
		return
	}
	kind := map[string]string{"float": "f", "int": "i", "bool": "i", "uint": "ui"}[u.Scalar]
	c.call("glUniform"+width+kind+"v", location, count, uintptr(unsafe.Pointer(&bits[0])))
}

func (c *Context) texture(how backends.Texture, t gpu.Texture) {
	target := textureTargets[how.Dimension]
	c.call("glActiveTexture", glTexture0+uintptr(how.Binding))
	c.call("glBindTexture", target, c.object("Textures"))
	var internal, format, pixelType uintptr = byteFormat(how.SRGB), glRGBA, glUnsignedByte
	if t.Float {
		internal, format, pixelType = glR32F, glRed, glFloat
	}
	for n, level := range t.Levels {
		width, height := uintptr(level.Width), uintptr(level.Height)
		if how.Dimension == ir.Texture3D || how.Dimension == ir.TextureArray {
			c.call("glTexImage3D", target, uintptr(n), internal, width, height, uintptr(level.Depth), 0, format, pixelType, uintptr(unsafe.Pointer(&level.Pixels[0])))
			continue
		}
		for layer := range level.Depth {
			face := target
			if how.Dimension == ir.TextureCube {
				face = glCubeFace0 + uintptr(layer)
			}
			c.call("glTexImage2D", face, uintptr(n), internal, width, height, 0, format, pixelType, uintptr(unsafe.Pointer(&level.Pixels[4*layer*level.Width*level.Height])))
		}
	}
	magnify := uintptr(glLinear)
	if how.Filter == ir.Point {
		magnify = glNearest
	}
	minify := magnify
	if how.Mipmaps {
		minify = mipmapFilters[how.Filter]
	}
	c.call("glTexParameteri", target, glMagFilter, magnify)
	c.call("glTexParameteri", target, glMinFilter, minify)
	c.call("glTexParameteri", target, glMaxLevel, uintptr(len(t.Levels)-1))
	for axis, wrap := range how.Wrap {
		c.call("glTexParameteri", target, wrapAxes[axis], wrapModes[wrap])
	}
}

func (c *Context) enable(capability uintptr, on bool) {
	c.call([]string{"glDisable", "glEnable"}[flag(on)], capability)
}

func comparison(compare ir.Compare) uintptr {
	return glNever + uintptr(slices.Index(ir.Compares, compare))
}

func (c *Context) state(s ir.State) {
	c.enable(glCullFace, s.Cull != ir.CullNone)
	c.call("glCullFace", []uintptr{glBack, glFront}[flag(s.Cull == ir.CullFront)])
	c.enable(glDepthTest, true)
	c.call("glDepthFunc", comparison(s.DepthTest))
	c.call("glDepthMask", flag(s.DepthWrite))
	c.enable(glPolygonOffset, s.DepthBias != [2]float64{})
	c.polygonOffset(float32(s.DepthBias[0]), float32(s.DepthBias[1]))

	color, alpha := s.Blend.Color, s.Blend.Alpha
	c.enable(glBlend, s.Blend != ir.NoBlend)
	c.call("glBlendEquationSeparate", blendOps[color.Op], blendOps[alpha.Op])
	c.call("glBlendFuncSeparate", blendFactors[color.Src], blendFactors[color.Dst], blendFactors[alpha.Src], blendFactors[alpha.Dst])
	writes := func(channel string) uintptr { return flag(strings.Contains(s.ColorMask, channel)) }
	c.call("glColorMask", writes("r"), writes("g"), writes("b"), writes("a"))

	c.enable(glStencilTest, s.Stencil != nil)
	if s.Stencil != nil {
		c.call("glStencilMask", uintptr(s.Stencil.WriteMask))
		for side, face := range map[uintptr]ir.StencilFace{glFront: s.Stencil.Front, glBack: s.Stencil.Back} {
			c.call("glStencilFuncSeparate", side, comparison(face.Compare), uintptr(s.Stencil.Ref), uintptr(s.Stencil.ReadMask))
			c.call("glStencilOpSeparate", side, stencilOps[face.Fail], stencilOps[face.DepthFail], stencilOps[face.Pass])
		}
	}
}
