// Stands for SurfaceInput.hlsl.
#pragma once
#include "<unity>/urp/surfacedata"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;
float4 _BaseMap_TexelSize;

half4 SampleAlbedoAlpha(float2 uv, Texture2D map, SamplerState state) { return map.Sample(state, uv); }
half Alpha(half albedoAlpha, half4 color, half cutoff) { return AlphaDiscard(albedoAlpha * color.a, cutoff); }

#ifdef _NORMALMAP
half3 SampleNormal(float2 uv, Texture2D map, SamplerState state, half scale = 1) { return UnpackNormalScale(map.Sample(state, uv), scale); }
#else
half3 SampleNormal(float2 uv, Texture2D map, SamplerState state, half scale = 1) { return half3(0, 0, 1); }
#endif

#ifdef _EMISSION
half3 SampleEmission(float2 uv, half3 color, Texture2D map, SamplerState state) { return map.Sample(state, uv).rgb * color; }
#else
half3 SampleEmission(float2 uv, half3 color, Texture2D map, SamplerState state) { return 0; }
#endif
