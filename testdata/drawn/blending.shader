Shader "Test/Blending"
{
    SubShader
    {
        CGINCLUDE
        struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };
        v2f vert(float4 p : POSITION, float2 uv : TEXCOORD0) { v2f o = { UnityObjectToClipPos(p), uv }; return o; }
        float4 frag(v2f i) : COLOR { return float4(i.uv * 1.4 - 0.2, 0.3, 1.2 * i.uv.x - 0.1); }
        ENDCG
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
        Pass
        {
            Blend One One BlendOp RevSub
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
        Pass
        {
            Blend DstColor SrcColor, OneMinusDstAlpha DstAlpha
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
        Pass
        {
            Blend SrcAlpha OneMinusSrcColor ColorMask RGB
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
        Pass
        {
            BlendOp Min, Max
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
        Pass
        {
            Blend OneMinusDstColor One BlendOp Sub ZTest Always
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
        Pass
        {
            ColorMask A
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ENDCG
        }
    }
}
