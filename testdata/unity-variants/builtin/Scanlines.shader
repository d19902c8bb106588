// A post effect for URP 12, which drew a mesh that was already in clip space.
Shader "Test/Scanlines (Built-in)"
{
    Properties
    {
        [HideInInspector] _MainTex ("Source", 2D) = "white" {}
    }
    SubShader
    {
        ZTest Always ZWrite Off Cull Off
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment Frag

            #include "UnityCG.cginc"

            sampler2D _MainTex;

            half4 Frag(v2f_img input) : SV_Target
            {
                return tex2D(_MainTex, input.uv) * (0.8 + 0.2 * sin(input.uv.y * 40));
            }
            ENDCG
        }
    }
}
