// A Built-in post effect with a vertex function of its own.
Shader "Test/Mist (URP)"
{
    Properties
    {
        _Tint ("Tint", Color) = (0.6, 0.7, 0.9, 1)
        _Bend ("Bend", Range(0, 0.1)) = 0.03
        [Toggle(GREY)] _Grey ("Grey", Float) = 0
    }

    HLSLINCLUDE
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
    #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"

    #if UNITY_VERSION < 202320
    float4 _BlitTexture_TexelSize; // later versions declare it
    #endif

    CBUFFER_START(UnityPerMaterial)
        // How far the picture is bent.
        float _Bend;
        half4 _Tint;
    CBUFFER_END

    float _Wind; // a script sets this

    #ifdef UNITY_COLORSPACE_GAMMA
    #define unity_ColorSpaceLuminance half4(0.22, 0.707, 0.071, 0)
    #else
    #define unity_ColorSpaceLuminance half4(0.0396819152, 0.45802179, 0.00609653955, 1)
    #endif

    half LegacyLuminance(half3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }

    float3 DecodeViewNormalStereo(float4 texel)
    {
        float2 projected = (texel.xy * 2 - 1) * 1.7777;
        float scale = 2.0 / (dot(projected, projected) + 1);
        return float3(projected * scale, scale - 1);
    }

    float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }

    void DecodeDepthNormal(float4 texel, out float depth, out float3 normal)
    {
        depth = DecodeFloatRG(texel.zw);
        normal = DecodeViewNormalStereo(texel);
    }

    // What Built-in's _CameraDepthNormalsTexture holds: the normal in view space, and two digits of the linear depth.
    float4 SampleSceneDepthNormals(float2 uv)
    {
        float3 normal = mul((float3x3)unity_WorldToCamera, SampleSceneNormals(uv));
        float depth = min(1 / (_ZBufferParams.x * SampleSceneDepth(uv) + _ZBufferParams.y), 0.99999);
        float fine = frac(depth * 255);
        return float4(normal.xy / (1 - normal.z) / 1.7777 * 0.5 + 0.5, depth - fine / 255, fine);
    }

    #include "Shared.hlsl"
    ENDHLSL

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        ZTest Always Cull Off ZWrite Off

        Pass
        {
            Name "Mist"
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ GREY

            struct CustomVaryings
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float2 depthUV : TEXCOORD1;
                float4 screen : TEXCOORD2;
                UNITY_VERTEX_OUTPUT_STEREO
            };

            CustomVaryings vert(Attributes input)
            {
                Varyings screen = Vert(input);
                CustomVaryings o;
                UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
                o.pos = screen.positionCS;
                o.uv = screen.texcoord + _BlitTexture_TexelSize.xy * 3;
                o.depthUV = screen.texcoord;
                o.screen = ComputeScreenPos(o.pos);
                return o;
            }

            half4 frag(CustomVaryings i) : SV_Target
            {
                UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
                float depth = LinearEyeDepth(SampleSceneDepth(i.depthUV), _ZBufferParams);
                half4 color = Smear(TEXTURE2D_ARGS(_BlitTexture, sampler_LinearClamp), i.uv);
            #ifdef GREY
                color.rgb = LegacyLuminance(color.rgb); // only with the keyword
            #endif
                return lerp(color, _Tint, saturate(depth / 30) * CustomSq(i.screen.y / i.screen.w));
            }
            ENDHLSL
        }

        Pass
        {
            Name "Invert"
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment frag

            half4 frag(Varyings i) : SV_Target
            {
                UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
                float depth;
                float3 normal;
                DecodeDepthNormal(SampleSceneDepthNormals(i.texcoord), depth, normal);
                return _Tint - SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, i.texcoord) * i.positionCS.y / _ScaledScreenParams.y + half4(normal * 0.3, -20 * depth);
            }
            ENDHLSL
        }
    }
}
