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

// The two differ in what they do with a negative colour.
#define SHADERPORT_NEUTRAL(exposed) \
    float3 NeutralTonemap(float3 color) { \
        const float white = 1.3133861; \
        float3 x = exposed * white; \
        return ((x * (0.2 * x + 0.0696) + 0.00544) / (x * (0.2 * x + 0.29) + 0.0816) - 1.0 / 15) * white; \
    }

// ARRI's LogC at exposure index 1000, and the responses of the eye's three cones.
#define SHADERPORT_TO_LOGC(c) 0.244161 * log10(max(5.555556 * c + 0.047996, 0)) + 0.386036
#define SHADERPORT_FROM_LOGC(c) (pow(10, (c - 0.386036) / 0.244161) - 0.047996) / 5.555556
#define SHADERPORT_TO_LMS(c) mul(float3x3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775, 0.0231082, 0.128021, 0.936245), c)
#define SHADERPORT_FROM_LMS(c) mul(float3x3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867), c)
