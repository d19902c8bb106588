// Spheres that melt into a ring over a floor, lit with a soft shadow: long loops whose length differs from pixel to pixel.
Shader "Bench/Ray Marcher"
{
    SubShader
    {
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            float melt(float a, float b)
            {
                float overlap = max(0.4 - abs(a - b), 0.0);
                return min(a, b) - overlap * overlap * 0.625;
            }

            float nearest(float3 p)
            {
                float3 bob = float3(sin(_Time.y), 0.9 + 0.3 * cos(_Time.y), 0.0);
                float spheres = min(length(p - bob) - 0.55, length(p - float3(-1.2, 0.4, 0.8)) - 0.4);
                float ring = length(float2(length(p.xz) - 1.1, p.y - 0.5)) - 0.18;
                return min(melt(spheres, ring), p.y);
            }

            float3 normalAt(float3 p)
            {
                float2 e = float2(0.005, 0.0);
                return normalize(float3(nearest(p + e.xyy), nearest(p + e.yxy), nearest(p + e.yyx)) - nearest(p));
            }

            float shadow(float3 p, float3 light)
            {
                float lit = 1.0, travelled = 0.05;
                for (int i = 0; i < 24 && travelled < 6.0; i++)
                {
                    float gap = nearest(p + light * travelled);
                    lit = min(lit, 8.0 * gap / travelled);
                    travelled += clamp(gap, 0.04, 0.5);
                }
                return saturate(lit);
            }

            float4 frag(v2f_img i) : SV_Target
            {
                float3 eye = float3(0.0, 1.6, -4.0), sky = float3(0.5, 0.7, 0.9);
                float3 ray = normalize(float3((i.uv - float2(0.5, 0.75)) * _ScreenParams.xy / _ScreenParams.y, 1.0));
                float travelled = 0.0;
                for (int n = 0; n < 80; n++)
                {
                    float gap = nearest(eye + ray * travelled);
                    if (gap < 0.001 || travelled > 20.0)
                        break;
                    travelled += gap;
                }
                if (travelled > 20.0)
                    return float4(sky, 1.0);

                float3 p = eye + ray * travelled, light = normalize(float3(0.5, 0.8, -0.4));
                float3 color = float3(0.9, 0.6, 0.4) * (0.15 + saturate(dot(normalAt(p), light)) * shadow(p, light));
                return float4(lerp(sky, color, exp(-0.01 * travelled * travelled)), 1.0);
            }
            ENDCG
        }
    }
}
