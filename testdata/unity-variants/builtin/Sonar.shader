// A URP post effect that builds its own triangle.
Shader "Test/Sonar (Built-in)"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "white" {}
        _Range ("Range", Range(1, 20)) = 9
    }
    SubShader
    {
        Pass
        {
            ZTest Always ZWrite Off Cull Off

            CGPROGRAM
            #pragma vertex Cover
            #pragma fragment Ping

            #include "UnityCG.cginc"

            float UniversalLuminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.0721750)); }
            float UniversalLuminance(float4 color) { return UniversalLuminance(color.rgb); }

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

            #if UNITY_UV_STARTS_AT_TOP
            #define CLIP_SPACE_FLIP float4(1, -1, 1, 1)
            #else
            #define CLIP_SPACE_FLIP 1
            #endif

            float4 ComputeClipSpacePosition(float2 uv, float depth) { return float4(uv * 2 - 1, depth, 1) * CLIP_SPACE_FLIP; }
            float4 ComputeClipSpacePosition(float3 position, float4x4 toClip) { return mul(toClip, float4(position, 1)); }

            float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 inverse)
            {
                float4 position = mul(inverse, ComputeClipSpacePosition(uv, depth));
                return position.xyz / position.w;
            }

            sampler2D_float _CameraDepthTexture;
            sampler2D _MainTex;
            float4 _MainTex_TexelSize;

            CBUFFER_START(UnityPerMaterial)
                float _Range;
            CBUFFER_END

            struct customV2f_img { float4 position : SV_POSITION; float2 uv : TEXCOORD0; float rise : TEXCOORD1; };

            customV2f_img Cover(appdata_img input)
            {
                v2f_img screen = vert_img(input);
                customV2f_img output;
                output.position = screen.pos;
                output.uv = screen.uv;
                output.rise = output.uv.y * float4(_ScreenParams.xy, 1 / _ScreenParams.xy).y / 100;
                return output;
            }

            half4 Ping(customV2f_img input) : SV_Target
            {
                float distance = LinearEyeDepth(tex2D(_CameraDepthTexture, input.uv).r);
                half4 color = tex2D(_MainTex, input.uv + 2 * _MainTex_TexelSize.xy);
                float depth = tex2D(_CameraDepthTexture, input.uv).r;
            #if !UNITY_REVERSED_Z
                depth = depth * 2 - 1;
            #endif
                color.rgb += 0.05 * ComputeWorldSpacePosition(input.uv, depth, InverseViewProjection());
                color.rgb += 0.3 * SampleSceneNormals(input.uv);
                return half4(lerp(color.rgb, UniversalLuminance(color.rgb), saturate(distance - _Range)) * (0.8 + 0.2 * sin(input.rise * UNITY_PI)), color.a);
            }
            ENDCG
        }
    }
}
