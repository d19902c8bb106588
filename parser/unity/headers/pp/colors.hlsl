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

SHADERPORT_NEUTRAL(color)

#if USE_PRECISE_LOGC
float3 LinearToLogC(float3 color) { return color > 0.011361 ? SHADERPORT_TO_LOGC(color) : 5.301883 * color + 0.092819; }
float3 LogCToLinear(float3 color) { return color > 0.1530537 ? SHADERPORT_FROM_LOGC(color) : (color - 0.092819) / 5.301883; }
#else
float3 LinearToLogC(float3 color) { return SHADERPORT_TO_LOGC(color); }
float3 LogCToLinear(float3 color) { return SHADERPORT_FROM_LOGC(color); }
#endif

float3 WhiteBalance(float3 color, float3 gains) {
    float3 cones = SHADERPORT_TO_LMS(color) * gains;
    return SHADERPORT_FROM_LMS(cones);
}

float3 LiftGammaGainLDR(float3 color, float3 lift, float3 power, float3 gain) { return lerp(lift, gain, saturate(PositivePow(saturate(color), power))); }
float3 LiftGammaGainHDR(float3 color, float3 lift, float3 power, float3 gain) {
    float3 graded = color * gain + lift;
    return sign(graded) * pow(abs(graded), power);
}
