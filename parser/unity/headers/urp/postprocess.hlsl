// Stands for URP's PostProcessing/Common.hlsl, as it is from URP 14.
#pragma once
#include "<unity>/urp/blit"

half GetLuminance(half3 color) { return Luminance(color); }
half3 GetSRGBToLinear(half3 color) { return SRGBToLinear(color); }
half4 GetSRGBToLinear(half4 color) { return SRGBToLinear(color); }
half3 GetLinearToSRGB(half3 color) { return LinearToSRGB(color); }
half4 GetLinearToSRGB(half4 color) { return LinearToSRGB(color); }
