// Stands for URP 12's Fullscreen.hlsl.
#pragma once
#include "<unity>/urp/core"

struct Attributes { float4 positionOS : POSITION; float2 uv : TEXCOORD0; };
struct Varyings { float4 positionCS : SV_POSITION; float2 uv : TEXCOORD0; };

Varyings FullscreenVert(Attributes v) {
    Varyings o = { TransformObjectToHClip(v.positionOS.xyz), v.uv };
    return o;
}
Varyings Vert(Attributes v) { return FullscreenVert(v); }
