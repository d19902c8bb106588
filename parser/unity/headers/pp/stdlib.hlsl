// Stands for Post Processing's StdLib.hlsl.
#pragma once
#include "<unity>/shared/platform"
#include "<unity>/shared/textures"
#include "<unity>/shared/math"
#include "<unity>/shared/frame"
#include "<unity>/shared/depth"

#define EPSILON 1e-4
#define FLT_EPSILON 1.192092896e-7
#define HALF_MAX_MINUS1 65472.0

// Post Processing gives PARAM and ARGS the opposite meanings from URP.
#define SAMPLER2D(name) SamplerState name
#define SAMPLER3D(name) SamplerState name
#define TEXTURE2D_SAMPLER2D(name, state) Texture2D name; SamplerState state
#define TEXTURE3D_SAMPLER3D(name, state) Texture3D name; SamplerState state
#define TEXTURE2D_ARGS(name, state) Texture2D name, SamplerState state
#define TEXTURE3D_ARGS(name, state) Texture3D name, SamplerState state
#define TEXTURE2D_PARAM(name, state) name, state
#define TEXTURE3D_PARAM(name, state) name, state

float _RenderViewportScaleFactor;

#define SHADERPORT_SIGNS(T) \
    T FastSign(T x) { return sign(x); } \
    T PositivePow(T base, T power) { return pow(max(abs(base), FLT_EPSILON), power); }
SHADERPORT_WIDTHS(SHADERPORT_SIGNS)
SHADERPORT_WIDTHS(SHADERPORT_EXTREMES)

bool IsNan(float x) { return isnan(x); }
bool AnyIsNan(float2 v) { return any(isnan(v)); }
bool AnyIsNan(float3 v) { return any(isnan(v)); }
bool AnyIsNan(float4 v) { return any(isnan(v)); }
half3 SafeHDR(half3 color) { return min(color, HALF_MAX); }
half4 SafeHDR(half4 color) { return min(color, HALF_MAX); }

float Linear01Depth(float depth) {
    float scaled = depth * _ZBufferParams.x;
    return (1 - unity_OrthoParams.w * scaled) / ((1 - unity_OrthoParams.w) * scaled + _ZBufferParams.y);
}

float GradientNoise(float2 uv) {
    return frac(52.9829189 * frac(dot(floor(uv * _ScreenParams.xy), float2(0.06711056, 0.00583715))));
}

float2 TransformStereoScreenSpaceTex(float2 uv, float w) { return uv * _RenderViewportScaleFactor; }
float2 UnityStereoTransformScreenSpaceTex(float2 uv) { return TransformStereoScreenSpaceTex(saturate(uv), 1); }
float2 UnityStereoClamp(float2 uv) { return clamp(uv, 0, _RenderViewportScaleFactor); }
float2 UnityStereoScreenSpaceUVAdjust(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }
float4 UnityStereoScreenSpaceUVAdjust(float4 uvs, float4 tiling) { return uvs * tiling.xyxy + tiling.zwzw; }
#define UnityStereoAdjustedTexelSize(size) (size)

float2 TransformTriangleVertexToUV(float2 vertex) { return vertex * 0.5 + 0.5; }

struct AttributesDefault { float3 vertex : POSITION; };
struct VaryingsDefault { float4 vertex : SV_POSITION; float2 texcoord : TEXCOORD0, texcoordStereo : TEXCOORD1; };

VaryingsDefault VertDefault(AttributesDefault v) {
    float2 uv = TransformTriangleVertexToUV(v.vertex.xy);
#if UNITY_UV_STARTS_AT_TOP
    uv.y = 1 - uv.y;
#endif
    VaryingsDefault o = { v.vertex.xy, 0, 1, uv, TransformStereoScreenSpaceTex(uv, 1) };
    return o;
}
