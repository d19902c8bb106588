// _MainTex is a sprite in the first pass, and a post effect's source in the second.
Shader "Tests/Roles"
{
    SubShader
    {
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex;
        float4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv); }
        ENDCG

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            v2f_img vert(appdata_img v) { v2f_img o; o.pos = UnityObjectToClipPos(v.vertex); o.uv = v.texcoord; return o; }
            ENDCG
        }
        Pass
        {
            ZTest Always
            ColorMask G
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            ENDCG
        }
    }
}
