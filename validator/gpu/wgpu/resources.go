//go:build linux

package wgpu

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/wgsl"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/gpu"
)

func bytesOf[T any](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(items[0])))
}

func (d *Device) buffer(usage uint64, data []byte) handle {
	data = append(slices.Clip(data), make([]byte, -len(data)&3)...)
	buffer := create(d, "Buffer", &bufferDescriptor{Usage: usage | bufferCopyDst, Size: uint64(len(data))})
	d.call("QueueWriteBuffer", d.queue, buffer, 0, uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)))
	return buffer
}

func byteFormat(srgb bool) uint32 {
	if srgb {
		return formatSRGB
	}
	return formatRGBA8
}

// texture makes a texture and a view of it, and fills the levels that have pixels.
func (d *Device) texture(usage uint64, format uint32, t gpu.Texture) (texture, textureView handle) {
	extent := func(l gpu.Level) [3]uint32 { return [3]uint32{uint32(l.Width), uint32(l.Height), uint32(l.Depth)} }
	descriptor := &textureDescriptor{Usage: usage, Dimension: texture2D, Size: extent(t.Levels[0]), Format: format, Levels: uint32(len(t.Levels)), Samples: 1}
	if t.Dim == ir.Texture3D {
		descriptor.Dimension = texture3D
	}
	texture = create(d, "Texture", descriptor)
	for n, level := range t.Levels {
		if level.Pixels != nil {
			d.call("QueueWriteTexture", d.queue, uintptr(unsafe.Pointer(&texelTarget{Texture: texture, Level: uint32(n), Aspect: aspectAll})),
				uintptr(unsafe.Pointer(&level.Pixels[0])), uintptr(len(level.Pixels)),
				uintptr(unsafe.Pointer(&texelLayout{RowBytes: uint32(4 * level.Width), Rows: uint32(level.Height)})), uintptr(unsafe.Pointer(new(extent(level)))))
		}
	}
	whole := &viewDescriptor{Dimension: viewDimensions[t.Dim], Levels: math.MaxUint32, Layers: math.MaxUint32, Aspect: aspectAll}
	return texture, d.own("TextureView", d.call("TextureCreateView", texture, uintptr(unsafe.Pointer(whole))))
}

func (d *Device) sampler(t backends.Texture) handle {
	s := &samplerDescriptor{Magnify: linear, Minify: linear, Mipmap: nearest, MaxLevel: 32, Anisotropy: 1}
	switch t.Filter {
	case ir.Point:
		s.Magnify, s.Minify = nearest, nearest
	case ir.Trilinear:
		s.Mipmap = linear
	}
	for axis, wrap := range t.Wrap {
		s.Wrap[axis] = wrapModes[wrap]
	}
	return create(d, "Sampler", s)
}

func uniformData(draw *gpu.Draw) []byte {
	data := make([]byte, draw.Manifest.UniformBytes)
	for i, u := range draw.Manifest.Uniforms {
		for n, bits := range draw.Uniforms[i] {
			element, row, column := n/u.Columns/u.Rows, n/u.Columns%u.Rows, n%u.Columns
			binary.LittleEndian.PutUint32(data[u.Layout.Offset+element*u.Layout.ElementStride+row*u.Layout.RowStride+4*column:], bits)
		}
	}
	return data
}

func (d *Device) bindings(draw *gpu.Draw) (layout, group handle) {
	var layouts []bindingLayout
	var entries []binding
	add := func(entry binding) *bindingLayout {
		entries, layouts = append(entries, entry), append(layouts, bindingLayout{Binding: entry.Binding, Visibility: bothStages})
		return &layouts[len(layouts)-1]
	}
	if size := draw.Manifest.UniformBytes; size > 0 {
		add(binding{Buffer: d.buffer(bufferUniform, uniformData(draw)), Size: uint64(size)}).Buffer.Kind = bindUniform
	}
	for i, t := range draw.Manifest.Textures {
		var format, kind uint32 = byteFormat(t.SRGB), bindFiltering
		if draw.Textures[i].Float {
			format, kind = formatR32F, bindUnfiltered
		}
		_, textureView := d.texture(textureBinding|textureCopyDst, format, draw.Textures[i])
		entry := add(binding{Binding: uint32(t.Binding), View: textureView})
		entry.Texture.Kind, entry.Texture.Dimension = kind, viewDimensions[t.Dimension]
		add(binding{Binding: uint32(t.Binding + 1), Sampler: d.sampler(t)}).Sampler.Kind = kind
	}
	layout = create(d, "BindGroupLayout", &groupLayoutDescriptor{Entries: listOf(layouts...)})
	return layout, create(d, "BindGroup", &groupDescriptor{Layout: layout, Entries: listOf(entries...)})
}

// numbered returns the value of an enum whose words are in the list's order, from 1.
func numbered[T comparable](words []T, word T) uint32 { return uint32(slices.Index(words, word) + 1) }

func (d *Device) pipeline(m *backends.Manifest, module, groupLayout handle, format uint32) handle {
	var buffers []vertexLayout
	for _, a := range m.Attributes {
		attribute := vertexAttribute{Format: vertexFloat1 + uint32(a.Components-1), Location: uint32(a.Location)}
		buffers = append(buffers, vertexLayout{stepVertex, uint64(4 * a.Components), listOf(attribute)})
	}
	return create(d, "RenderPipeline", &pipelineDescriptor{
		Layout:       create(d, "PipelineLayout", &pipelineLayoutDescriptor{Groups: listOf(groupLayout)}),
		Vertex:       stage[vertexLayout]{Module: module, Entry: view(wgsl.VertexEntry), Items: listOf(buffers...)},
		Primitive:    primitiveState{Topology: triangleList, FrontFace: frontClockwise, Cull: cullModes[m.State.Cull]},
		DepthStencil: depthStencil(m.State),
		Multisample:  multisampleState{Count: 1, Mask: math.MaxUint32},
		Fragment:     &stage[colorTarget]{Module: module, Entry: view(wgsl.FragmentEntry), Items: listOf(target(m.State, format))},
	})
}

func target(s ir.State, format uint32) colorTarget {
	t := colorTarget{Format: format}
	for i, channel := range "rgba" {
		if strings.ContainsRune(s.ColorMask, channel) {
			t.Mask |= 1 << i
		}
	}
	component := func(e ir.Equation) blendComponent {
		return blendComponent{numbered(ir.BlendOps, e.Op), numbered(ir.Factors, e.Src), numbered(ir.Factors, e.Dst)}
	}
	if s.Blend != ir.NoBlend {
		t.Blend = &[2]blendComponent{component(s.Blend.Color), component(s.Blend.Alpha)}
	}
	return t
}

func depthStencil(s ir.State) *depthStencilState {
	stencil := ir.Stencil{Front: ir.NoStencil, Back: ir.NoStencil}
	if s.Stencil != nil {
		stencil = *s.Stencil
	}
	face := func(f ir.StencilFace) stencilFace {
		return stencilFace{numbered(ir.Compares, f.Compare), stencilOps[f.Fail], stencilOps[f.DepthFail], stencilOps[f.Pass]}
	}
	state := &depthStencilState{
		Format: formatDepthStencil, Compare: numbered(ir.Compares, s.DepthTest), Front: face(stencil.Front), Back: face(stencil.Back),
		ReadMask: uint32(stencil.ReadMask), WriteMask: uint32(stencil.WriteMask), SlopeBias: float32(s.DepthBias[0]), Bias: int32(s.DepthBias[1]),
	}
	if s.DepthWrite {
		state.Write = 1
	}
	return state
}
