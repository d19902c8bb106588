//go:build linux

package wgpu

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/gpu"
)

// depthSource fills the depth buffer, which WebGPU cannot copy into.
const depthSource = `
@group(0) @binding(1) var depth: texture_2d<f32>;
@vertex fn vs_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}
@fragment fn fs_main(@builtin(position) p: vec4f) -> @builtin(frag_depth) f32 { return textureLoad(depth, vec2i(p.xy), 0).r; }`

func plane(r *gpu.Request, float bool, pixels []byte) gpu.Texture {
	return gpu.Texture{Dim: ir.Texture2D, Float: float, Levels: []gpu.Level{{Width: r.Width, Height: r.Height, Depth: 1, Pixels: pixels}}}
}

func depthDraw(r *gpu.Request) *gpu.Draw {
	draw := &gpu.Draw{Indices: []uint16{0, 1, 2}, Textures: []gpu.Texture{plane(r, true, bytesOf(r.Depth))}}
	draw.Manifest.State = ir.State{Cull: ir.CullNone, DepthTest: ir.Always, DepthWrite: true, Blend: ir.NoBlend}
	draw.Manifest.Textures = []backends.Texture{{Dimension: ir.Texture2D, Binding: 1, SamplerState: ir.SamplerState{Filter: ir.Point}}}
	return draw
}

// Draw draws a request and returns the target's bytes, top row first.
func (d *Device) Draw(r *gpu.Request) ([]byte, error) {
	defer d.release()
	format := byteFormat(r.SRGB)
	if r.Float {
		format = formatRGBA32F
	}
	var steps []func(pass handle)
	// A pass must not be given an object that is invalid, so they are all made and checked first.
	if err := d.checked(func() {
		if r.Depth != nil {
			steps = append(steps, d.prepare(depthDraw(r), depthSource, format))
		}
		for i := range r.Draws {
			steps = append(steps, d.prepare(&r.Draws[i], r.Draws[i].Source(".wgsl"), format))
		}
	}); err != nil {
		return nil, err
	}
	rowBytes := r.Width * r.PixelBytes()
	stride := (rowBytes + 255) &^ 255
	var commands, readback handle
	if err := d.checked(func() {
		encoder := create[header](d, "CommandEncoder", nil)
		color := d.pass(encoder, r, format, steps)
		readback = create(d, "Buffer", &bufferDescriptor{Usage: bufferMapRead | bufferCopyDst, Size: uint64(stride * r.Height)})
		d.call("CommandEncoderCopyTextureToBuffer", encoder, uintptr(unsafe.Pointer(&texelTarget{Texture: color, Aspect: aspectAll})),
			uintptr(unsafe.Pointer(&texelBuffer{texelLayout{0, uint32(stride), uint32(r.Height)}, readback})),
			uintptr(unsafe.Pointer(&[3]uint32{uint32(r.Width), uint32(r.Height), 1})))
		commands = d.own("CommandBuffer", d.call("CommandEncoderFinish", encoder, 0))
	}); err != nil {
		return nil, err
	}
	d.call("QueueSubmit", d.queue, 1, uintptr(unsafe.Pointer(&commands)))
	d.mapAsync(readback, bufferMapRead, 0, uintptr(stride*r.Height), d.onMapped)
	d.call("DevicePoll", d.device, 1, 0)
	if d.failure != nil {
		return nil, d.failure
	}
	defer d.call("BufferUnmap", readback)
	pixels := make([]byte, 0, rowBytes*r.Height)
	for row := range slices.Chunk(unsafe.Slice(d.mappedRange(readback, 0, uintptr(stride*r.Height)), stride*r.Height), stride) {
		pixels = append(pixels, row[:rowBytes]...)
	}
	return pixels, nil
}

// prepare makes what a draw needs, and returns the function that records it.
func (d *Device) prepare(draw *gpu.Draw, source string, format uint32) func(pass handle) {
	layout, group := d.bindings(draw)
	pipeline := d.cachedPipeline(draw, source, layout, format)
	indices := d.buffer(bufferIndex, bytesOf(draw.Indices))
	var attributes []handle
	for _, data := range draw.Attributes {
		attributes = append(attributes, d.buffer(bufferVertex, bytesOf(data)))
	}
	return func(pass handle) {
		d.call("RenderPassEncoderSetPipeline", pass, pipeline)
		d.call("RenderPassEncoderSetBindGroup", pass, 0, group, 0, 0)
		d.call("RenderPassEncoderSetIndexBuffer", pass, indices, indexUint16, 0, math.MaxUint64)
		for slot, buffer := range attributes {
			d.call("RenderPassEncoderSetVertexBuffer", pass, uintptr(slot), buffer, 0, math.MaxUint64)
		}
		if stencil := draw.Manifest.State.Stencil; stencil != nil {
			d.call("RenderPassEncoderSetStencilReference", pass, uintptr(stencil.Ref))
		}
		d.call("RenderPassEncoderDrawIndexed", pass, uintptr(len(draw.Indices)), 1, 0, 0, 0)
	}
}

// cachedPipeline leaves any error in d.failure.
func (d *Device) cachedPipeline(draw *gpu.Draw, source string, layout handle, format uint32) handle {
	m := &draw.Manifest
	var floats []bool
	for _, t := range draw.Textures {
		floats = append(floats, t.Float)
	}
	state := m.State
	state.Stencil = nil // it would print as an address
	key := fmt.Sprintln(format, state, m.State.Stencil, m.Attributes, m.UniformBytes, m.Textures, floats, source)
	pipeline, _ := d.pipelines.Get(key, func() (pipeline handle, release func(), err error) {
		before := len(d.cleanups)
		err = d.checked(func() { pipeline = d.pipeline(m, d.module(source), layout, format) })
		return pipeline, d.disown(before), err
	})
	return pipeline
}

// pass records the draws into a new target, and returns it.
func (d *Device) pass(encoder handle, r *gpu.Request, format uint32, steps []func(pass handle)) (color handle) {
	attachment, start := colorAttachment{Slice: math.MaxUint32, Load: loadKeep, Store: storeKeep}, r.Color
	if r.Float {
		attachment.Load, start = loadClear, nil
		for i, c := range r.Clear {
			attachment.Clear[i] = float64(c)
		}
	}
	color, attachment.View = d.texture(textureAttachment|textureCopySrc|textureCopyDst, format, plane(r, false, start))
	depth := &depthAttachment{DepthLoad: loadClear, DepthStore: storeKeep, DepthClear: 1, StencilLoad: loadClear, StencilStore: storeKeep}
	_, depth.View = d.texture(textureAttachment, formatDepthStencil, plane(r, false, nil))
	pass := d.call("CommandEncoderBeginRenderPass", encoder, uintptr(unsafe.Pointer(&passDescriptor{Colors: listOf(attachment), Depth: depth})))
	for _, step := range steps {
		step(pass)
	}
	d.call("RenderPassEncoderEnd", pass)
	d.call("RenderPassEncoderRelease", pass)
	return color
}
