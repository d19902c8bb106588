// Shimmering air for URP, on a quad or a particle. Turn on Opaque Texture and Depth Texture in the URP asset.
Shader "Shaderport/Heat Haze"
{
    Properties
    {
        _NoiseTex ("Noise (R)", 2D) = "gray" {}
        [NoScaleOffset] _MaskTex ("Mask (A)", 2D) = "white" {}
        _Strength ("Strength (screens, one unit away)", Range(0, 1)) = 0.4
        _Rise ("Rise (tiles each second)", Range(0, 2)) = 0.35
        [ToggleUI] _ShowOffset ("Show Offset", Float) = 0
    }
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Transparent" "Queue" = "Transparent" }

        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha, Zero One
            ZWrite Off
            Cull Off

            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

            TEXTURE2D(_NoiseTex);
            SAMPLER(sampler_NoiseTex);
            TEXTURE2D(_MaskTex);
            SAMPLER(sampler_MaskTex);

            CBUFFER_START(UnityPerMaterial)
                float4 _NoiseTex_ST;
                float _Strength;
                float _Rise;
                float _ShowOffset;
            CBUFFER_END

            struct Corner
            {
                float3 position : POSITION;
                float2 uv : TEXCOORD0;
                half4 color : COLOR;
            };

            struct Pixel
            {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                float4 screen : TEXCOORD1; // w is the distance from the camera
                half opacity : TEXCOORD2;
            };

            Pixel vert(Corner corner)
            {
                Pixel pixel;
                pixel.position = TransformObjectToHClip(corner.position);
                pixel.uv = corner.uv;
                pixel.screen = ComputeScreenPos(pixel.position);
                pixel.opacity = corner.color.a;
                return pixel;
            }

            // Each call wraps its own scroll, so that the noise stays smooth after hours.
            float wobble(float2 uv, float rate)
            {
                uv.y -= frac(_Time.y * _Rise * rate);
                return SAMPLE_TEXTURE2D(_NoiseTex, sampler_NoiseTex, uv).r - 0.5;
            }

            half4 frag(Pixel pixel) : SV_Target
            {
                // One channel, read in two unrelated places, gives both directions.
                float2 noiseUV = TRANSFORM_TEX(pixel.uv, _NoiseTex);
                float2 push = float2(wobble(noiseUV, 1.0), wobble(noiseUV * 1.7 + float2(0.43, 0.19), 1.3));
                half mask = SAMPLE_TEXTURE2D(_MaskTex, sampler_MaskTex, pixel.uv).a * pixel.opacity;

                // The same turbulence moves less of the screen from farther away.
                float depth = pixel.screen.w;
                float2 screenUV = pixel.screen.xy / depth;
                float2 offset = push * _Strength * mask / max(depth, 1.0);

                // What stands in front of the haze must not leave a ghost in it.
                if (LinearEyeDepth(SampleSceneDepth(screenUV + offset), _ZBufferParams) < depth)
                    offset = 0;

                if (_ShowOffset > 0.5)
                    return half4(0.5 + offset * 10.0, 0.5, 1.0);
                return half4(SampleSceneColor(screenUV + offset), smoothstep(0.0, 0.25, mask));
            }
            ENDHLSL
        }
    }
}
