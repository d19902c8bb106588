// What every pipeline says about the graphics API.
#pragma once

#if UNITY_REVERSED_Z
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_RAW_FAR_CLIP_VALUE 0.0
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ) max((1.0 - (clipZ) / _ProjectionParams.y) * _ProjectionParams.z, 0)
#else
#define UNITY_NEAR_CLIP_VALUE (-1.0)
#define UNITY_RAW_FAR_CLIP_VALUE 1.0
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ) max(((clipZ) + _ProjectionParams.y) / (_ProjectionParams.z + _ProjectionParams.y) * _ProjectionParams.z, 0)
#endif

#define UNITY_COMPILER_HLSL 1
#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_UNROLL [unroll]
#define UNITY_UNROLLX(n) [unroll(n)]
#define UNITY_LOOP [loop]
#define UNITY_FASTOPT [fastopt]
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
