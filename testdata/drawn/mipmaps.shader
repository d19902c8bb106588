Shader "Test/Mipmaps"
{
    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _Tex;
        Texture2D _Smooth;
        SamplerState trilinear_repeat;
        sampler3D _Volume;
        samplerCUBE _Sky;
        ENDCG
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return tex2Dlod(_Tex, float4(i.uv, 0, floor(i.uv.x * 8))); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return _Smooth.SampleLevel(trilinear_repeat, i.uv, i.uv.x * 5); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return tex2Dbias(_Tex, float4(i.uv, 0, 4)); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return tex2Dgrad(_Tex, i.uv, float2(8.0 / 96, 0), float2(0, 0.01)); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return (tex3Dlod(_Volume, float4(i.uv, 0.3, 1)) + texCUBElod(_Sky, float4(i.uv * 4 - 2, 1, 1))) / 2; }
            ENDCG
        }
    }
}
