// Stands for Lighting.cginc, AutoLight.cginc and their relatives. The light is an ordinary input; their functions are out of scope.
#pragma once
#include "<unity>/builtin/cg"

fixed4 _LightColor0, _SpecColor;

#define SHADOW_COORDS(index)
#define UNITY_SHADOW_COORDS(index)
#define LIGHTING_COORDS(first, second)
#define UNITY_LIGHTING_COORDS(first, second)
#define TRANSFER_SHADOW(output) TRANSFER_SHADOW();
#define TRANSFER_VERTEX_TO_FRAGMENT(output) TRANSFER_VERTEX_TO_FRAGMENT();
#define UNITY_LIGHT_ATTENUATION(name, input, position) fixed name = UNITY_LIGHT_ATTENUATION();

half3 UnpackScaleNormal(half4 texel, half scale) { return UnpackNormalWithScale(texel, SHADER_TARGET >= 30 ? scale : 1); }
half3 BlendNormals(half3 a, half3 b) { return normalize(half3(a.xy + b.xy, a.z * b.z)); }
half LerpOneTo(half x, half t) { return lerp(1, x, t); }
half3 LerpWhiteTo(half3 color, half t) { return lerp(1, color, t); }
half DotClamped(half3 a, half3 b) { return saturate(dot(a, b)); }
float3 Unity_SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), 0.001)); }

#define SHADERPORT_POWERS(T) \
    T Pow4(T x) { return x * x * x * x; } \
    T Pow5(T x) { return x * x * x * x * x; }
SHADERPORT_POWERS(half)
SHADERPORT_POWERS(half2)
SHADERPORT_POWERS(half3)
SHADERPORT_POWERS(half4)
