// A pool with rings from two drips, for URP, on a quad. Turn on Opaque Texture and Depth Texture in the URP asset.
Shader "Shaderport/Water Ripple"
{
    Properties
    {
        _DripA ("Drip A (u, v, height, delay)", Vector) = (0.36, 0.58, 1, 0)
        _DripB ("Drip B (height 0 is off)", Vector) = (0.7, 0.3, 0.7, 0.4)
        _Wavelength ("Wavelength (uv)", Range(0.04, 0.5)) = 0.11
        _Frequency ("Frequency (rings each second)", Range(0, 4)) = 1.2
        _Damping ("Damping", Range(0, 10)) = 2.5
        _Steepness ("Steepness", Range(0, 1.5)) = 0.7

        _Refraction ("Index of Refraction", Range(1, 2)) = 1.33
        _Depth ("Depth (screens, one unit away)", Range(0, 2)) = 0.9
        _WaterColor ("Water", Color) = (0.7, 0.9, 1, 0.35)
        _SkyColor ("Sky", Color) = (0.7, 0.9, 1, 0.45)
        _Shore ("Soft Shore (uv)", Range(0.005, 0.5)) = 0.14
    }
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Transparent" "Queue" = "Transparent" }

        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha, Zero One
            ZWrite Off

            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

            CBUFFER_START(UnityPerMaterial)
                float4 _DripA, _DripB;
                float _Wavelength, _Frequency, _Damping, _Steepness;
                float _Refraction, _Depth;
                half4 _WaterColor, _SkyColor;
                float _Shore;
            CBUFFER_END

            struct Attributes
            {
                float3 positionOS : POSITION;
                float2 uv : TEXCOORD0;
            };

            struct Varyings
            {
                float4 positionCS : SV_POSITION;
                float2 uv : TEXCOORD0;
                float4 screen : TEXCOORD1; // w is the distance from the camera
            };

            Varyings vert(Attributes input)
            {
                Varyings output;
                output.positionCS = TransformObjectToHClip(input.positionOS);
                output.uv = input.uv;
                output.screen = ComputeScreenPos(output.positionCS);
                return output;
            }

            // Returns the slope of one drip's rings. Slopes add up, so rings pass through each other.
            float2 rings(float2 uv, float4 drip)
            {
                float2 offset = uv - drip.xy;
                float dist = length(offset);
                float phase = dist / _Wavelength - frac(_Time.y * _Frequency - drip.w);

                // Flatten the very middle, which has no direction.
                float2 outward = offset / max(dist, 0.5 * _Wavelength);
                return outward * cos(phase * TWO_PI) * exp(-dist * _Damping) * drip.z;
            }

            half4 frag(Varyings input) : SV_Target
            {
                float2 slope = (rings(input.uv, _DripA) + rings(input.uv, _DripB)) * _Steepness;
                float3 normal = normalize(float3(-slope, 1.0));

                // Follow a ray from straight above through the surface, down to the bed.
                float3 ray = refract(float3(0, 0, -1), normal, 1.0 / _Refraction);
                float2 shift = ray.xy / -ray.z * _Depth / max(input.screen.w, 1.0);
                shift.x *= _ScreenParams.y / _ScreenParams.x;

                // What stands in front of the water is not under it.
                float2 screenUV = input.screen.xy / input.screen.w;
                if (LinearEyeDepth(SampleSceneDepth(screenUV + shift), _ZBufferParams) < input.screen.w)
                    shift = 0;
                half3 color = SampleSceneColor(screenUV + shift) * lerp(1.0, _WaterColor.rgb, _WaterColor.a);

                // Slopes that face the upper left catch the sky.
                float glint = pow(saturate(dot(normal, normalize(float3(-0.35, 0.45, 1.0)))), 24.0);
                color += _SkyColor.rgb * _SkyColor.a * glint;

                float2 toEdge = min(input.uv, 1.0 - input.uv);
                float2 shore = smoothstep(0.0, _Shore, toEdge);
                return half4(color, shore.x * shore.y);
            }
            ENDHLSL
        }
    }
}
