// A post effect for the Built-in pipeline: Graphics.Blit(source, destination, material) in OnRenderImage.
Shader "Shaderport/Black Hole"
{
    Properties
    {
        [HideInInspector] _MainTex ("Screen", 2D) = "white" {}

        _HoleA ("Hole A (viewport x, y, radius, spin)", Vector) = (0.52, 0.5, 0.46, 1)
        _HoleB ("Hole B (radius 0 is off)", Vector) = (0.17, 0.3, 0.22, -1)
        _HoleC ("Hole C (radius 0 is off)", Vector) = (0.85, 0.7, 0, 1)

        _Swirl ("Swirl (radians)", Range(0, 12)) = 5
        _Pull ("Inward Pull", Range(0, 2)) = 0.8
        _Falloff ("Falloff", Range(0.5, 4)) = 2
        _Horizon ("Horizon (share of the radius)", Range(0.01, 0.5)) = 0.16
        _RingColor ("Ring", Color) = (1, 0.62, 0.25, 1)

        _Flow ("Flow (radians each cycle)", Range(0, 4)) = 1.5
        _Speed ("Speed (cycles each second)", Range(-2, 2)) = 0.5
        _Phase ("Phase (cycles)", Range(0, 1)) = 0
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
            float4 _HoleA, _HoleB, _HoleC;
            float _Swirl, _Pull, _Falloff, _Horizon;
            fixed4 _RingColor;
            float _Flow, _Speed, _Phase;

            // Measures in screen heights, so that holes are round.
            float2 aspect()
            {
                return float2(_MainTex_TexelSize.z / _MainTex_TexelSize.w, 1.0);
            }

            // Returns where the light that arrives at uv came from.
            float2 bend(float2 uv, float4 hole, float twist)
            {
                float2 offset = (uv - hole.xy) * aspect();
                float dist = length(offset);
                if (dist >= hole.z)
                    return uv;

                float falloff = pow(1.0 - dist / hole.z, _Falloff);
                float s, c;
                sincos(twist * falloff * hole.w, s, c);
                offset = mul(float2x2(c, -s, s, c), offset);
                // Looking farther out draws the picture inward.
                return hole.xy + offset * (1.0 + _Pull * falloff) / aspect();
            }

            fixed4 bentPicture(float2 uv, float4 holes[3], float age)
            {
                for (int i = 0; i < 3; i++)
                    uv = bend(uv, holes[i], _Swirl + _Flow * (age - 0.5));

                // Stay a texel inside the edge, whatever the wrap mode is.
                float2 margin = abs(_MainTex_TexelSize.xy);
                return tex2D(_MainTex, clamp(uv, margin, 1.0 - margin));
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                float4 holes[3] = { _HoleA, _HoleB, _HoleC };

                // Two layers wind up half a cycle apart, and each starts over while it is faded out.
                // So the picture repeats with each cycle, and a host that runs for hours can set
                // _Speed to 0 and feed _Phase wrapped to [0, 1): no angle ever grows large.
                float age = frac(_Phase + _Time.y * _Speed);
                fixed4 color = lerp(bentPicture(i.uv, holes, age), bentPicture(i.uv, holes, frac(age + 0.5)), abs(2.0 * age - 1.0));

                for (int n = 0; n < 3; n++)
                {
                    if (holes[n].z <= 0.0)
                        continue;
                    float reach = length((i.uv - holes[n].xy) * aspect()) / (holes[n].z * _Horizon); // 1 at the horizon
                    float ring = 1.0 - smoothstep(0.0, 0.45, abs(reach - 1.1));
                    color = lerp(fixed4(0, 0, 0, 1), color, smoothstep(0.9, 1.8, reach));
                    color.rgb += _RingColor.rgb * _RingColor.a * ring * ring;
                }
                return color;
            }
            ENDCG
        }
    }
}
