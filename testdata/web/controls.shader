// One of each kind of control, and each shows in the picture.
Shader "Tests/Controls"
{
    Properties
    {
        _MainTex ("Sprite", 2D) = "white" {}
        [Header(Look)]
        _Fade ("Fade", Range(0, 1)) = 0.8
        _Tint ("Tint", Color) = (1, 0.8, 0.6, 1)
        _Shift ("Shift", Vector) = (0, 0, 0, 0)
        [IntRange] _Bands ("Bands", Range(1, 8)) = 2
        [Header(Switches)]
        [Toggle(INVERT)] _Invert ("Invert", Float) = 0
        [KeywordEnum(Plain, Swapped, Broken)] _Order ("Order", Float) = 0
        [Enum(None, 0, Half, 0.5)] _Lift ("Lift", Float) = 0
        [Enum(UnityEngine.Rendering.BlendMode)] _Src ("Source Factor", Float) = 5
        [Enum(UnityEngine.Rendering.BlendMode)] _Dst ("Target Factor", Float) = 10
        _Spare ("Spare", Float) = 3
    }
    SubShader
    {
        Pass
        {
            Blend [_Src] [_Dst]
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma shader_feature INVERT
            #pragma multi_compile _ORDER_PLAIN _ORDER_SWAPPED _ORDER_BROKEN
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Tint, _Shift;
            float _Fade, _Bands, _Lift;
            struct Glow { float2 amount; int steps; };
            Glow _Glow;
            float2x2 _Skew;
            bool constructor;

            struct Pixel { float4 position : SV_POSITION; float2 uv : TEXCOORD0; };

            Pixel vert(appdata_base v)
            {
                Pixel o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                return o;
            }

            float4 frag(Pixel i) : SV_Target
            {
                float4 c = tex2D(_MainTex, i.uv + _Shift.xy + mul(_Skew, i.uv)) * _Tint;
                c.rg += _Glow.amount * _Glow.steps;
                c.b += _Lift + 0.05 * _Bands + 0.2 * _SinTime.w + (constructor ? 0.2 : 0);
            #if INVERT
                c.rgb = 1 - c.rgb;
            #endif
            #if _ORDER_SWAPPED
                c = c.gbra;
            #elif _ORDER_BROKEN
                c = missing;
            #endif
                return float4(c.rgb, c.a * _Fade);
            }
            ENDCG
        }
    }
}
