// A ring of bent light that races out from a blast. For URP: give its material to a Full Screen Pass Renderer Feature.
Shader "Shaderport/Shockwave"
{
    Properties
    {
        _Center ("Centre (viewport x, y)", Vector) = (0.55, 0.48, 0, 0)
        _Reach ("Reach (screen heights)", Range(0.1, 2)) = 0.7
        _Width ("Width (screen heights)", Range(0.01, 0.4)) = 0.13
        _Strength ("Strength", Range(0, 1)) = 0.7
        _Fringe ("Colour Fringe", Range(0, 0.5)) = 0.15
        _GlowColor ("Glow", Color) = (0.6, 0.8, 1, 0.35)

        // For one blast, leave the rate at 0 and move the progress from 0 to 1 in a script.
        _Rate ("Rate (blasts each second)", Range(0, 2)) = 0.3
        _Progress ("Progress", Range(0, 1)) = 0
    }
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            Name "Shockwave"

            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"

            CBUFFER_START(UnityPerMaterial)
                float4 _Center;
                float _Reach, _Width, _Strength, _Fringe;
                half4 _GlowColor;
                float _Rate, _Progress;
            CBUFFER_END

            half4 Screen(float2 uv)
            {
                return SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, uv);
            }

            half4 Frag(Varyings input) : SV_Target
            {
                // Measure in screen heights, so that the ring is round.
                float2 aspect = float2(_ScreenParams.x / _ScreenParams.y, 1.0);
                float2 offset = input.texcoord - _Center.xy;
                float dist = length(offset * aspect);

                // The front starts fast and slows down. It is invisible at both ends of its life.
                float age = frac(_Progress + _Time.y * _Rate);
                float left = 1.0 - age;
                float radius = _Reach * (1.0 - left * left);
                float energy = left * smoothstep(0.0, 0.08, age);

                // A smooth bump, from -1 at the inner edge of the ring to 1 at the outer.
                float across = clamp((dist - radius) / _Width, -1.0, 1.0);
                float bump = 1.0 - across * across;
                bump *= bump * energy;

                // Its slope bends light like a lens, and bends blue the most.
                float2 outward = offset / max(dist, _Width);
                float2 bend = outward * across * bump * _Width * _Strength * 2.0;
                half4 color = Screen(input.texcoord - bend);
                color.r = Screen(input.texcoord - bend * (1.0 - _Fringe)).r;
                color.b = Screen(input.texcoord - bend * (1.0 + _Fringe)).b;

                color.rgb += _GlowColor.rgb * _GlowColor.a * bump * bump;
                return color;
            }
            ENDHLSL
        }
    }
}
