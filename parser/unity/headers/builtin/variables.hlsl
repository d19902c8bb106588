// Stands for UnityShaderVariables.cginc and UnityShaderUtilities.cginc.
#pragma once
#include "<unity>/builtin/support"
#include "<unity>/shared/object"

float4 _WorldSpaceLightPos0;

#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0

float4 UnityObjectToClipPos(float3 position) { return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1))); }
