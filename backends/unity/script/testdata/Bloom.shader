// The same three passes for Built-in.
Shader "Test/Bloom"
{
    Properties { _MainTex ("Screen", 2D) = "white" {} }
    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        CGINCLUDE
        #include "UnityCG.cginc"
        #pragma vertex vert_img
        #pragma fragment frag
        sampler2D _MainTex, _Sharp;
        float2 _Direction;
        ENDCG
        Pass
        {
            Name "Blur"
            CGPROGRAM
            float4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv + _Direction / _ScreenParams.xy); }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            float4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv) + tex2D(_Sharp, i.uv); }
            ENDCG
        }
        Pass
        {
            Name "Add"
            Blend One One
            CGPROGRAM
            float4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv); }
            ENDCG
        }
    }
}
