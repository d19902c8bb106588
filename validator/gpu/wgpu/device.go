//go:build linux

// Package wgpu draws WGSL with wgpu-native 27.
package wgpu

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/shaderport/shaderport/validator/gpu"
)

const (
	// LibraryVariable names wgpu-native's library, in place of looking for it.
	LibraryVariable = "SHADERPORT_WGPU"

	libraryName = "libwgpu_native.so"
	release     = 27
	installHint = gpu.SetupHint + "; or install wgpu-native 27 and set " + LibraryVariable + " to its " + libraryName
)

// Device is an open device, for one goroutine.
type Device struct {
	Adapter string

	library       uintptr
	device, queue handle
	procs         map[string]uintptr
	popErrorScope func(handle, callbackInfo) uint64
	mapAsync      func(buffer handle, mode uint64, offset, size uintptr, info callbackInfo) uint64
	mappedRange   func(buffer handle, offset, size uintptr) *byte
	onError       callbackInfo
	onMapped      callbackInfo

	failure   error
	cleanups  []func()
	pipelines gpu.Cache[handle]
}

// places lists where the library may be. The set-up script puts it in the user's data folder.
func places() []string {
	if named := os.Getenv(LibraryVariable); named != "" {
		return []string{named}
	}
	self, _ := os.Executable()
	data := os.Getenv("XDG_DATA_HOME")
	if home, err := os.UserHomeDir(); data == "" && err == nil {
		data = filepath.Join(home, ".local", "share")
	}
	var found []string
	for _, dir := range [][]string{{filepath.Dir(self)}, {data, "shaderport", "wgpu", "lib"}, {os.Getenv("CONDA_PREFIX"), "lib"}} {
		if filepath.IsAbs(dir[0]) { // never the working folder, which may hold anyone's files
			found = append(found, filepath.Join(append(dir, libraryName)...))
		}
	}
	return append(found, libraryName)
}

func (d *Device) load() *gpu.MissingError {
	problem := "cannot find wgpu-native"
	for _, path := range places() {
		library, err := purego.Dlopen(path, purego.RTLD_NOW)
		if err != nil {
			if _, absent := os.Stat(path); absent == nil {
				problem = "cannot load wgpu-native: " + err.Error()
			}
			continue
		}
		getVersion, err := purego.Dlsym(library, "wgpuGetVersion")
		if err != nil {
			problem = path + " is not wgpu-native"
			continue
		}
		// Other releases lay their structs out differently.
		if version, _, _ := purego.SyscallN(getVersion); uint32(version)>>24 != release {
			problem = fmt.Sprintf("%s is wgpu-native %d, not %d", path, uint32(version)>>24, release)
			continue
		}
		d.library = library
		return nil
	}
	return &gpu.MissingError{Problem: problem, Hint: installHint}
}

// Open takes a hardware GPU if there is one.
func Open() (*Device, *gpu.MissingError) {
	d := &Device{procs: map[string]uintptr{}}
	if missing := d.load(); missing != nil {
		return nil, missing
	}
	var requestAdapter func(handle, *adapterOptions, callbackInfo) uint64
	var requestDevice func(handle, uintptr, callbackInfo) uint64
	purego.RegisterLibFunc(&requestAdapter, d.library, "wgpuInstanceRequestAdapter")
	purego.RegisterLibFunc(&requestDevice, d.library, "wgpuAdapterRequestDevice")
	purego.RegisterLibFunc(&d.popErrorScope, d.library, "wgpuDevicePopErrorScope")
	purego.RegisterLibFunc(&d.mapAsync, d.library, "wgpuBufferMapAsync")
	purego.RegisterLibFunc(&d.mappedRange, d.library, "wgpuBufferGetConstMappedRange")
	d.onError = callback(func(_, kind uint32, message stringView, _, _ uintptr) { d.record(kind, message) })
	d.onMapped = callback(func(status uint32, message stringView, _, _ uintptr) { d.record(status, message) })

	var granted handle
	var reason string
	// wgpu-native answers before a request returns.
	onGranted := callback(func(_ uint32, object handle, message stringView, _, _ uintptr) {
		granted, reason = object, message.String()
	})
	// Left to itself, an instance loads OpenGL's drivers too.
	instance := d.call("CreateInstance", uintptr(unsafe.Pointer(&instanceDescriptor{Next: &instanceExtras{Kind: extrasOfInstance, Backends: onlyVulkan}})))
	requestAdapter(instance, &adapterOptions{Power: highPerformance, Backend: backendVulkan}, onGranted)
	if granted != 0 {
		adapter := granted
		d.Adapter = d.describe(adapter)
		requestDevice(adapter, 0, onGranted)
		d.call("AdapterRelease", adapter)
	}
	if granted == 0 {
		return nil, &gpu.MissingError{Problem: "wgpu found no Vulkan device: " + reason, Hint: "install Mesa's with `sudo apt-get install libvulkan1 mesa-vulkan-drivers`"}
	}
	d.device, d.queue = granted, d.call("DeviceGetQueue", granted)
	return d, nil
}

func (d *Device) describe(adapter handle) string {
	var freeMembers func(adapterInfo)
	purego.RegisterLibFunc(&freeMembers, d.library, "wgpuAdapterInfoFreeMembers")
	info := new(adapterInfo)
	d.call("AdapterGetInfo", adapter, uintptr(unsafe.Pointer(info)))
	defer freeMembers(*info)
	return fmt.Sprintf("%s, Vulkan, %s", info.Device, info.Description)
}

func callback(f any) callbackInfo {
	return callbackInfo{Mode: allowSpontaneous, Callback: purego.NewCallback(f)}
}

func (d *Device) record(status uint32, message stringView) {
	if status != success && d.failure == nil {
		d.failure = errors.New(message.String())
	}
}

//go:uintptrescapes
func (d *Device) call(name string, args ...uintptr) uintptr {
	if d.procs[name] == 0 {
		proc, err := purego.Dlsym(d.library, "wgpu"+name)
		if err != nil {
			panic(err)
		}
		d.procs[name] = proc
	}
	result, _, _ := purego.SyscallN(d.procs[name], args...)
	return result
}

// create makes an object, which lasts until the picture is drawn.
func create[T any](d *Device, kind string, descriptor *T) handle {
	return d.own(kind, d.call("DeviceCreate"+kind, d.device, uintptr(unsafe.Pointer(descriptor))))
}

func (d *Device) own(kind string, object handle) handle {
	d.cleanups = append(d.cleanups, func() { d.call(kind+"Release", object) })
	return object
}

// disown takes over the objects made since there were only some, and returns the function that releases them.
func (d *Device) disown(since int) (release func()) {
	cleanups := slices.Clone(d.cleanups[since:])
	d.cleanups = d.cleanups[:since]
	return func() {
		for _, cleanup := range slices.Backward(cleanups) {
			cleanup()
		}
	}
}

func (d *Device) release() {
	if d.failure != nil { // what was written to the queue is kept until something is submitted
		d.call("QueueSubmit", d.queue, 0, 0)
		d.call("DevicePoll", d.device, 1, 0)
	}
	d.disown(0)()
	d.pipelines.Trim()
	d.failure = nil
}

// checked returns the first error that work causes. Outside such a scope, an error ends the process.
func (d *Device) checked(work func()) error {
	const validation = 1
	d.call("DevicePushErrorScope", d.device, validation)
	work()
	d.popErrorScope(d.device, d.onError)
	return d.failure
}

func (d *Device) module(source string) handle {
	return create(d, "ShaderModule", &header{Next: unsafe.Pointer(&wgslSource{Kind: sourceWGSL, Code: view(source)})})
}
