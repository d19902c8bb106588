// Stands for the Core package's Blit.hlsl.
#pragma once
#include "<unity>/urp/core"
#include "<unity>/urp/color"

#define SHADERPORT_BLIT

Texture2D _BlitTexture;
float4 _BlitTexture_TexelSize, _BlitScaleBias, _BlitScaleBiasRt;
float2 _BlitTextureSize;
float _BlitMipLevel;

struct Attributes { uint vertexID : SV_VertexID; };
struct Varyings { float4 positionCS : SV_POSITION; float2 texcoord : TEXCOORD0; };

Varyings Vert(Attributes v) {
    Varyings o;
    o.positionCS = GetFullScreenTriangleVertexPosition(v.vertexID);
    o.texcoord = GetFullScreenTriangleTexCoord(v.vertexID) * _BlitScaleBias.xy + _BlitScaleBias.zw;
#ifdef SHADERPORT_BOTH_UVS
    o.uv = o.texcoord;
#endif
    return o;
}

float4 FragBlit(Varyings i, SamplerState state) { return _BlitTexture.SampleLevel(state, i.texcoord, _BlitMipLevel); }
float4 FragNearest(Varyings i) : SV_Target { return FragBlit(i, sampler_PointClamp); }
float4 FragBilinear(Varyings i) : SV_Target { return FragBlit(i, sampler_LinearClamp); }
float4 FragBilinearRepeat(Varyings i) : SV_Target { return FragBlit(i, sampler_LinearRepeat); }
