// Stands for Post Processing's Sampling.hlsl.
#pragma once
#include "<unity>/pp/stdlib"

half4 SampleBeside(Texture2D map, SamplerState state, float2 uv, float2 offset) {
    return map.Sample(state, UnityStereoTransformScreenSpaceTex(uv + offset));
}

// Each sums four taps: on the diagonals, or on the axes.
half4 SumOfCorners(Texture2D map, SamplerState state, float2 uv, float2 reach) {
    return SampleBeside(map, state, uv, reach) + SampleBeside(map, state, uv, -reach) +
        SampleBeside(map, state, uv, reach * float2(1, -1)) + SampleBeside(map, state, uv, reach * float2(-1, 1));
}
half4 SumOfSides(Texture2D map, SamplerState state, float2 uv, float2 reach) {
    return SampleBeside(map, state, uv, float2(reach.x, 0)) + SampleBeside(map, state, uv, float2(-reach.x, 0)) +
        SampleBeside(map, state, uv, float2(0, reach.y)) + SampleBeside(map, state, uv, float2(0, -reach.y));
}

half4 UpsampleTent(Texture2D map, SamplerState state, float2 uv, float2 texel, float4 scale) {
    float2 reach = texel * scale.xy;
    return (4 * SampleBeside(map, state, uv, 0) + 2 * SumOfSides(map, state, uv, reach) + SumOfCorners(map, state, uv, reach)) / 16;
}
half4 UpsampleBox(Texture2D map, SamplerState state, float2 uv, float2 texel, float4 scale) { return SumOfCorners(map, state, uv, texel * scale.xy * 0.5) / 4; }
half4 DownsampleBox4Tap(Texture2D map, SamplerState state, float2 uv, float2 texel) { return SumOfCorners(map, state, uv, texel) / 4; }
half4 DownsampleBox13Tap(Texture2D map, SamplerState state, float2 uv, float2 texel) {
    return SumOfCorners(map, state, uv, texel * 0.5) / 8 + UpsampleTent(map, state, uv, texel, 1) / 2;
}
