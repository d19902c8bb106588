// A Post Processing v2 effect.
Shader "Hidden/Test/Streak (Built-in)"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "white" {}
    }
    CGINCLUDE
    #include "UnityCG.cginc"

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

    float PositivePow(float base, float power) { return pow(max(abs(base), FLT_EPSILON), power); }
    float2 PositivePow(float2 base, float2 power) { return pow(max(abs(base), FLT_EPSILON), power); }
    float3 PositivePow(float3 base, float3 power) { return pow(max(abs(base), FLT_EPSILON), power); }
    float4 PositivePow(float4 base, float4 power) { return pow(max(abs(base), FLT_EPSILON), power); }

    Texture2D _MainTex; SamplerState sampler_MainTex;
    float4 _MainTex_TexelSize;
    float _Reach;

    struct Taps { float4 vertex : SV_POSITION; float2 uv : TEXCOORD0; float2 beside : TEXCOORD1; };

    Taps Spread(appdata_img input)
    {
        v2f_img screen = vert_img(input);
        Taps o;
        o.vertex = screen.pos;
        o.uv = screen.uv;
        o.beside = o.uv + float2(0.02, 0.05) * (1 + _Reach);
        return o;
    }

    float4 Brightest(Taps i) : SV_Target
    {
        return max(_MainTex.Sample(sampler_MainTex, i.uv), _MainTex.Sample(sampler_MainTex, i.beside));
    }

    float4 Soften(v2f_img i) : SV_Target
    {
        return PositivePow(DownsampleBox4Tap(_MainTex, sampler_MainTex, i.uv, _MainTex_TexelSize.xy), 0.8);
    }
    ENDCG

    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        Pass
        {
            CGPROGRAM
            #pragma vertex Spread
            #pragma fragment Brightest
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment Soften
            ENDCG
        }
    }
}
