Shader "Test/Layers"
{
    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler3D _Volume;
        samplerCUBE _Sky;
        UNITY_DECLARE_TEX2DARRAY(_Sheets);
        ENDCG
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return tex3D(_Volume, float3(i.uv * 1.5, i.uv.x * 2 - i.uv.y)); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { float2 a = (i.uv - 0.5) * float2(6.4, 3.1); return texCUBE(_Sky, float3(sin(a.x) * cos(a.y), sin(a.y), cos(a.x) * cos(a.y))); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return UNITY_SAMPLE_TEX2DARRAY(_Sheets, float3(i.uv * 2, i.uv.x * 8 - 1.2)); }
            ENDCG
        }
    }
}
