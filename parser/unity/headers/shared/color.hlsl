// The colour functions that URP and Post Processing share.
#pragma once

#define SHADERPORT_CURVE(name, formula) \
    float name(float c) { return formula; } \
    float3 name(float3 c) { return formula; } \
    float4 name(float4 color) { float3 c = color.rgb; return float4(formula, color.a); }

float Luminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.0721750)); }
float Luminance(float4 color) { return Luminance(color.rgb); }

float3 RgbToHsv(float3 color) {
    float value = max(color.r, max(color.g, color.b));
    float chroma = value - min(color.r, min(color.g, color.b));
    float3 turn = (color.gbr - color.brg) / (6 * chroma + 1e-4);
    float hue = color.r == value ? turn.x + (turn.x < 0) : color.g == value ? turn.y + 1.0 / 3 : turn.z + 2.0 / 3;
    return float3(hue, chroma / (value + 1e-4), value);
}

float3 HsvToRgb(float3 hsv) {
    float3 pure = saturate(abs(frac(hsv.x + float3(1, 2.0 / 3, 1.0 / 3)) * 6 - 3) - 1);
    return hsv.z * lerp(1, pure, hsv.y);
}

float RotateHue(float hue, float low, float high) { return hue < low ? hue + high : hue > high ? hue - high : hue; }
float3 FastTonemap(float3 c) { return c / (max(c.r, max(c.g, c.b)) + 1); }
float4 FastTonemap(float4 c) { return float4(FastTonemap(c.rgb), c.a); }
float3 FastTonemap(float3 c, float weight) { return FastTonemap(c) * weight; }
float4 FastTonemap(float4 c, float weight) { return float4(FastTonemap(c.rgb) * weight, c.a); }
float3 FastTonemapInvert(float3 c) { return c / (1 - max(c.r, max(c.g, c.b))); }
float4 FastTonemapInvert(float4 c) { return float4(FastTonemapInvert(c.rgb), c.a); }
