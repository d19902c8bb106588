Shader "Water"
{
    Properties
    {
        [Toggle(FOAM)] _Foam ("Foam", Float) = 1
        _FoamTex ("Foam", 2D) = "white" {}
        _Depth ("Depth", Range(0, 1)) = 0.5
    }
    SubShader { Pass {
        CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #pragma shader_feature FOAM
        #pragma multi_compile WAVES_LOW WAVES_HIGH
        #include "UnityCG.cginc"
        sampler2D _FoamTex, _MainTex;
        float _Depth;
        float4 frag(v2f_img i) : SV_Target
        {
            float4 color = tex2D(_MainTex, i.uv);
        #if FOAM
            color.r = tex2D(_FoamTex, i.uv).r;
        #endif
        #if WAVES_HIGH
            color.g = _Depth;
        #endif
            return color;
        }
        ENDCG
    } }
}
