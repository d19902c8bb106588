// The second pass reads what the first drew.
Shader "Tests/Grabs"
{
    SubShader
    {
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _GrabTexture;
        float4 _GrabTexture_TexelSize;
        float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
        float4 behind(float4 p) { return tex2D(_GrabTexture, (p.xy + float2(9, 4)) * _GrabTexture_TexelSize.xy); }
        ENDCG

        GrabPass { }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float4 frag(float4 p : SV_POSITION) : SV_Target { return behind(p).gbra; }
            ENDCG
        }
        GrabPass { }
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            float4 frag(float4 p : SV_POSITION) : SV_Target { return float4(behind(p).rgb, 0.7); }
            ENDCG
        }
    }
}
