// Stands for DeclareNormalsTexture.hlsl.
#pragma once
#include "<unity>/urp/scaling"

Texture2D _CameraNormalsTexture;
SamplerState sampler_CameraNormalsTexture;
float4 _CameraNormalsTexture_TexelSize;

#ifdef _GBUFFER_NORMALS_OCT
// Red and green hold the low bytes of two numbers of 12 bits, and blue the rest of both.
float3 UnpackSceneNormal(float3 texel) {
    float3 bytes = round(texel * 255);
    return UnpackNormalOctQuadEncode((bytes.xy + 256 * float2(bytes.z % 16, floor(bytes.z / 16))) / 2047.5 - 1);
}
#else
#define UnpackSceneNormal(texel) texel
#endif

float3 SampleSceneNormals(float2 uv) { return UnpackSceneNormal(_CameraNormalsTexture.Sample(sampler_PointClamp, uv).xyz); }
float3 LoadSceneNormals(uint2 pixel) { return UnpackSceneNormal(_CameraNormalsTexture[pixel].xyz); }
