// The time and the camera.
#pragma once

float4 _Time, _SinTime, _CosTime, unity_DeltaTime;
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4x4 unity_CameraProjection, unity_MatrixVP, unity_WorldToCamera, unity_ObjectToWorld;

#define TRANSFORM_TEX(uv, name) ((uv.xy) * name##_ST.xy + name##_ST.zw)
