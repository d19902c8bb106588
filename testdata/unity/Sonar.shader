// A URP post effect that builds its own triangle.
Shader "Test/Sonar"
{
    Properties
    {
        _Range ("Range", Range(1, 20)) = 9
    }
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Pass
        {
            ZTest Always ZWrite Off Cull Off

            HLSLPROGRAM
            #pragma vertex Cover
            #pragma fragment Ping
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"

            CBUFFER_START(UnityPerMaterial)
                float _Range;
            CBUFFER_END

            struct v2f_img { float4 position : SV_POSITION; float2 uv : TEXCOORD0; float rise : TEXCOORD1; };

            v2f_img Cover(Attributes input)
            {
                v2f_img output;
                output.position = GetFullScreenTriangleVertexPosition(input.vertexID);
                output.uv = GetFullScreenTriangleTexCoord(input.vertexID);
                output.rise = output.uv.y * _ScreenSize.y / 100;
                return output;
            }

            half4 Ping(v2f_img input) : SV_Target
            {
                real distance = LinearEyeDepth(SampleSceneDepth(input.uv), _ZBufferParams);
                half4 color = SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, input.uv + 2 * _BlitTexture_TexelSize.xy);
                float depth = SampleSceneDepth(input.uv);
            #if !UNITY_REVERSED_Z
                depth = depth * 2 - 1;
            #endif
                color.rgb += 0.05 * ComputeWorldSpacePosition(input.uv, depth, UNITY_MATRIX_I_VP);
                color.rgb += 0.3 * SampleSceneNormals(input.uv);
                return half4(lerp(color.rgb, Luminance(color.rgb), saturate(distance - _Range)) * (0.8 + 0.2 * sin(input.rise * PI)), color.a);
            }
            ENDHLSL
        }
    }
}
