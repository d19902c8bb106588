// Stands for the Core package's Color.hlsl.
#pragma once
#include "<unity>/urp/common"
#include "<unity>/shared/color"

// Only the sRGB curves take a pair. The others cut one down to its x.
#define SHADERPORT_SRGB(name, formula) SHADERPORT_CURVE(name, formula) \
    float2 name(float2 c) { return formula; }
SHADERPORT_SRGB(SRGBToLinear, c <= 0.04045 ? c / 12.92 : pow(abs((c + 0.055) / 1.055), 2.4))
SHADERPORT_SRGB(LinearToSRGB, c <= 0.0031308 ? c * 12.9232102 : 1.055 * pow(abs(c), 1.0 / 2.4) - 0.055)
SHADERPORT_SRGB(FastSRGBToLinear, c * (0.012522878 + c * (0.682171111 + c * 0.305306011)))
SHADERPORT_SRGB(FastLinearToSRGB, saturate(1.055 * pow(abs(c), 1 / 2.4) - 0.055))
SHADERPORT_CURVE(Gamma20ToLinear, c * c)
SHADERPORT_CURVE(LinearToGamma20, sqrt(c))
SHADERPORT_CURVE(Gamma22ToLinear, pow(abs(c), 2.2))
SHADERPORT_CURVE(LinearToGamma22, pow(abs(c), 1 / 2.2))

SHADERPORT_NEUTRAL(max(color, 0))
float3 LinearToLogC(float3 color) { return SHADERPORT_TO_LOGC(color); }
float3 LogCToLinear(float3 color) { return SHADERPORT_FROM_LOGC(color); }
float3 LinearToLMS(float3 color) { return SHADERPORT_TO_LMS(color); }
float3 LMSToLinear(float3 cones) { return SHADERPORT_FROM_LMS(cones); }
float3 Desaturate(float3 color, float saturation) { return lerp((color.r + color.g + color.b) / 3, color, saturation); }
float3 SoftLight(float3 under, float3 over) { return under + (2 * over - 1) * (over < 0.5 ? under - under * under : sqrt(under) - under); }
