// Stands for URP's Lighting.hlsl and its relatives. The main light is an ordinary input; their functions are out of scope.
#pragma once
#include "<unity>/urp/surfacedata"
#include "<unity>/urp/color"

#define DECLARE_LIGHTMAP_OR_SH(lightmap, harmonics, index) half3 harmonics : TEXCOORD##index

struct Light { half3 direction, color; float distanceAttenuation; half shadowAttenuation; };

Light GetMainLight() {
    Light light = { _MainLightPosition.xyz, _MainLightColor.rgb, 1, 1 };
    return light;
}

// With a shadow coordinate, it looks a shadow up.
Light GetMainLight(float4 shadowCoord) { return MainLightRealtimeShadow(); }
