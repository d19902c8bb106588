Shader "Test/Depth"
{
    SubShader
    {
        CGINCLUDE
        struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };
        v2f vert(float4 p : POSITION, float2 uv : TEXCOORD0) { v2f o = { UnityObjectToClipPos(p), uv }; return o; }
        float4 frag(v2f i) : COLOR { return float4(i.uv * 1.4 - 0.2, 0.3, 1.2 * i.uv.x - 0.1); }
        v2f through(float4 p : POSITION, float2 uv : TEXCOORD0) { return vert(float4(p.x, -0.1, p.y * 6, 1), uv); }
        v2f folded(float4 p : POSITION, float2 uv : TEXCOORD0) { return vert(float4(p.x > 0 && p.y < 0 ? float2(-0.6, 0.2) : p.xy, 0, 1), uv); }
        float4 sided(v2f i, bool front : SV_IsFrontFace) : SV_Target { return float4(i.uv, front, 1); }
        float4 carved(v2f i, out float depth : SV_Depth) : SV_Target { depth = 0.86 + 0.14 * i.uv.y; return frag(i); }
        ENDCG
        Pass
        {
            Cull Off
            CGPROGRAM
            #pragma vertex through
            #pragma fragment sided
            ENDCG
        }
        Pass
        {
            Cull Off ZTest Always ZWrite Off
            CGPROGRAM
            #pragma vertex folded
            #pragma fragment sided
            ENDCG
        }
        Pass
        {
            Cull Front
            CGPROGRAM
            #pragma vertex folded
            #pragma fragment sided
            ENDCG
        }
        Pass
        {
            ZTest Greater
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
        Pass
        {
            ZWrite On
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment carved
            ENDCG
        }
        Pass
        {
            Blend SrcAlphaSaturate OneMinusSrcAlpha ColorMask RB Offset -1, -1
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
    }
}
