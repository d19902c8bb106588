// A Post Processing v2 effect.
Shader "Hidden/Test/Streak (URP)"
{
    HLSLINCLUDE
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
    #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"

    #if UNITY_VERSION < 202320
    float4 _BlitTexture_TexelSize; // later versions declare it
    #endif

    half4 SampleBeside(Texture2D map, SamplerState state, float2 uv, float2 offset)
    {
        return map.Sample(state, saturate(uv + offset));
    }

    half4 SumOfCorners(Texture2D map, SamplerState state, float2 uv, float2 reach)
    {
        return SampleBeside(map, state, uv, reach) + SampleBeside(map, state, uv, -reach) +
            SampleBeside(map, state, uv, reach * float2(1, -1)) + SampleBeside(map, state, uv, reach * float2(-1, 1));
    }

    half4 DownsampleBox4Tap(Texture2D map, SamplerState state, float2 uv, float2 texel) { return SumOfCorners(map, state, uv, texel) / 4; }

    #define FLT_EPSILON 1.192092896e-7

    float PostFxPositivePow(float base, float power) { return pow(max(abs(base), FLT_EPSILON), power); }
    float2 PostFxPositivePow(float2 base, float2 power) { return pow(max(abs(base), FLT_EPSILON), power); }
    float3 PostFxPositivePow(float3 base, float3 power) { return pow(max(abs(base), FLT_EPSILON), power); }
    float4 PostFxPositivePow(float4 base, float4 power) { return pow(max(abs(base), FLT_EPSILON), power); }

    float _Reach;

    struct Taps { float4 vertex : SV_POSITION; float2 uv : TEXCOORD0; float2 beside : TEXCOORD1; UNITY_VERTEX_OUTPUT_STEREO };

    Taps Spread(Attributes input)
    {
        Varyings screen = Vert(input);
        Taps o;
        UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
        o.vertex = screen.positionCS;
        o.uv = screen.texcoord;
        o.beside = o.uv + float2(0.02, 0.05) * (1 + _Reach);
        return o;
    }

    float4 Brightest(Taps i) : SV_Target
    {
        UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
        return max(SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, i.uv), SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, i.beside));
    }

    float4 Soften(Varyings i) : SV_Target
    {
        UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
        return PostFxPositivePow(DownsampleBox4Tap(TEXTURE2D_ARGS(_BlitTexture, sampler_LinearClamp), i.texcoord, _BlitTexture_TexelSize.xy), 0.8);
    }
    ENDHLSL

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off ZWrite Off ZTest Always
        Pass
        {
            HLSLPROGRAM
            #pragma vertex Spread
            #pragma fragment Brightest
            ENDHLSL
        }
        Pass
        {
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Soften
            ENDHLSL
        }
    }
}
