Shader "Test/Stencil"
{
    SubShader
    {
        CGINCLUDE
        struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };
        v2f vert(float4 p : POSITION, float2 uv : TEXCOORD0) { v2f o = { UnityObjectToClipPos(p), uv }; return o; }
        float4 frag(v2f i) : COLOR { return float4(i.uv * 1.4 - 0.2, 0.3, 1.2 * i.uv.x - 0.1); }
        float4 disc(v2f i) : SV_Target { clip(0.3 - length(i.uv - 0.4)); return 1; }
        float4 green() : SV_Target { return float4(0, 1, 0, 1); }
        ENDCG
        Pass
        {
            ZWrite Off ColorMask 0 Stencil { Ref 5 Pass Replace ZFail IncrSat }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment disc
            ENDCG
        }
        Pass
        {
            Stencil { Ref 5 Comp Equal }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
        Pass
        {
            ZTest Always Stencil { Ref 3 ReadMask 5 Comp Equal WriteMask 0 }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment green
            ENDCG
        }
    }
}
