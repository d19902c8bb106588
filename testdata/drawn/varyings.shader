Shader "Test/Varyings"
{
    SubShader
    {
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex;
        float4 _MainTex_ST;
        struct Inner { float2 taps[2]; };
        struct Many { float4 pos : SV_POSITION; Inner inner : TEXCOORD0; float2x2 frame : TEXCOORD2; nointerpolation float first : TEXCOORD4; int id : TEXCOORD5; };
        Many many(appdata_full v)
        {
            Many o = { UnityObjectToClipPos(v.vertex), v.texcoord.xy, v.texcoord.yx, v.normal.z, v.tangent.x, v.vertex.xy, v.texcoord.x + 0.25, 3 };
            return o;
        }
        float4 fromMany(Many i) : SV_Target { return float4(mul(i.frame, i.inner.taps[1]) * 0.5 + 0.5, i.inner.taps[0].x * i.first, i.id / 4.0); }
        void curved(float4 p : POSITION, inout float2 uv : TEXCOORD0, inout fixed4 color : COLOR, out float4 pos : SV_POSITION)
        {
            pos = UnityObjectToClipPos(p);
            uv = TRANSFORM_TEX(uv, _MainTex) * length(p.xy + float2(0.3, 0.1));
        }
        fixed4 tinted(float2 uv : TEXCOORD0, fixed4 color : COLOR, fixed facing : VFACE) : SV_Target { return tex2D(_MainTex, uv) * color * facing; }
        float4 fromPosition(UNITY_VPOS_TYPE at : VPOS) : SV_Target { return float4(frac(at.xy / 32), (at.z - 0.9) * 10, at.w / 10); }
        float4 search(float2 uv : TEXCOORD0) : SV_Target { for (float t = uv.x; ; t += 0.25) { clip(0.9 - t); if (t > uv.y) return t; } }
        ENDCG
        Pass
        {
            Cull Back
            CGPROGRAM
            #pragma vertex many
            #pragma fragment fromMany
            ENDCG
        }
        Pass
        {
            Cull Off
            CGPROGRAM
            #pragma vertex curved
            #pragma fragment tinted
            ENDCG
        }
        Pass
        {
            ZTest Less
            CGPROGRAM
            #pragma vertex curved
            #pragma fragment fromPosition
            ENDCG
        }
        Pass
        {
            ZWrite Off
            CGPROGRAM
            #pragma vertex curved
            #pragma fragment search
            ENDCG
        }
    }
}
