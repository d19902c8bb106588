// Stands for UnityCG.cginc.
#pragma once
#include "<unity>/builtin/variables"
#include "<unity>/shared/instancing"
#include "<unity>/shared/screen"
#include "<unity>/shared/depth"

#define UNITY_CG_INCLUDED
#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.56637061436
#define UNITY_HALF_PI 1.57079632679
#define UNITY_INV_PI 0.31830988618
#define UNITY_INV_TWO_PI 0.15915494309
#define UNITY_INV_FOUR_PI 0.07957747155
#define UNITY_INV_HALF_PI 0.636619772367
#define UNITY_HALF_MIN 6.103515625e-5

struct appdata_img { float4 vertex : POSITION; half2 texcoord : TEXCOORD0; };
struct appdata_base { float4 vertex : POSITION; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; };
struct appdata_tan { float4 vertex : POSITION; float4 tangent : TANGENT; float3 normal : NORMAL; float4 texcoord : TEXCOORD0; };
struct appdata_full {
    float4 vertex : POSITION; float4 tangent : TANGENT; float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0, texcoord1 : TEXCOORD1, texcoord2 : TEXCOORD2, texcoord3 : TEXCOORD3;
    fixed4 color : COLOR;
};
struct v2f_img { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };

v2f_img vert_img(appdata_img v) {
    v2f_img o = { UnityObjectToClipPos(v.vertex), v.texcoord };
    return o;
}

// Spaces

float4 UnityWorldToClipPos(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float4 UnityViewToClipPos(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float3 UnityWorldToViewPos(float3 position) { return mul(unity_MatrixV, float4(position, 1)).xyz; }
float3 UnityObjectToViewPos(float3 position) { return UnityWorldToViewPos(mul(unity_ObjectToWorld, float4(position, 1)).xyz); }
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul(unity_ObjectToWorld, float4(direction, 0)).xyz); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul(unity_WorldToObject, float4(direction, 0)).xyz); }
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(float4(normal, 0), unity_WorldToObject).xyz); }
float3 UnityWorldSpaceViewDir(float3 position) { return _WorldSpaceCameraPos - position; }
float3 UnityWorldSpaceLightDir(float3 position) { return _WorldSpaceLightPos0.xyz - position * _WorldSpaceLightPos0.w; }
float3 WorldSpaceViewDir(float4 vertex) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, vertex).xyz); }
float3 WorldSpaceLightDir(float4 vertex) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, vertex).xyz); }
float3 ObjSpaceViewDir(float4 vertex) { return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - vertex.xyz; }
float3 ObjSpaceLightDir(float4 vertex) { return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - vertex.xyz * _WorldSpaceLightPos0.w; }
float2 TransformViewToProjection(float2 v) { return mul((float2x2)UNITY_MATRIX_P, v); }
float3 TransformViewToProjection(float3 v) { return mul((float3x3)UNITY_MATRIX_P, v); }
float2 MultiplyUV(float4x4 m, float2 uv) { return mul(m, float4(uv, 0, 0)).xy; }

#define SCALED_NORMAL v.normal
#define TRANSFORM_UV(index) v.texcoord.xy
#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
    float3x3 rotation = { v.tangent.xyz, binormal, v.normal }

// The screen

float4 ComputeGrabScreenPos(float4 clipPos) {
#if UNITY_UV_STARTS_AT_TOP
    clipPos.y = -clipPos.y;
#endif
    return float4((clipPos.xy + clipPos.w) * 0.5, clipPos.zw);
}

float4 UnityPixelSnap(float4 clipPos) {
    float2 halfSize = _ScreenParams.xy * 0.5;
    return float4(round(clipPos.xy / clipPos.w * halfSize) / halfSize * clipPos.w, clipPos.zw);
}

float2 UnityStereoScreenSpaceUVAdjustInternal(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }
float4 UnityStereoScreenSpaceUVAdjustInternal(float4 uvs, float4 tiling) { return uvs * tiling.xyxy + tiling.zwzw; }
#define UnityStereoScreenSpaceUVAdjust(uv, tiling) UnityStereoScreenSpaceUVAdjustInternal(uv, tiling)
#define UnityStereoClamp(uv, scaleOffset) (uv)

// Depth

float Linear01Depth(float depth) { return 1.0 / (_ZBufferParams.x * depth + _ZBufferParams.y); }

#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
#define COMPUTE_EYEDEPTH(output) output = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 -(UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))
#define UNITY_TRANSFER_DEPTH(output)
#define UNITY_OUTPUT_DEPTH(depth) return 0

// Numbers spread over the channels of a texture, as digits in base 255

float4 EncodeFloatRGBA(float x) {
    float4 digits = frac(x * float4(1, 255, 65025, 16581375));
    return digits - digits.yzww / 255;
}
float2 EncodeFloatRG(float x) {
    float2 digits = frac(x * float2(1, 255));
    return float2(digits.x - digits.y / 255, digits.y);
}
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1.0 / float4(1, 255, 65025, 16581375)); }
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }
float2 EncodeViewNormalStereo(float3 normal) { return normal.xy / (normal.z + 1) / 1.7777 * 0.5 + 0.5; }
float4 EncodeDepthNormal(float depth, float3 normal) { return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth)); }
void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
    depth = DecodeFloatRG(texel.zw);
    normal = DecodeViewNormalStereo(texel);
}
float3 UnpackNormalmapRGorAG(float4 texel) { return UnpackNormal(texel); }
float3 UnpackNormalDXT5nm(float4 texel) { return UnpackNormal(float4(1, texel.gba)); }

// Colour

#ifdef UNITY_COLORSPACE_GAMMA
#define unity_ColorSpaceGrey half4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble half4(2, 2, 2, 2)
#define unity_ColorSpaceLuminance half4(0.22, 0.707, 0.071, 0)
bool IsGammaSpace() { return true; }
#else
#define unity_ColorSpaceGrey half4(0.214041144, 0.214041144, 0.214041144, 0.5)
#define unity_ColorSpaceDouble half4(4.5947938, 4.5947938, 4.5947938, 2)
#define unity_ColorSpaceLuminance half4(0.0396819152, 0.45802179, 0.00609653955, 1)
bool IsGammaSpace() { return false; }
#endif

half Luminance(half3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
half LinearRgbToLuminance(half3 color) { return dot(color, half3(0.2126729, 0.7151522, 0.072175)); }
half3 GammaToLinearSpace(half3 c) { return c * (0.012522878 + c * (0.682171111 + c * 0.305306011)); }
half3 LinearToGammaSpace(half3 c) { return max(1.055 * pow(max(c, 0), 1 / 2.4) - 0.055, 0); }
float GammaToLinearSpaceExact(float c) { return c <= 0.04045 ? c / 12.92 : c < 1 ? pow((c + 0.055) / 1.055, 2.4) : pow(c, 2.2); }
float LinearToGammaSpaceExact(float c) { return c <= 0.0031308 ? 12.92 * max(c, 0) : c < 1 ? 1.055 * pow(c, 1 / 2.4) - 0.055 : pow(c, 1 / 2.2); }

half3 DecodeHDR(half4 texel, half4 decode) {
    half alpha = lerp(1, texel.a, decode.w);
#ifndef UNITY_COLORSPACE_GAMMA
    alpha = pow(alpha, decode.y);
#endif
    return decode.x * alpha * texel.rgb;
}
half3 DecodeHDR(half4 texel, half4 decode, int isGamma) {
    half alpha = lerp(1, texel.a, decode.w);
    return decode.x * (isGamma ? alpha : pow(alpha, decode.y)) * texel.rgb;
}

float2 ParallaxOffset(half height, half scale, half3 view) {
    float3 direction = normalize(view);
    return (height - 0.5) * scale * direction.xy / (direction.z + 0.42);
}

// Fog

#if defined(FOG_LINEAR)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = unity_FogParams.w + unity_FogParams.z * (depth)
#elif defined(FOG_EXP)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = exp2(-(depth) * unity_FogParams.y)
#elif defined(FOG_EXP2)
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = exp2(-pow((depth) * unity_FogParams.x, 2))
#else
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = 0
#endif
#define UNITY_CALC_FOG_FACTOR(clipZ) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ))
#define UNITY_FOG_LERP_COLOR(color, fog, visibility) color.rgb = lerp((fog).rgb, (color).rgb, saturate(visibility))

#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
float FogVisibility(float clipZ) {
    float depth = UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ);
#if defined(FOG_LINEAR)
    return saturate(depth * unity_FogParams.z + unity_FogParams.w);
#elif defined(FOG_EXP)
    return saturate(exp2(-depth * unity_FogParams.y));
#else
    return saturate(exp2(-pow(depth * unity_FogParams.x, 2)));
#endif
}
#define UNITY_FOG_COORDS(index) float fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(output, clipPos) output.fogCoord = (clipPos).z
#define UNITY_APPLY_FOG_COLOR(coord, color, fog) color.rgb = lerp((fog).rgb, (color).rgb, FogVisibility((coord).x))
#else
#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(output, clipPos)
#define UNITY_APPLY_FOG_COLOR(coord, color, fog)
#endif
#define UNITY_APPLY_FOG(coord, color) UNITY_APPLY_FOG_COLOR(coord, color, unity_FogColor)
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0

// Shadows are out of scope. These let a struct that has their fields be declared, so that the error is at their use.

#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define V2F_SHADOW_CASTER_NOPOS
#define TRANSFER_SHADOW_CASTER(output) TRANSFER_SHADOW_CASTER();
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(output) TRANSFER_SHADOW_CASTER_NORMALOFFSET();
#define SHADOW_CASTER_FRAGMENT(input) return SHADOW_CASTER_FRAGMENT();
