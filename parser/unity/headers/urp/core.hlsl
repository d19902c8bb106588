// Stands for URP's Core.hlsl and what it includes.
#pragma once
#include "<unity>/urp/common"
#include "<unity>/urp/samplers"
#include "<unity>/shared/object"
#include "<unity>/shared/instancing"
#include "<unity>/shared/screen"

#define UNIVERSAL_PIPELINE_CORE_INCLUDED

float4 _TimeParameters, _ScaledScreenParams, _ScreenSize, _ScaleBiasRt, _RTHandleScale, _MainLightPosition, _MainLightColor;
float4 unity_SpriteColor, unity_SpriteProps;
float2 _GlobalMipBias;
float4x4 unity_MatrixInvP, unity_MatrixInvVP;

#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP

#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_X_HALF TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TEXTURE2D_X_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_X_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define LOAD_TEXTURE2D_X_LOD LOAD_TEXTURE2D_LOD
#define GATHER_TEXTURE2D_X GATHER_TEXTURE2D
#define GATHER_RED_TEXTURE2D_X GATHER_RED_TEXTURE2D

struct InputData { float3 positionWS; float4 positionCS; float3 normalWS, viewDirectionWS; float4 shadowCoord; float fogCoord;
    float3 vertexLighting, bakedGI; float2 normalizedScreenSpaceUV; float4 shadowMask; };
struct VertexPositionInputs { float3 positionWS, positionVS; float4 positionCS, positionNDC; };
struct VertexNormalInputs { float3 tangentWS, bitangentWS, normalWS; };

float4x4 GetObjectToWorldMatrix() { return unity_ObjectToWorld; }
float4x4 GetWorldToObjectMatrix() { return unity_WorldToObject; }
float4x4 GetWorldToViewMatrix() { return unity_MatrixV; }
float4x4 GetViewToWorldMatrix() { return unity_MatrixInvV; }
float4x4 GetWorldToHClipMatrix() { return unity_MatrixVP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float GetOddNegativeScale() { return unity_WorldTransformParams.w < 0 ? -1.0 : 1.0; }
float3 GetAbsolutePositionWS(float3 position) { return position; }
float3 GetCameraRelativePositionWS(float3 position) { return position; }

#define SHADERPORT_POINT(name, m) float3 name(float3 position) { return mul(m, float4(position, 1)).xyz; }
SHADERPORT_POINT(TransformObjectToWorld, unity_ObjectToWorld)
SHADERPORT_POINT(TransformWorldToObject, unity_WorldToObject)
SHADERPORT_POINT(TransformWorldToView, unity_MatrixV)
SHADERPORT_POINT(TransformViewToWorld, unity_MatrixInvV)

#define SHADERPORT_DIRECTION(name, product, normalizes) \
    float3 name(float3 direction, bool doNormalize = normalizes) { \
        float3 turned = product.xyz; \
        return doNormalize ? SafeNormalize(turned) : turned; \
    }
SHADERPORT_DIRECTION(TransformObjectToWorldDir, mul(unity_ObjectToWorld, direction), true)
SHADERPORT_DIRECTION(TransformWorldToObjectDir, mul(unity_WorldToObject, direction), true)
SHADERPORT_DIRECTION(TransformObjectToWorldNormal, mul(direction, unity_WorldToObject), true)
SHADERPORT_DIRECTION(TransformWorldToObjectNormal, mul(direction, unity_ObjectToWorld), true)
SHADERPORT_DIRECTION(TransformWorldToViewDir, mul(unity_MatrixV, direction), false)
SHADERPORT_DIRECTION(TransformWorldToViewNormal, mul(unity_MatrixV, direction), false)
SHADERPORT_DIRECTION(TransformViewToWorldDir, mul(unity_MatrixInvV, direction), false)
SHADERPORT_DIRECTION(TransformWorldToHClipDir, mul(unity_MatrixVP, direction), false)

float4 TransformWorldToHClip(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }
float4 TransformWViewToHClip(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float flip) { return float3x3(tangent, cross(normal, tangent) * flip * GetOddNegativeScale(), normal); }
float3 TransformTangentToWorld(float3 direction, float3x3 frame, bool doNormalize = false) {
    float3 turned = mul(direction, frame);
    return doNormalize ? SafeNormalize(turned) : turned;
}
float3 TransformWorldToTangent(float3 direction, float3x3 frame, bool doNormalize = true) {
    float3x3 inverse = { cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1]) };
    float3 turned = mul(inverse, direction) * FastSign(dot(frame[0], inverse[0]));
    return doNormalize ? SafeNormalize(turned) : turned;
}

VertexPositionInputs GetVertexPositionInputs(float3 position) {
    float3 world = TransformObjectToWorld(position);
    float4 clipPos = TransformWorldToHClip(world);
    VertexPositionInputs inputs = { world, TransformWorldToView(world), clipPos, ComputeScreenPos(clipPos) };
    return inputs;
}
VertexNormalInputs GetVertexNormalInputs(float3 normal) {
    VertexNormalInputs inputs = { 1, 0, 0, 0, 1, 0, TransformObjectToWorldNormal(normal) };
    return inputs;
}
VertexNormalInputs GetVertexNormalInputs(float3 normal, float4 tangent) {
    return (VertexNormalInputs)CreateTangentToWorld(TransformObjectToWorldNormal(normal), TransformObjectToWorldDir(tangent.xyz), tangent.w);
}

bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -unity_MatrixV[2].xyz; }
float3 GetWorldSpaceViewDir(float3 position) { return IsPerspectiveProjection() ? _WorldSpaceCameraPos - position : unity_MatrixV[2].xyz; }
float3 GetWorldSpaceNormalizeViewDir(float3 position) { return normalize(GetWorldSpaceViewDir(position)); }
float3 NormalizeNormalPerPixel(float3 normal) { return SafeNormalize(normal); }
float3 NormalizeNormalPerVertex(float3 normal) { return normalize(normal); }
float4 GetScaledScreenParams() { return _ScaledScreenParams; }
float2 GetNormalizedScreenSpaceUV(float2 position) { return position / _ScaledScreenParams.xy; }

float LinearDepthToEyeDepth(float depth) {
#if UNITY_REVERSED_Z
    depth = 1 - depth;
#endif
    return lerp(_ProjectionParams.y, _ProjectionParams.z, depth);
}

float AlphaDiscard(float alpha, float cutoff, float offset = 0) {
#ifdef _ALPHATEST_ON
    clip(alpha - cutoff + offset);
#endif
    return alpha;
}

#if defined(FOG_LINEAR)
float ComputeFogFactor(float z) { return saturate(UNITY_Z_0_FAR_FROM_CLIPSPACE(z) * unity_FogParams.z + unity_FogParams.w); }
float ComputeFogIntensity(float factor) { return factor; }
#elif defined(FOG_EXP)
float ComputeFogFactor(float z) { return UNITY_Z_0_FAR_FROM_CLIPSPACE(z) * unity_FogParams.x; }
float ComputeFogIntensity(float factor) { return saturate(exp2(-factor)); }
#elif defined(FOG_EXP2)
float ComputeFogFactor(float z) { return UNITY_Z_0_FAR_FROM_CLIPSPACE(z) * unity_FogParams.x; }
float ComputeFogIntensity(float factor) { return saturate(exp2(-factor * factor)); }
#else
float ComputeFogFactor(float z) { return 0; }
float ComputeFogIntensity(float factor) { return 0; }
#endif

#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
float3 MixFogColor(float3 color, float3 fog, float factor) { return lerp(fog, color, ComputeFogIntensity(factor)); }
float3 MixFog(float3 color, float factor) { return MixFogColor(color, unity_FogColor.rgb, factor); }
#else
float3 MixFogColor(float3 color, float3 fog, float factor) { return color; }
float3 MixFog(float3 color, float factor) { return color; }
#endif
