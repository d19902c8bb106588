// Screen positions and normal maps, which Built-in and URP treat alike.
#pragma once

float4 ComputeScreenPos(float4 clipPos) {
    return float4((float2(clipPos.x, clipPos.y * _ProjectionParams.x) + clipPos.w) * 0.5, clipPos.zw);
}
float4 ComputeNonStereoScreenPos(float4 clipPos) { return ComputeScreenPos(clipPos); }

#define UnityStereoTransformScreenSpaceTex(uv) (uv)
#define TransformStereoScreenSpaceTex(uv, w) (uv)

// x is in red or in alpha, and the other of the two is 1.
float3 UnpackNormalWithScale(float4 texel, float scale) {
    float2 xy = (float2(texel.r * texel.a, texel.g) * 2 - 1) * scale;
    return float3(xy, sqrt(1 - saturate(dot(xy, xy))));
}
float3 UnpackNormal(float4 texel) {
    float2 xy = float2(texel.r * texel.a, texel.g) * 2 - 1;
    return float3(xy, sqrt(1 - saturate(dot(xy, xy))));
}
