package wgsl

import (
	"sync"

	"github.com/shaderport/shaderport/backends/printer"
)

// Keywords can name nothing, not even a field.
const Keywords = `alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if let
	loop override requires return struct switch true var while NULL Self abstract active alignas alignof as asm asm_fragment async
	attribute auto await become binding_array cast catch class co_await co_return co_yield coherent column_major common compile
	compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do
	dynamic_cast enum explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto
	groupshared highp impl implements import inline instanceof interface layout lowp macro macro_rules match mediump meta mod
	module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null
	nullptr of operator package packoffset partition pass patch pixelfragment precise precision premerge priv protected pub
	public readonly ref regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static
	static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef typeid typename
	typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield
	array atomic bool f16 f32 f64 i32 i64 u32 u64 ptr sampler sampler_comparison vec2 vec3 vec4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3
	mat3x4 mat4x2 mat4x3 mat4x4 texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array bitcast`

// Predeclared are the names that generated code relies on, so that nothing may hide them.
const Predeclared = `uniforms vs_main fs_main function private uniform vec2f vec3f vec4f vec2i vec3i vec4i vec2u vec3u vec4u
	mat2x2f mat3x3f mat4x4f abs acos all any asin atan atan2 ceil clamp cos cosh countOneBits cross degrees distance dot dpdx dpdy
	exp exp2 faceForward firstLeadingBit firstTrailingBit floor fract fwidth inverseSqrt length log log2 max min mix normalize pow
	radians reflect refract reverseBits round saturate select sign sin sinh smoothstep sqrt step tan transpose trunc
	textureDimensions textureLoad textureNumLayers textureSample textureSampleBias textureSampleGrad textureSampleLevel`

var (
	keywords    = sync.OnceValue(func() printer.Words { return printer.Reserve(Keywords) })
	predeclared = sync.OnceValue(func() printer.Words { return printer.Reserve(Predeclared) })
)

func isKeyword(name string) bool  { return keywords()[name] }
func isReserved(name string) bool { return isKeyword(name) || predeclared()[name] }
