// Stands for SurfaceData.hlsl and Unlit.hlsl.
#pragma once
#include "<unity>/urp/core"

struct SurfaceData { half3 albedo, specular; half metallic, smoothness; half3 normalTS, emission; half occlusion, alpha, clearCoatMask, clearCoatSmoothness; };

half4 UniversalFragmentUnlit(InputData input, half3 color, half alpha) { return half4(color, alpha); }
half4 UniversalFragmentUnlit(InputData input, SurfaceData surface) { return half4(surface.albedo + surface.emission, surface.alpha); }
