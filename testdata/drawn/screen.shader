Shader "Test/Screen"
{
    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex, _CameraDepthTexture, _CameraDepthNormalsTexture;
        ENDCG
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { float f = i.uv.x * i.uv.y * i.uv.y * 40; return float4(ddx(f) + 0.3, ddy(f) + 0.3, fwidth(f), 1); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return float4(i.pos.xy / _ScreenParams.xy, i.pos.z * 20, i.pos.w * 0.5); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { float depth; float3 n; DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, i.uv), depth, n); return float4(LinearEyeDepth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, i.uv)) / 20, n.xy + 0.5, 1); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { if (i.uv.x > i.uv.y + 0.1) return 0.5; clip(i.uv - 0.21); return tex2Dproj(_MainTex, float4(i.uv, 0, 1.2)); }
            ENDCG
        }
    }
}
