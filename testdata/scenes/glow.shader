Shader "Scenes/Glow"
{
    Properties
    {
        _MainTex ("Screen", 2D) = "white" {}
        _Tint ("Tint", Color) = (1, 0.5, 0.25, 1)
    }
    CGINCLUDE
    #include "UnityCG.cginc"
    sampler2D _MainTex, _Sharp;
    float4 _MainTex_TexelSize, _Tint;
    float2 _Direction;

    float4 blur(v2f_img i) : SV_Target
    {
        float2 reach = _Direction * _MainTex_TexelSize.xy;
        return float4((tex2D(_MainTex, i.uv - reach) + tex2D(_MainTex, i.uv + reach)).rgb / 2, 1);
    }

    float4 mix(v2f_img i) : SV_Target
    {
        return float4(tex2D(_MainTex, i.uv).rgb * _Tint.rgb * 0.6 + tex2D(_Sharp, i.uv * 1.25).rgb * 0.4, 1);
    }
    ENDCG
    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        Pass
        {
            Name "Blur"
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment blur
            ENDCG
        }
        Pass
        {
            Name "Mix"
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment mix
            ENDCG
        }
    }
}
