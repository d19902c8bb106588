// URP's names in Built-in's words. A body may use either's.

#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real3x3 float3x3
#define real4x4 float4x4

#define PI UNITY_PI
#define TWO_PI UNITY_TWO_PI
#define FOUR_PI UNITY_FOUR_PI
#define HALF_PI UNITY_HALF_PI
#define INV_PI UNITY_INV_PI
#define INV_TWO_PI UNITY_INV_TWO_PI

#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_I_P InverseProjection()
#define UNITY_MATRIX_I_VP InverseViewProjection()
#define unity_MatrixInvP InverseProjection()
#define unity_MatrixInvVP InverseViewProjection()
#define _ScaledScreenParams _ScreenParams
#define _ScreenSize float4(_ScreenParams.xy, 1 / _ScreenParams.xy)
#define _BlitTextureSize _ScreenParams.xy
#define _TimeParameters float4(_Time.y, _SinTime.w, _CosTime.w, 0)
#define _ScaleBiasRt float4(_ProjectionParams.x, _ProjectionParams.x < 0, _ProjectionParams.x, 1)
#define _BlitScaleBias float4(1, 1, 0, 0)
#define _BlitScaleBiasRt float4(1, 1, 0, 0)
#define _BlitMipLevel 0
#define _GlobalMipBias float2(0, 1)
#define _RTHandleScale float4(1, 1, 1, 1)
#define _MainLightPosition _WorldSpaceLightPos0
#define _MainLightColor _LightColor0
#define GetScaledScreenParams() _ScreenParams
#define GetCameraPositionWS() _WorldSpaceCameraPos
#define GetObjectToWorldMatrix() unity_ObjectToWorld
#define GetWorldToObjectMatrix() unity_WorldToObject
#define GetWorldToViewMatrix() UNITY_MATRIX_V
#define GetWorldToHClipMatrix() UNITY_MATRIX_VP
#define GetViewToHClipMatrix() UNITY_MATRIX_P

#define TransformObjectToHClip UnityObjectToClipPos
#define TransformWorldToHClip UnityWorldToClipPos
#define TransformWViewToHClip UnityViewToClipPos
#define TransformWorldToView UnityWorldToViewPos
#define TransformObjectToWorldDir(direction) UnityObjectToWorldDir(direction)
#define TransformWorldToObjectDir(direction) UnityWorldToObjectDir(direction)
#define TransformObjectToWorldNormal(normal) UnityObjectToWorldNormal(normal)
#define LinearEyeDepth(depth, _ZBufferParams) LinearEyeDepth(depth)
#define Linear01Depth(depth, _ZBufferParams) Linear01Depth(depth)
#define UnpackNormalScale UnpackNormalWithScale
#define ZERO_INITIALIZE(type, name) name = (type)0;

#define SampleSceneColor(uv) _CameraOpaqueTexture.Sample(sampler_CameraOpaqueTexture, uv).rgb
#define SampleSceneDepth(uv) _CameraDepthTexture.Sample(sampler_CameraDepthTexture, uv).r
#define UNITY_UNROLLX(count) [unroll(count)]

#if UNITY_REVERSED_Z
#define UNITY_RAW_FAR_CLIP_VALUE 0.0
#else
#define UNITY_RAW_FAR_CLIP_VALUE 1.0
#endif

// The light of a ForwardBase pass, which casts no shadow here.
Light GetMainLight() {
    Light light = { _WorldSpaceLightPos0.xyz, _LightColor0.rgb, 1, 1 };
    return light;
}

sampler2D _CameraDepthNormalsTexture;

// In world space, as URP has them.
float3 SampleSceneNormals(float2 uv)
{
    float3 normal = DecodeViewNormalStereo(tex2D(_CameraDepthNormalsTexture, uv));
    return mul((float3x3)unity_CameraToWorld, float3(normal.xy, -normal.z));
}

// From clip space, as it is when Unity draws into a texture, to the camera's view.
float4x4 InverseProjection()
{
    float4x4 toOpenGL = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 };
#if UNITY_UV_STARTS_AT_TOP
    toOpenGL[1].y = -1;
#endif
#if UNITY_REVERSED_Z
    toOpenGL[2].zw = float2(-2, 1);
#endif
    return mul(unity_CameraInvProjection, toOpenGL);
}

// From there on to the world. A blit changes UNITY_MATRIX_V, but not the camera's own matrices.
float4x4 InverseViewProjection()
{
    float4x4 toView = InverseProjection();
    toView[2] = -toView[2];
    return mul(unity_CameraToWorld, toView);
}
