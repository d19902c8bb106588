//go:build linux

// Command shaderport-gpu draws translations for shaderport, which starts it. It is the only program that links GPU code.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/gpu/ebitengine"
	"github.com/shaderport/shaderport/validator/gpu/egl"
	"github.com/shaderport/shaderport/validator/gpu/wgpu"
)

func main() {
	if err := serve(os.Args[len(os.Args)-1]); err != nil {
		fmt.Fprintln(os.Stderr, "shaderport-gpu:", err)
		os.Exit(2)
	}
}

func serve(target string) error {
	switch target {
	case "glsl", "glsl-es":
		context, missing := egl.Open(target == "glsl-es")
		if missing != nil {
			return gpu.Connect().Refuse(missing)
		}
		return gpu.Connect().Serve(context.Adapter, context.Draw)
	case "wgsl":
		device, missing := wgpu.Open()
		if missing != nil {
			return gpu.Connect().Refuse(missing)
		}
		return gpu.Connect().Serve(device.Adapter, device.Draw)
	case "kage":
		return ebitengine.Serve(gpu.Connect())
	}
	return errors.New("shaderport starts this program itself; try `shaderport doctor`")
}
