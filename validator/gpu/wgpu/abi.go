//go:build linux

package wgpu

import (
	"structs"
	"unsafe"

	"github.com/shaderport/shaderport/ir"
)

// The layouts and values in this file are those of webgpu.h in wgpu-native 27, on 64-bit targets.

type handle = uintptr

type stringView struct {
	Data   *byte
	Length uintptr
}

func view(s string) stringView      { return stringView{unsafe.StringData(s), uintptr(len(s))} }
func (s stringView) String() string { return string(unsafe.Slice(s.Data, s.Length)) }

// header starts every descriptor.
type header struct {
	_     structs.HostLayout
	Next  unsafe.Pointer
	Label stringView
}

// list is a count and a pointer, as descriptors hold arrays.
type list[T any] struct {
	Count uintptr
	First *T
}

func listOf[T any](items ...T) list[T] { return list[T]{uintptr(len(items)), unsafe.SliceData(items)} }

type callbackInfo struct {
	Next                 uintptr
	Mode, _              uint32
	Callback, User, More uintptr
}

type instanceDescriptor struct {
	Next *instanceExtras
	_    [3]uint64
}

// instanceExtras is from wgpu.h.
type instanceExtras struct {
	Next     uintptr
	Kind, _  uint32
	Backends uint64
	_        [8]uint64
}

type adapterOptions struct {
	Next                            uintptr
	Level, Power, Fallback, Backend uint32
	Surface                         handle
}

type adapterInfo struct {
	Next                                      uintptr
	Vendor, Architecture, Device, Description stringView
	Backend, Kind, VendorID, DeviceID         uint32
}

type wgslSource struct {
	Next    uintptr
	Kind, _ uint32
	Code    stringView
}

type bufferDescriptor struct {
	header
	Usage, Size uint64
	Mapped      uint32
}

type textureDescriptor struct {
	header
	Usage                   uint64
	Dimension               uint32
	Size                    [3]uint32
	Format, Levels, Samples uint32
	ViewFormats             list[uint32]
}

type viewDescriptor struct {
	header
	Format, Dimension, FirstLevel, Levels, FirstLayer, Layers, Aspect uint32
	Usage                                                             uint64
}

type samplerDescriptor struct {
	header
	Wrap                    [3]uint32
	Magnify, Minify, Mipmap uint32
	MinLevel, MaxLevel      float32
	Compare                 uint32
	Anisotropy              uint16
}

type texelTarget struct {
	Texture handle
	Level   uint32
	Origin  [3]uint32
	Aspect  uint32
}

type texelLayout struct {
	Offset         uint64
	RowBytes, Rows uint32
}

type texelBuffer struct {
	texelLayout
	Buffer handle
}

type bindingLayout struct {
	Next       uintptr
	Binding    uint32
	Visibility uint64
	Buffer     struct {
		Next          uintptr
		Kind, Dynamic uint32
		MinSize       uint64
	}
	Sampler struct {
		Next uintptr
		Kind uint32
	}
	Texture, Storage struct {
		Next                    uintptr
		Kind, Dimension, Unused uint32
	}
}

type binding struct {
	Next          uintptr
	Binding       uint32
	Buffer        handle
	Offset, Size  uint64
	Sampler, View handle
}

type groupLayoutDescriptor struct {
	header
	Entries list[bindingLayout]
}

type groupDescriptor struct {
	header
	Layout  handle
	Entries list[binding]
}

type pipelineLayoutDescriptor struct {
	header
	Groups list[handle]
}

type vertexAttribute struct {
	Format   uint32
	Offset   uint64
	Location uint32
}

type vertexLayout struct {
	StepMode   uint32
	Stride     uint64
	Attributes list[vertexAttribute]
}

type stage[T any] struct {
	Next      uintptr
	Module    handle
	Entry     stringView
	Constants list[byte]
	Items     list[T] // vertex buffers, or colour targets
}

type blendComponent struct{ Op, Src, Dst uint32 }

type colorTarget struct {
	Next   uintptr
	Format uint32
	Blend  *[2]blendComponent
	Mask   uint64
}

type stencilFace struct{ Compare, Fail, DepthFail, Pass uint32 }

type depthStencilState struct {
	Next                   uintptr
	Format, Write, Compare uint32
	Front, Back            stencilFace
	ReadMask, WriteMask    uint32
	Bias                   int32
	SlopeBias, BiasClamp   float32
}

type primitiveState struct {
	Next                                             uintptr
	Topology, StripIndex, FrontFace, Cull, Unclipped uint32
}

type multisampleState struct {
	Next                         uintptr
	Count, Mask, AlphaToCoverage uint32
}

type pipelineDescriptor struct {
	header
	Layout       handle
	Vertex       stage[vertexLayout]
	Primitive    primitiveState
	DepthStencil *depthStencilState
	Multisample  multisampleState
	Fragment     *stage[colorTarget]
}

type colorAttachment struct {
	Next        uintptr
	View        handle
	Slice       uint32
	Resolve     handle
	Load, Store uint32
	Clear       [4]float64
}

type depthAttachment struct {
	View                                                     handle
	DepthLoad, DepthStore                                    uint32
	DepthClear                                               float32
	DepthReadOnly                                            uint32
	StencilLoad, StencilStore, StencilClear, StencilReadOnly uint32
}

type passDescriptor struct {
	header
	Colors              list[colorAttachment]
	Depth               *depthAttachment
	Queries, Timestamps uintptr
}

const (
	success          = 1 // of any status; for an error scope, no error
	allowSpontaneous = 3
	highPerformance  = 2
	backendVulkan    = 6
	sourceWGSL       = 2

	extrasOfInstance, onlyVulkan = 0x30006, 1

	formatR32F, formatRGBA8, formatSRGB, formatRGBA32F, formatDepthStencil = 0x0C, 0x12, 0x13, 0x23, 0x29
	vertexFloat1, indexUint16                                              = 0x1C, 1

	bufferMapRead, bufferCopyDst, bufferIndex, bufferVertex, bufferUniform = 1, 8, 0x10, 0x20, 0x40
	textureCopySrc, textureCopyDst, textureBinding, textureAttachment      = 1, 2, 4, 0x10

	bothStages, bindUniform                  = 3, 2
	bindFiltering, bindUnfiltered            = 2, 3 // for samplers and textures alike
	texture2D, texture3D, aspectAll          = 2, 3, 1
	nearest, linear                          = 1, 2
	stepVertex, triangleList, frontClockwise = 2, 4, 2
	loadKeep, loadClear, storeKeep           = 1, 2, 1
)

var (
	viewDimensions = map[ir.Dimension]uint32{ir.Texture2D: 2, ir.TextureArray: 3, ir.TextureCube: 4, ir.Texture3D: 6}
	wrapModes      = map[ir.Wrap]uint32{ir.ClampEdge: 1, ir.Repeat: 2, ir.Mirror: 3}
	cullModes      = map[ir.Cull]uint32{ir.CullNone: 1, ir.CullFront: 2, ir.CullBack: 3}
	stencilOps     = map[ir.StencilOp]uint32{
		ir.Keep: 1, ir.SetZero: 2, ir.Replace: 3, ir.Invert: 4, ir.IncrementClamp: 5, ir.DecrementClamp: 6, ir.IncrementWrap: 7, ir.DecrementWrap: 8,
	}
)
