// Depth and normals as Built-in's camera textures hold them.
#pragma once

float LinearEyeDepth(float depth) { return 1.0 / (_ZBufferParams.z * depth + _ZBufferParams.w); }

float3 DecodeViewNormalStereo(float4 texel) {
    float2 projected = (texel.xy * 2 - 1) * 1.7777;
    float scale = 2.0 / (dot(projected, projected) + 1);
    return float3(projected * scale, scale - 1);
}
