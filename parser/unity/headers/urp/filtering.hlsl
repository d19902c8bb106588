// Stands for the Core package's Filtering.hlsl.
#pragma once
#include "<unity>/urp/common"

// A cubic B-spline over 16 texels, of which each bilinear tap weighs four. The size is in xy, and its inverse in zw.
float4 SampleTexture2DBicubic(Texture2D map, SamplerState state, float2 uv, float4 size, float2 limit, uint eye) {
    float2 place = uv * size.xy + 0.5, t = frac(place), s = 1 - t;
    float2 second = 2.0 / 3 - t * t * (1 - t / 2), share = s * s * s / 6 + second;
    float2 low = min((floor(place) - 1.5 + second / share) * size.zw, limit);
    float2 high = min((floor(place) + 0.5 + t * t * t / (6 - 6 * share)) * size.zw, limit);
    float4 below = lerp(map.SampleLevel(state, float2(high.x, low.y), 0), map.SampleLevel(state, low, 0), share.x);
    float4 above = lerp(map.SampleLevel(state, high, 0), map.SampleLevel(state, float2(low.x, high.y), 0), share.x);
    return lerp(above, below, share.y);
}
