Shader "Linear"
{
    Properties { _Tint ("Tint", Color) = (0.8, 0.4, 0.02, 1) }
    SubShader { Pass {
        CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include "UnityCG.cginc"
        float4 _Tint;
        float4 frag(v2f_img i) : SV_Target { return float4(_Tint.rgb * i.uv.x, 1); }
        ENDCG
    } }
}
