// Stands for the Core package's Color.hlsl.
#pragma once
#include "<unity>/urp/common"
#include "<unity>/shared/color"

SHADERPORT_CURVE(FastSRGBToLinear, c * (0.012522878 + c * (0.682171111 + c * 0.305306011)))
SHADERPORT_CURVE(FastLinearToSRGB, saturate(1.055 * pow(abs(c), 1 / 2.4) - 0.055))
SHADERPORT_CURVE(Gamma20ToLinear, c * c)
SHADERPORT_CURVE(LinearToGamma20, sqrt(c))
SHADERPORT_CURVE(Gamma22ToLinear, pow(abs(c), 2.2))
SHADERPORT_CURVE(LinearToGamma22, pow(abs(c), 1 / 2.2))
