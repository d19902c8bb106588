// A Built-in post effect with a vertex function of its own.
Shader "Test/Mist (Built-in)"
{
    Properties
    {
        _MainTex ("Source", 2D) = "white" {}
        _Tint ("Tint", Color) = (0.6, 0.7, 0.9, 1)
        _Bend ("Bend", Range(0, 0.1)) = 0.03
        [Toggle(GREY)] _Grey ("Grey", Float) = 0
    }

    CGINCLUDE
    #include "Shared.cginc"

    sampler2D _MainTex;
    float4 _MainTex_ST;
    half4 _MainTex_TexelSize;
    sampler2D_float _CameraDepthTexture;
    ENDCG

    SubShader
    {
        ZTest Always Cull Off ZWrite Off

        Pass
        {
            Name "Mist"
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma fragmentoption ARB_precision_hint_fastest
            #pragma multi_compile _ GREY

            fixed4 _Tint;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float2 depthUV : TEXCOORD1;
                float4 screen : TEXCOORD2;
            };

            Varyings vert(appdata_img v)
            {
                Varyings o;
                o.pos = mul(UNITY_MATRIX_MVP, v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex) + _MainTex_TexelSize.xy * 3;
                o.depthUV = v.texcoord;
                #if UNITY_UV_STARTS_AT_TOP
                if (_MainTex_TexelSize.y < 0)
                    o.depthUV.y = 1 - o.depthUV.y;
                #endif
                o.screen = ComputeScreenPos(o.pos);
                return o;
            }

            fixed4 frag(Varyings i) : SV_Target
            {
                float depth = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, i.depthUV));
                fixed4 color = Smear(_MainTex, i.uv);
            #ifdef GREY
                color.rgb = Luminance(color.rgb); // only with the keyword
            #endif
                return lerp(color, _Tint, saturate(depth / 30) * Sq(i.screen.y / i.screen.w));
            }
            ENDCG
        }

        Pass
        {
            Name "Invert"
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            struct appdata { float4 vertex : POSITION; float2 uv : TEXCOORD0; };
            struct v2f { float2 uv : TEXCOORD0; float4 vertex : SV_POSITION; };

            v2f vert(appdata v)
            {
                v2f o;
                o.vertex = UnityObjectToClipPos(v.vertex);
                o.uv = v.uv;
                return o;
            }

            half4 _Tint;
            sampler2D _CameraDepthNormalsTexture;

            fixed4 frag(v2f i) : SV_Target
            {
                float depth;
                float3 normal;
                DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, i.uv), depth, normal);
                return _Tint - tex2D(_MainTex, i.uv) * i.vertex.y / _ScreenParams.y + fixed4(normal * 0.3, -20 * depth);
            }
            ENDCG
        }
    }
}
