// Five by five filtered taps that fall between texels: little but sampling.
Shader "Bench/Wide Blur"
{
    Properties
    {
        _MainTex ("Screen", 2D) = "white" {}
        _Spread ("Texels between taps", Float) = 1.3
    }
    SubShader
    {
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_TexelSize;
            float _Spread;

            float4 frag(v2f_img i) : SV_Target
            {
                float4 sum = 0.0;
                float total = 0.0;
                for (int y = -2; y <= 2; y++)
                {
                    for (int x = -2; x <= 2; x++)
                    {
                        float weight = exp(-0.25 * (x * x + y * y));
                        sum += weight * tex2D(_MainTex, i.uv + float2(x, y) * _Spread * _MainTex_TexelSize.xy);
                        total += weight;
                    }
                }
                return sum / total;
            }
            ENDCG
        }
    }
}
