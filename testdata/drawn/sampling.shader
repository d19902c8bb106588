Shader "Test/Sampling"
{
    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        CGINCLUDE
        #include "UnityCG.cginc"
        Texture2D _Tex;
        SamplerState point_repeat, linear_clamp, linear_mirror, point_mirroronce, linear_mirroronce, linear_clampU_repeatV, sampler_Tex;
        float4 beyond(SamplerState state, float2 uv) { return _Tex.Sample(state, uv * 3.1 - 1.03); }
        ENDCG
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return (beyond(point_repeat, i.uv) + beyond(linear_clamp, i.uv) + beyond(linear_mirror, i.uv)) / 3; }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return (beyond(point_mirroronce, i.uv) + beyond(linear_mirroronce, i.uv) + beyond(linear_clampU_repeatV, i.uv)) / 3; }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { float w, h; _Tex.GetDimensions(w, h); return _Tex.Load(int3(i.pos.xy - 7, 0)) * w / 96 * h / 80; }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return (_Tex.GatherGreen(sampler_Tex, i.uv * 0.3) + _Tex.Sample(sampler_Tex, i.uv, int2(3, -2))) / 2; }
            ENDCG
        }
    }
}
