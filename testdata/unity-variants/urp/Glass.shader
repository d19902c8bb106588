// A Built-in mesh shader with a grab, fog, an outline pass and a property that URP has a use for.
Shader "Test/Glass (URP)"
{
    Properties
    {
        _MainTex ("Pattern", 2D) = "white" {}
        _Bend ("Bend", Range(0, 0.1)) = 0.05
        _CustomScreenSize ("Border", Range(0, 0.3)) = 0.1
    }

    HLSLINCLUDE
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

    CBUFFER_START(UnityPerMaterial)
        // How far the picture is bent.
        float _Bend;
        float4 _MainTex_ST;
        float _CustomScreenSize;
    CBUFFER_END

    float _Wind; // a script sets this

    struct appdata_base
    {
        float4 vertex : POSITION;
        float3 normal : NORMAL;
        float4 texcoord : TEXCOORD0;
        UNITY_VERTEX_INPUT_INSTANCE_ID
    };
    ENDHLSL

    SubShader
    {
        Tags { "RenderType"="Opaque" "Queue" = "Transparent" "RenderPipeline" = "UniversalPipeline" }

        Pass
        {
            Tags { "LightMode" = "SRPDefaultUnlit" }
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #include "Shared.hlsl"

            TEXTURE2D(_MainTex);
            SAMPLER(sampler_MainTex);

            struct v2f
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float4 grab : TEXCOORD1;
                float fogCoord : TEXCOORD2;
                UNITY_VERTEX_OUTPUT_STEREO
            };

            v2f vert(appdata_base v)
            {
                UNITY_SETUP_INSTANCE_ID(v);
                v2f o;
                ZERO_INITIALIZE(v2f, o);
                UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
                o.pos = TransformObjectToHClip(v.vertex.xyz);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                o.grab = GetVertexPositionInputs(v.vertex.xyz).positionNDC;
                o.fogCoord = ComputeFogFactor(o.pos.z);
                return o;
            }

            half4 frag(v2f i) : SV_Target
            {
                UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
                const float one = 1, CUSTOM_HALF_PI = 1.5 * one;
                i.grab.xy += (Smear(TEXTURE2D_ARGS(_MainTex, sampler_MainTex), i.uv).rg - 0.5) * _Bend * CUSTOM_HALF_PI * i.grab.w;
                half4 color = half4(SampleSceneColor(i.grab.xy / i.grab.w), 1) * (0.5 + 0.5 * _MainLightColor);
                color.rgb = MixFog(color.rgb, i.fogCoord);
                return color;
            }
            ENDHLSL
        }

        Pass
        {
            Tags { "LightMode" = "UniversalForward" }
            Blend SrcAlpha OneMinusSrcAlpha
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            void vert(inout float4 vertex : POSITION, inout float2 uv : TEXCOORD0) { vertex = TransformObjectToHClip(vertex.xyz); }
            half4 frag(float4 vertex : SV_POSITION, float2 uv : TEXCOORD0) : SV_Target { return half4(uv, 0, uv.x < _CustomScreenSize); }
            ENDHLSL
        }
    }
    Fallback "Universal Render Pipeline/Lit"
}
