//go:build linux

// Package egl draws GLSL with OpenGL or OpenGL ES, with no display.
package egl

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/shaderport/shaderport/validator/gpu"
)

const (
	eglNone                = 0x3038
	eglPlatformDevice      = 0x313F
	eglPlatformSurfaceless = 0x31DD
	eglOpenGLESAPI         = 0x30A0
	eglOpenGLAPI           = 0x30A2
	eglMajorVersion        = 0x3098
	eglMinorVersion        = 0x30FB
	eglProfileMask         = 0x30FD
	eglCoreProfile         = 1
)

const installHint = "install Mesa with `sudo apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri`"

// Context is a current context. It belongs to the goroutine that opened it.
type Context struct {
	Adapter string

	es            bool
	getProc       func(string) uintptr
	procs         map[string]uintptr
	polygonOffset func(factor, units float32)
	cleanups      []func()
	programs      gpu.Cache[uintptr]
}

// Open makes a context on the first device that gives one. GPUs are listed before Mesa's software device.
func Open(es bool) (*Context, *gpu.MissingError) {
	runtime.LockOSThread()
	library, err := purego.Dlopen("libEGL.so.1", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, &gpu.MissingError{Problem: "cannot load EGL: " + err.Error(), Hint: installHint}
	}
	c := &Context{es: es, procs: map[string]uintptr{}}
	purego.RegisterLibFunc(&c.getProc, library, "eglGetProcAddress")

	var devices [16]uintptr
	var count int32
	c.call("eglQueryDevicesEXT", uintptr(len(devices)), uintptr(unsafe.Pointer(&devices)), uintptr(unsafe.Pointer(&count)))
	opened := false
	for _, device := range devices[:count] {
		opened = opened || c.open(eglPlatformDevice, device)
	}
	if !opened && !c.open(eglPlatformSurfaceless, 0) {
		return nil, &gpu.MissingError{Problem: "EGL has no driver that gives an OpenGL context", Hint: installHint}
	}
	var getString func(uint32) string
	purego.RegisterFunc(&getString, c.getProc("glGetString"))
	purego.RegisterFunc(&c.polygonOffset, c.getProc("glPolygonOffset"))
	c.Adapter = getString(glRenderer) + ", " + getString(glVersion)

	c.call("glDisable", glDither)
	c.call("glFrontFace", glCW)
	if !es { // ES has no other way
		c.call("glEnable", glSeamlessCubeMap)
	}
	return c, nil
}

func (c *Context) open(platform, device uintptr) bool {
	display := c.call("eglGetPlatformDisplayEXT", platform, device, 0)
	if display == 0 || c.call32("eglInitialize", display, 0, 0) == 0 {
		return false
	}
	api, attributes := uintptr(eglOpenGLAPI), []int32{eglMajorVersion, 3, eglMinorVersion, 3, eglProfileMask, eglCoreProfile, eglNone}
	if c.es {
		api, attributes = eglOpenGLESAPI, []int32{eglMajorVersion, 3, eglNone}
	}
	if c.call32("eglBindAPI", api) != 0 {
		// No config and no surface: EGL_KHR_no_config_context and EGL_KHR_surfaceless_context.
		context := c.call("eglCreateContext", display, 0, 0, uintptr(unsafe.Pointer(&attributes[0])))
		if context != 0 && c.call32("eglMakeCurrent", display, 0, 0, context) != 0 {
			return true
		}
	}
	c.call("eglTerminate", display) // the context goes with it
	return false
}

// call calls a function whose arguments are all integers or pointers. One that the driver lacks gives 0.
//
//go:uintptrescapes
func (c *Context) call(name string, args ...uintptr) uintptr {
	proc, known := c.procs[name]
	if !known {
		proc = c.getProc(name)
		c.procs[name] = proc
	}
	if proc == 0 {
		return 0
	}
	result, _, _ := purego.SyscallN(proc, args...)
	return result
}

// call32 is call for a function whose result has 32 bits.
//
//go:uintptrescapes
func (c *Context) call32(name string, args ...uintptr) uintptr {
	return uintptr(uint32(c.call(name, args...)))
}

// object makes a buffer, a texture or their like, which lasts until the picture is drawn.
func (c *Context) object(kind string) uintptr {
	id := new(uint32)
	c.call("glGen"+kind, 1, uintptr(unsafe.Pointer(id)))
	c.later(func() { c.call("glDelete"+kind, 1, uintptr(unsafe.Pointer(id))) })
	return uintptr(*id)
}

func (c *Context) later(cleanup func()) { c.cleanups = append(c.cleanups, cleanup) }

func (c *Context) release() {
	c.call("glUseProgram", 0)
	for _, cleanup := range c.cleanups {
		cleanup()
	}
	c.cleanups = nil
	c.programs.Trim()
	_ = c.check("") // an error stays until it is read, and would be laid to the next picture
}

func (c *Context) check(doing string) error {
	var first uintptr
	for code := c.call32("glGetError"); code != 0 && code != first; code = c.call32("glGetError") {
		first = max(first, code)
	}
	if first != 0 {
		return fmt.Errorf("OpenGL error %#x while %s", first, doing)
	}
	return nil
}

func cString(s string) *byte { return &append([]byte(s), 0)[0] }

func flag(on bool) uintptr {
	if on {
		return 1
	}
	return 0
}
