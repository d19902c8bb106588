Shader "Tests/Chain"
{
    Properties { _Tint ("Tint", Color) = (1, 1, 1, 1) }
    SubShader
    {
        ZTest Always
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex, _Sharp;
        float4 _MainTex_TexelSize, _Tint;
        float2 _Step;
        ENDCG

        Pass
        {
            Name "Shift"
            Blend One One
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return 0.5 * tex2D(_MainTex, i.uv + _Step * _MainTex_TexelSize.xy); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return lerp(tex2D(_MainTex, i.uv), tex2D(_Sharp, i.uv), i.uv.x) * _Tint; }
            ENDCG
        }
    }
}
