// Embers: sparks that drift up a sprite.
Shader "Tests/Embers"
{
    Properties
    {
        _MainTex ("Sprite", 2D) = "white" {}
        _Tint ("Tint", Color) = (1, 0.5, 0.1, 1)
        _Layers ("Layers", Range(1, 4)) = 3
        _Shape ("Size, speed", Vector) = (0.3, 0.2, 0, 0)
    }
    SubShader
    {
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            ZTest Always

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            #define CELLS 5 // across the sprite
            // How much dimmer each layer is than the last.
            #define FALLOFF 0.6
            #define _Size _Shape.x
            #define _Speed _Shape.y

            sampler2D _MainTex; // its alpha masks the sparks
            float4 _MainTex_ST, _Shape;
            fixed4 _Tint;
            float _Layers;

            struct appdata
            {
                float4 vertex : POSITION;
                float3 normal : NORMAL;
                float2 uv : TEXCOORD0;
            };

            // What each pixel needs.
            struct v2f
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 normal : TEXCOORD1;
            };

            v2f vert(appdata v)
            {
                v2f o;
                UNITY_INITIALIZE_OUTPUT(v2f, o);
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.uv, _MainTex);
                o.normal = UnityObjectToWorldNormal(v.normal); // for a lit version
                return o;
            }

            void turn(inout float2 p, float angle)
            {
                float s, c;
                sincos(angle, s, c);
                p = float2(c * p.x - s * p.y, s * p.x + c * p.y);
            }

            float spark(float3 p)
            {
                turn(p.xy, p.z * UNITY_HALF_PI * .1);
                float distance = length(frac(p.xy * CELLS) - 0.5);
                return distance < _Size ? 1 - distance / _Size : 0;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                const float lift = 0.25;
                fixed4 color = tex2D(_MainTex, i.uv);

                // Farther layers are dimmer.
                float glow = 0, strength = 1;
                for (int layer = 0; layer < _Layers; layer++, strength *= FALLOFF)
                    glow += strength * spark(float3(i.uv.x, i.uv.y - _Time.y * _Speed, layer)); // rising

                color.rgb += _Tint * glow;
                return lerp(float4(color.rgb * (1 - lift) + lift * _Tint.rgb, color.a * color.a), color, smoothstep(0.9, 0.1, abs(i.uv.y - 0.5)));
            }
            ENDCG
        }
    }
}
