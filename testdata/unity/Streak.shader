// A Post Processing v2 effect.
Shader "Hidden/Test/Streak"
{
    HLSLINCLUDE
    #include "Packages/com.unity.postprocessing/PostProcessing/Shaders/StdLib.hlsl"
    #include "Packages/com.unity.postprocessing/PostProcessing/Shaders/Sampling.hlsl"

    TEXTURE2D_SAMPLER2D(_MainTex, sampler_MainTex);
    float4 _MainTex_TexelSize;
    float _Reach;

    struct Taps { float4 vertex : SV_POSITION; float2 uv : TEXCOORD0; float2 beside : TEXCOORD1; };

    Taps Spread(AttributesDefault v)
    {
        Taps o;
        o.vertex = float4(v.vertex.xy, 0.0, 1.0);
        o.uv = TransformTriangleVertexToUV(v.vertex.xy);
    #if UNITY_UV_STARTS_AT_TOP
        o.uv = o.uv * float2(1.0, -1.0) + float2(0.0, 1.0);
    #endif
        o.uv = TransformStereoScreenSpaceTex(o.uv, 1.0);
        o.beside = o.uv + float2(0.02, 0.05) * (1 + _Reach);
        return o;
    }

    float4 Brightest(Taps i) : SV_Target
    {
        return max(SAMPLE_TEXTURE2D(_MainTex, sampler_MainTex, i.uv), SAMPLE_TEXTURE2D(_MainTex, sampler_MainTex, i.beside));
    }

    float4 Soften(VaryingsDefault i) : SV_Target
    {
        return PositivePow(DownsampleBox4Tap(TEXTURE2D_PARAM(_MainTex, sampler_MainTex), i.texcoordStereo, _MainTex_TexelSize.xy), 0.8);
    }
    ENDHLSL

    SubShader
    {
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
            #pragma vertex VertDefault
            #pragma fragment Soften
            ENDHLSL
        }
    }
}
