// Draws a sprite as DrawImage does.
Shader "Sprite"
{
    Properties { _MainTex ("Sprite", 2D) = "white" {} }
    SubShader { Cull Off ZTest Always
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex;
        struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float4 color : COLOR; };
        v2f vert(appdata_full v) { v2f o; o.pos = UnityObjectToClipPos(v.vertex); o.uv = v.texcoord; o.color = v.color; return o; }
        float4 frag(v2f i) : SV_Target { return tex2D(_MainTex, i.uv) * i.color; }
        ENDCG
        Pass { Name "BLENDED" Blend SrcAlpha OneMinusSrcAlpha CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
        ENDCG }
        Pass { Name "OPAQUE" ZTest LEqual CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
        ENDCG }
        Pass { Blend DstColor OneMinusSrcColor, One One BlendOp RevSub, Min CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
        ENDCG }
    }
}
