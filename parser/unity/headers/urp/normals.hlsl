// Stands for DeclareNormalsTexture.hlsl.
#pragma once
#include "<unity>/urp/core"

Texture2D _CameraNormalsTexture;
SamplerState sampler_CameraNormalsTexture;
float4 _CameraNormalsTexture_TexelSize;

float3 SampleSceneNormals(float2 uv) { return _CameraNormalsTexture.Sample(sampler_PointClamp, uv).xyz; }
float3 LoadSceneNormals(uint2 pixel) { return _CameraNormalsTexture[pixel].xyz; }
