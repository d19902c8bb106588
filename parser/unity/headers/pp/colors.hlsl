// Stands for Post Processing's Colors.hlsl.
#pragma once
#include "<unity>/pp/stdlib"
#include "<unity>/shared/color"

SHADERPORT_CURVE(SRGBToLinear, c <= 0.04045 ? c / 12.92 : pow(abs((c + 0.055) / 1.055), 2.4))
SHADERPORT_CURVE(LinearToSRGB, c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1.0 / 2.4) - 0.055)

float3 Saturation(float3 color, float amount) { return lerp(Luminance(color), color, amount); }
float3 Contrast(float3 color, float midpoint, float amount) { return lerp(midpoint, color, amount); }
float3 ChannelMixer(float3 color, float3 red, float3 green, float3 blue) { return mul(float3x3(red, green, blue), color); }

half4 QuadraticThreshold(half4 color, half threshold, half3 curve) {
    half brightness = Max3(color.r, color.g, color.b);
    half knee = clamp(brightness - curve.x, 0, curve.y);
    return color * max(curve.z * knee * knee, brightness - threshold) / max(brightness, EPSILON);
}
