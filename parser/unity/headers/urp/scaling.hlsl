// Stands for DynamicScalingClamping.hlsl, which keeps a uv inside the part of a texture that is drawn to.
#pragma once
#include "<unity>/urp/core"

float2 ClampUVForBilinear(float2 uv, float2 texel) { return min(uv, _RTHandleScale.xy - texel / 2); }
float2 ClampUVForBilinear(float2 uv) { return ClampUVForBilinear(uv, _ScreenSize.zw); }
float2 ClampAndScaleUVForBilinear(float2 uv, float2 texel) { return min(uv, 1 - texel / 2) * _RTHandleScale.xy; }
float2 ClampAndScaleUVForBilinear(float2 uv) { return ClampAndScaleUVForBilinear(uv, _ScreenSize.zw); }
float2 ClampAndScaleUVForPoint(float2 uv) { return min(uv, 1) * _RTHandleScale.xy; }
