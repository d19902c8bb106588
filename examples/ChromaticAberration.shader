// The rainbow fringes of a cheap lens. For URP: give its material to a Full Screen Pass Renderer Feature.
Shader "Shaderport/Chromatic Aberration"
{
    Properties
    {
        _Intensity ("Intensity", Range(0, 0.1)) = 0.03
        _Falloff ("Falloff (higher keeps the middle sharp)", Range(0.25, 4)) = 1
        _Center ("Centre (viewport x, y)", Vector) = (0.5, 0.5, 0, 0)
        [Toggle(_SMOOTH_SPECTRUM)] _Smooth ("Smooth Spectrum (9 samples, not 3)", Float) = 1
    }
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            Name "ChromaticAberration"

            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Frag
            #pragma shader_feature_local _SMOOTH_SPECTRUM
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"

            CBUFFER_START(UnityPerMaterial)
                float _Intensity, _Falloff;
                float4 _Center;
            CBUFFER_END

            #ifdef _SMOOTH_SPECTRUM
                #define SAMPLES 9
            #else
                #define SAMPLES 3
            #endif

            // How much each channel sees of a wavelength, from red at -1 to blue at 1. Alpha goes with green.
            half4 Response(float wavelength)
            {
                return saturate(1.0 - abs(wavelength - float4(-1, 0, 1, 0)));
            }

            half4 Frag(Varyings input) : SV_Target
            {
                // A lens magnifies each wavelength differently, so the fringes point away from its axis.
                float2 offset = input.texcoord - _Center.xy;
                float2 spread = offset * _Intensity * pow(max(2.0 * length(offset), 1e-4), _Falloff);

                half4 sum = 0;
                half4 weights = 0;
                for (int i = 0; i < SAMPLES; i++)
                {
                    float wavelength = 2.0 * i / (SAMPLES - 1) - 1.0;
                    half4 weight = Response(wavelength);
                    sum += weight * SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, input.texcoord + spread * wavelength);
                    weights += weight;
                }

                // Dividing by the weights keeps white white.
                return sum / weights;
            }
            ENDHLSL
        }
    }
}
