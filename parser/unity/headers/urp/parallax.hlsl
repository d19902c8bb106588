// Stands for the Core package's ParallaxMapping.hlsl.
#pragma once

half3 GetViewDirectionTangentSpace(half4 tangent, half3 normal, half3 view) {
    half3 bitangent = (tangent.w > 0 ? 1.0 : -1.0) * cross(normal, tangent.xyz);
    return half3(dot(tangent.xyz, view), dot(bitangent, view), dot(normal, view)) / length(normal);
}

half2 ParallaxOffset1Step(half height, half scale, half3 view) {
    half3 direction = normalize(view);
    return (height - 0.5) * scale * direction.xy / (direction.z + 0.42);
}

float2 ParallaxMapping(Texture2D heights, SamplerState state, half3 view, half scale, float2 uv) {
    return ParallaxOffset1Step(heights.Sample(state, uv).g, scale, view);
}
