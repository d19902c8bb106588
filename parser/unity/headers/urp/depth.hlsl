// Stands for DeclareDepthTexture.hlsl.
#pragma once
#include "<unity>/urp/scaling"

Texture2D _CameraDepthTexture;
SamplerState sampler_CameraDepthTexture;
float4 _CameraDepthTexture_TexelSize;

float SampleSceneDepth(float2 uv) { return _CameraDepthTexture.Sample(sampler_CameraDepthTexture, uv).r; }
float SampleSceneDepth(float2 uv, SamplerState state) { return _CameraDepthTexture.Sample(state, uv).r; }
float LoadSceneDepth(uint2 pixel) { return _CameraDepthTexture[pixel].r; }
