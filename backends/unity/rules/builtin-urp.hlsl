// Built-in's names in URP's words. A body may use either's.

#define sampler2D_half sampler2D_half
#define sampler2D_float sampler2D_float

#define UNITY_PI PI
#define UNITY_TWO_PI TWO_PI
#define UNITY_FOUR_PI FOUR_PI
#define UNITY_HALF_PI HALF_PI
#define UNITY_INV_PI INV_PI
#define UNITY_INV_TWO_PI INV_TWO_PI
#define UNITY_INV_FOUR_PI INV_FOUR_PI
#define UNITY_INV_HALF_PI INV_HALF_PI
#define UNITY_HALF_MIN HALF_MIN

#define _Object2World UNITY_MATRIX_M
#define _World2Object UNITY_MATRIX_I_M
#define unity_ObjectToWorld UNITY_MATRIX_M
#define unity_WorldToObject UNITY_MATRIX_I_M
#define unity_Scale float4(1, 1, 1, 1)
#define _WorldSpaceLightPos0 _MainLightPosition
#define _LightColor0 _MainLightColor

#define UnityObjectToClipPos(position) TransformObjectToHClip(position.xyz)
#define UnityWorldToClipPos(position) TransformWorldToHClip(position.xyz)
#define UnityViewToClipPos(position) TransformWViewToHClip(position.xyz)
#define UnityWorldToViewPos(position) TransformWorldToView(position.xyz)
#define UnityObjectToViewPos(position) TransformWorldToView(TransformObjectToWorld(position.xyz))
#define UnityObjectToWorldDir TransformObjectToWorldDir
#define UnityWorldToObjectDir TransformWorldToObjectDir
#define UnityObjectToWorldNormal TransformObjectToWorldNormal
#define UnityWorldSpaceViewDir(position) (GetCameraPositionWS() - position.xyz)
#define WorldSpaceViewDir(position) (GetCameraPositionWS() - TransformObjectToWorld(position.xyz))
#define ObjSpaceViewDir(position) (TransformWorldToObject(GetCameraPositionWS()) - position.xyz)

// URP always draws into a texture when the scene's colour is read, so a grab's position is the screen's.
#define ComputeGrabScreenPos ComputeScreenPos
#define ComputeNonStereoScreenPos ComputeScreenPos
#define TransformStereoScreenSpaceTex(uv, w) (uv)

#define Linear01Depth(depth) Linear01Depth(depth, _ZBufferParams)
#define LinearRgbToLuminance(color) dot(color.rgb, half3(0.2126729, 0.7151522, 0.072175))
#define UnpackNormalWithScale UnpackNormalScale
#define UNITY_INITIALIZE_OUTPUT(type, name) ZERO_INITIALIZE(type, name);
#define UNITY_INSTANCE_ID UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_FASTOPT [fastopt]

#define UNITY_DECLARE_TEX2D(name) TEXTURE2D(name); \
    SAMPLER(sampler##name);
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) TEXTURE2D(name);
#define UNITY_SAMPLE_TEX2D(name, uv) SAMPLE_TEXTURE2D(name, sampler##name, uv)
#define UNITY_SAMPLE_TEX2D_LOD(name, uv, lod) SAMPLE_TEXTURE2D_LOD(name, sampler##name, uv, lod)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) SAMPLE_TEXTURE2D(name, sampler##other, uv)

#define UNITY_FOG_COORDS(index) float fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(output, position) output.fogCoord = ComputeFogFactor(position.z)
#define UNITY_APPLY_FOG(factor, color) color.rgb = MixFog(color.rgb, factor)
#define UNITY_APPLY_FOG_COLOR(factor, color, fog) color.rgb = MixFogColor(color.rgb, fog.rgb, factor)
