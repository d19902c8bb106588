// Stands for URP's PostProcessing/Common.hlsl. URP 12 draws a mesh and calls the coordinates uv; later versions
// build a triangle and call them texcoord. These structs serve both.
#pragma once
#include "<unity>/urp/core"

#ifndef SHADERPORT_BLIT
struct Attributes { float4 positionOS : POSITION; float2 uv : TEXCOORD0; uint vertexID : SV_VertexID; };
struct Varyings { float4 positionCS : SV_POSITION; float2 texcoord : TEXCOORD0, uv : TEXCOORD1; };

Varyings FullscreenVert(Attributes v) {
    Varyings o = { TransformObjectToHClip(v.positionOS.xyz), v.uv, v.uv };
    return o;
}

#define SHADERPORT_BOTH_UVS
#endif
#include "<unity>/urp/blit"

half GetLuminance(half3 color) { return Luminance(color); }
half3 GetSRGBToLinear(half3 color) { return SRGBToLinear(color); }
half4 GetSRGBToLinear(half4 color) { return SRGBToLinear(color); }
half3 GetLinearToSRGB(half3 color) { return LinearToSRGB(color); }
half4 GetLinearToSRGB(half4 color) { return LinearToSRGB(color); }
