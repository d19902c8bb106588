// Stands for the unlit parts of SurfaceInput.hlsl and Unlit.hlsl.
#pragma once
#include "<unity>/urp/core"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;
float4 _BaseMap_TexelSize;

struct InputData { float3 positionWS; float4 positionCS; float3 normalWS, viewDirectionWS; float4 shadowCoord; float fogCoord;
    float3 vertexLighting, bakedGI; float2 normalizedScreenSpaceUV; float4 shadowMask; };
struct SurfaceData { half3 albedo, specular; half metallic, smoothness; half3 normalTS, emission; half occlusion, alpha, clearCoatMask, clearCoatSmoothness; };

half4 SampleAlbedoAlpha(float2 uv, Texture2D map, SamplerState state) { return map.Sample(state, uv); }
half Alpha(half albedoAlpha, half4 color, half cutoff) { return AlphaDiscard(albedoAlpha * color.a, cutoff); }
half4 UniversalFragmentUnlit(InputData input, half3 color, half alpha) { return half4(color, alpha); }
half4 UniversalFragmentUnlit(InputData input, SurfaceData surface) { return half4(surface.albedo + surface.emission, surface.alpha); }
