// A Built-in mesh shader with a grab, fog, an outline pass and a property that URP has a use for.
Shader "Test/Glass"
{
    Properties
    {
        _MainTex ("Pattern", 2D) = "white" {}
        _Bend ("Bend", Range(0, 0.1)) = 0.05
        _ScreenSize ("Border", Range(0, 0.3)) = 0.1
    }
    SubShader
    {
        Tags { "RenderType"="Opaque" }
        GrabPass { "_Behind" }

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #include "Shared.cginc"
            #include "UnityLightingCommon.cginc"

            uniform sampler2D _MainTex, _Behind;
            CBUFFER_START(Tiling) float4 _MainTex_ST; CBUFFER_END

            struct v2f
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float4 grab : TEXCOORD1;
                UNITY_FOG_COORDS(2)
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                UNITY_INITIALIZE_OUTPUT(v2f, o);
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                o.grab = ComputeGrabScreenPos(o.pos);
                UNITY_TRANSFER_FOG(o, o.pos);
                return o;
            }

            fixed4 frag(v2f i) : COLOR
            {
                const float one = 1, HALF_PI = 1.5 * one;
                i.grab.xy += (Smear(_MainTex, i.uv).rg - 0.5) * _Bend * HALF_PI * i.grab.w;
                fixed4 color = tex2Dproj(_Behind, UNITY_PROJ_COORD(i.grab)) * (0.5 + 0.5 * _LightColor0);
                UNITY_APPLY_FOG(i.fogCoord, color);
                return color;
            }
            ENDCG
        }

        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            #if SHADER_TARGET > 20
            float _ScreenSize;
            #else
            half _ScreenSize;
            #endif

            void vert(inout float4 vertex : POSITION, inout float2 uv : TEXCOORD0) { vertex = UnityObjectToClipPos(vertex); }
            fixed4 frag(float4 vertex : SV_POSITION, float2 uv : TEXCOORD0) : SV_Target { return fixed4(uv, 0, uv.x < _ScreenSize); }
            ENDCG
        }

        Pass
        {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            struct v2f { V2F_SHADOW_CASTER; };
            v2f vert(appdata_base v) { v2f o; TRANSFER_SHADOW_CASTER(o) return o; }
            float4 frag(v2f i) : SV_Target { SHADOW_CASTER_FRAGMENT(i) }
            ENDCG
        }
    }
    Fallback "Diffuse"
}
