// Stands for the Core package's Common.hlsl, Macros.hlsl and Packing.hlsl.
#pragma once
#include "<unity>/shared/platform"
#include "<unity>/shared/textures"
#include "<unity>/shared/math"
#include "<unity>/urp/random"

typedef float real;
typedef float2 real2;
typedef float3 real3;
typedef float4 real4;
typedef float2x2 real2x2;
typedef float3x3 real3x3;
typedef float4x4 real4x4;

#define SHADER_LIBRARY_VERSION_MAJOR 17
#define VERSION_GREATER_EQUAL(major, minor) (major < 17 || major == 17 && minor <= 0)
#define VERSION_LOWER(major, minor) (!VERSION_GREATER_EQUAL(major, minor))
#define FLT_EPS 5.960464478e-8
#define HALF_EPS 4.8828125e-4
#define HALF_MIN 6.103515625e-5
#define REAL_EPS FLT_EPS
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#define LOG2_E 1.44269504088896
#define INV_SQRT2 0.707106781186548
#define PI_DIV_FOUR 0.785398163397448
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define IS_FRONT_VFACE(facing, front, back) ((facing) ? (front) : (back))
#define TRANSFORM_TEX(uv, name) ((uv.xy) * name##_ST.xy + name##_ST.zw)

#define SAMPLER(name) SamplerState name
#define TEXTURE2D_HALF TEXTURE2D
#define TEXTURE2D_FLOAT TEXTURE2D
#define TEXTURE3D_HALF TEXTURE3D
#define TEXTURE3D_FLOAT TEXTURE3D
#define TEXTURECUBE(name) TextureCube name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE2D_PARAM(name, state) Texture2D name, SamplerState state
#define TEXTURE3D_PARAM(name, state) Texture3D name, SamplerState state
#define TEXTURECUBE_PARAM(name, state) TextureCube name, SamplerState state
#define TEXTURE2D_ARRAY_PARAM(name, state) Texture2DArray name, SamplerState state
#define TEXTURE2D_ARGS(name, state) name, state
#define TEXTURE3D_ARGS TEXTURE2D_ARGS
#define TEXTURECUBE_ARGS TEXTURE2D_ARGS
#define TEXTURE2D_ARRAY_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_BIAS(name, state, uv, bias) name.SampleBias(state, uv, bias)
#define SAMPLE_TEXTURE2D_GRAD(name, state, uv, dx, dy) name.SampleGrad(state, uv, dx, dy)
#define SAMPLE_TEXTURE2D_ARRAY(name, state, uv, layer) name.Sample(state, float3(uv, layer))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(name, state, uv, layer, lod) name.SampleLevel(state, float3(uv, layer), lod)
#define SAMPLE_TEXTURE3D_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURECUBE_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE_BIAS SAMPLE_TEXTURE2D_BIAS
#define LOAD_TEXTURE2D_ARRAY(name, texel, layer) name.Load(int4(texel, layer, 0))
#define LOAD_TEXTURE3D(name, texel) name.Load(int4(texel, 0))

#define SHADERPORT_INTEGERS(declare) declare(int) declare(int2) declare(int3) declare(int4) declare(uint) declare(uint2) declare(uint3) declare(uint4)
#define SHADERPORT_SQUARE(T) T Sq(T x) { return x * x; }
SHADERPORT_WIDTHS(SHADERPORT_SQUARE)
SHADERPORT_INTEGERS(SHADERPORT_SQUARE)
SHADERPORT_WIDTHS(SHADERPORT_EXTREMES)
SHADERPORT_INTEGERS(SHADERPORT_EXTREMES)

#define SHADERPORT_CURVES(T) \
    T Remap01(T x, T scale, T start) { return saturate(x * scale - start); } \
    T RangeRemap(T low, T high, T x) { return saturate((x - low) / (high - low)); } \
    T PositivePow(T base, T power) { return pow(abs(base), power); } \
    T SafePositivePow(T base, T power) { return pow(max(abs(base), FLT_EPS), power); }
SHADERPORT_WIDTHS(SHADERPORT_CURVES)

float Pow4(float x) { return x * x * (x * x); }
float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float Length2(float3 v) { return dot(v, v); }
float FastSign(float x) { return x < 0 ? -1.0 : 1.0; }
float FastSign(float x, bool zeroIsPositive) { return x < 0 || !zeroIsPositive && asint(x) < 0 ? -1.0 : 1.0; }
float SafeDiv(float a, float b) { return a != b ? a / b : 1; }
float SafeSqrt(float x) { return sqrt(max(x, 0)); }
float Smoothstep01(float x) { return x * x * (3 - 2 * x); }
float Remap(float from0, float from1, float to0, float to1, float x) { return lerp(to0, to1, (x - from0) / (from1 - from0)); }
float LerpWhiteTo(float x, float t) { return 1 - t + x * t; }
float3 LerpWhiteTo(float3 x, float t) { return 1 - t + x * t; }
float3 SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), FLT_MIN)); }
bool IsInf(float x) { return isinf(x); }

float Linear01Depth(float depth, float4 params) { return 1.0 / (params.x * depth + params.y); }
float LinearEyeDepth(float depth, float4 params) { return 1.0 / (params.z * depth + params.w); }
float LinearEyeDepth(float3 position, float4x4 view) { return abs(mul(view, float4(position, 1)).z); }

#if UNITY_UV_STARTS_AT_TOP
#define CLIP_SPACE_FLIP float4(1, -1, 1, 1)
#else
#define CLIP_SPACE_FLIP 1
#endif

float4 ComputeClipSpacePosition(float2 uv, float depth) { return float4(uv * 2 - 1, depth, 1) * CLIP_SPACE_FLIP; }
float4 ComputeClipSpacePosition(float3 position, float4x4 toClip) { return mul(toClip, float4(position, 1)); }
float4 ComputeClipSpacePosition(float3 position) { return float4(position, 1); }
float3 ComputeWorldSpacePosition(float4 clipPos, float4x4 inverse) {
    float4 position = mul(inverse, clipPos);
    return position.xyz / position.w;
}
float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 inverse) {
    float4 position = mul(inverse, ComputeClipSpacePosition(uv, depth));
    return position.xyz / position.w;
}
float3 ComputeViewSpacePosition(float2 uv, float depth, float4x4 inverse) { return ComputeWorldSpacePosition(uv, depth, inverse) * float3(1, 1, -1); }
float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 toClip) {
    float4 clipPos = mul(toClip, float4(position, 1)) * CLIP_SPACE_FLIP;
    return clipPos.xyz / clipPos.w * float3(0.5, 0.5, 1) + float3(0.5, 0.5, 0);
}
float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position) { return float3((float4(position, 1) * CLIP_SPACE_FLIP).xy * 0.5 + 0.5, position.z); }
float2 ComputeNormalizedDeviceCoordinates(float3 position) { return ComputeNormalizedDeviceCoordinatesWithZ(position).xy; }
float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 toClip) { return ComputeNormalizedDeviceCoordinatesWithZ(position, toClip).xy; }

float4 GetFullScreenTriangleVertexPosition(uint vertexID, float z = UNITY_NEAR_CLIP_VALUE) {
    return float4(float2(vertexID & 1, vertexID >> 1 & 1) * 4 - 1, z, 1);
}
float2 GetFullScreenTriangleTexCoord(uint vertexID) { return (GetFullScreenTriangleVertexPosition(vertexID) * CLIP_SPACE_FLIP).xy * 0.5 + 0.5; }

float3 UnpackNormalRGB(float4 texel, float scale = 1) { return (texel.rgb * 2 - 1) * float3(scale, scale, 1); }
float3 UnpackNormalAG(float4 texel, float scale = 1) {
    float2 xy = texel.ag * 2 - 1;
    return float3(xy * scale, max(1e-16, sqrt(1 - saturate(dot(xy, xy)))));
}
float3 UnpackNormalScale(float4 texel, float scale) { return UnpackNormalAG(float4(texel.rgb, texel.r * texel.a), scale); }
float3 UnpackNormalmapRGorAG(float4 texel, float scale = 1) { return UnpackNormalScale(texel, scale); }
float3 UnpackNormalOctRectEncode(float2 encoded) {
    float x = 0.5 * (1 + encoded.y) - abs(encoded.x), y = encoded.y - x;
    return normalize(float3(x, y, max(1 - abs(x) - abs(y), FLT_EPS) * (encoded.x < 0 ? -1 : 1)));
}
float3 UnpackNormalOctQuadEncode(float2 encoded) {
    float z = 1 - abs(encoded.x) - abs(encoded.y), fold = max(-z, 0);
    return normalize(float3(encoded + (encoded >= 0 ? -fold : fold), z));
}
float4 UnpackFromR8G8B8A8(uint bytes) { return (bytes >> uint4(0, 8, 16, 24) & 255) / 255.0; }
float3 BlendNormal(float3 a, float3 b) { return normalize(float3(a.xy * b.z + b.xy * a.z, a.z * b.z)); }
float3 BlendNormalRNM(float3 base, float3 detail) {
    float3 a = base + float3(0, 0, 1), b = detail * float3(-1, -1, 1);
    return a * dot(a, b) / a.z - b;
}
