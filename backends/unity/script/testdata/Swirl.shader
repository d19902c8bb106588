// One pass, with a property or a uniform of each kind.
Shader "Test/Swirl"
{
    Properties
    {
        _MainTex ("Screen", 2D) = "white" {}
        [Header(Shape)] _Center ("Centre", Vector) = (0.5, 0.25, 0, 0)
        _Radius ("Radius", Range(0, 1)) = 0.25
        _Angle ("Angle", Range(-1, 1)) = 0
        [IntRange] _Turns ("Turns", Range(1, 8)) = 3
        _Seed ("Seed", Integer) = 7
        [Space] [HDR] _Glow ("Glow", Color) = (2, 1, 0.5, 1)
        _Noise ("Noise", 2D) = "gray" {}
        [Toggle] _Invert ("Invert", Float) = 1
        [ToggleOff(_FLAT)] _Shade ("Shade", Float) = 1
        [KeywordEnum(None, Soft Edge)] _Rim ("Rim", Float) = 1
        [Enum(Red, 0, Blue, 2)] _Channel ("Channel", Float) = 2
        [Enum(UnityEngine.Rendering.CullMode)] [HideInInspector] _Cull ("Cull", Float) = 0
    }
    SubShader
    {
        Cull [_Cull] ZWrite Off ZTest Always
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma multi_compile _ _INVERT_ON
            #pragma multi_compile _ _FLAT
            #pragma multi_compile _RIM_NONE _RIM_SOFT_EDGE
            #pragma multi_compile _ USE_DEPTH
            #pragma multi_compile TAPS_FEW TAPS_MANY
            #pragma multi_compile_fog
            #include "UnityCG.cginc"

            sampler2D _MainTex, _Noise, _Ramp, _CameraDepthTexture;
            float4 _MainTex_TexelSize, _Noise_ST, _Glow, _EdgeColor;
            float2 _Center, _Points[2];
            float3 _Second;
            float _Radius, _Angle, _Turns, _Channel, _Weights[3], _Name;
            int _Seed;
            uint _Mask;
            bool _Debug;
            float2x2 _Turn;
            float3x4 _Grade;

            float4 frag(v2f_img i) : SV_Target
            {
                float2 uv = mul(_Turn, i.uv - _Center) * _Radius + _Points[1] + _Second.xy + _MainTex_TexelSize.xy * _Time.y;
                float4 color = tex2D(_MainTex, uv) * tex2D(_Noise, TRANSFORM_TEX(uv, _Noise)) * tex2D(_Ramp, uv) * _Glow + _EdgeColor;
                color.rgb = mul(_Grade, color) * (_Angle + _Turns + _Seed + _Mask + _Channel + _Weights[2] + _Debug + _Name);
            #if USE_DEPTH
                color *= tex2D(_CameraDepthTexture, uv).r;
            #endif
                return color;
            }
            ENDCG
        }
    }
}
