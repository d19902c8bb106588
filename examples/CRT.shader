// An old television, for the Built-in pipeline: Graphics.Blit(source, destination, material) in OnRenderImage.
Shader "Shaderport/CRT"
{
    Properties
    {
        [HideInInspector] _MainTex ("Screen", 2D) = "white" {}

        [Header(Tube)]
        _Curvature ("Curvature", Range(0, 0.3)) = 0.08
        _Corner ("Corner Radius (screen heights)", Range(0.01, 0.25)) = 0.07
        _Vignette ("Vignette", Range(0, 1)) = 0.45

        [Header(Beam)]
        _LineHeight ("Scanline Height (pixels)", Range(3, 12)) = 4
        _Scanlines ("Scanline Darkness", Range(0, 1)) = 0.55
        _Convergence ("Misconvergence (pixels)", Range(0, 4)) = 1
        _Grille ("Aperture Grille", Range(0, 1)) = 0.25
        _Brightness ("Brightness", Range(0.5, 2.5)) = 1.45

        [Header(Hum Bar)]
        _Hum ("Strength", Range(0, 0.5)) = 0.08
        _HumSpeed ("Speed (screens each second)", Range(-1, 1)) = 0.2
    }
    SubShader
    {
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float _Curvature, _Corner, _Vignette;
            float _LineHeight, _Scanlines, _Convergence, _Grille, _Brightness;
            float _Hum, _HumSpeed;

            // Returns how far inside the glass a point is, in screen heights. The glass spans -1 to 1.
            float insideGlass(float2 tube)
            {
                float2 halfSize = 0.5 * float2(_ScreenParams.x / _ScreenParams.y, 1.0);
                float2 pastCorner = (abs(tube) - 1.0) * halfSize + _Corner;
                return _Corner - length(max(pastCorner, 0.0));
            }

            fixed4 frag(v2f_img i) : SV_Target
            {
                // The tube bulges, so each axis stretches more the farther out the other is.
                float2 tube = i.uv * 2.0 - 1.0;
                tube *= 1.0 + _Curvature * tube.yx * tube.yx;
                float2 uv = tube * 0.5 + 0.5;

                // The three guns never quite meet.
                float2 miss = float2(_Convergence / _ScreenParams.x, 0.0);
                float3 color;
                color.r = tex2D(_MainTex, saturate(uv + miss)).r;
                color.g = tex2D(_MainTex, saturate(uv)).g;
                color.b = tex2D(_MainTex, saturate(uv - miss)).b;

                // A bright beam is wider, and fills more of the gap between its lines.
                float gap = 0.5 + 0.5 * cos(UNITY_TWO_PI * uv.y * _ScreenParams.y / _LineHeight);
                color *= 1.0 - _Scanlines * gap * (1.0 - 0.5 * color);

                // The phosphor stripes follow real pixels and not the curve, which would make moire.
                float column = i.uv.x * _ScreenParams.x;
                float3 stripes = 0.5 + 0.5 * cos(UNITY_TWO_PI / 3.0 * (column - float3(0.5, 1.5, 2.5)));
                color *= lerp(1.0, stripes, _Grille);

                color *= 1.0 + _Hum * sin(UNITY_TWO_PI * (uv.y + frac(_Time.y * _HumSpeed)));
                color *= _Brightness * saturate(1.0 - 0.5 * _Vignette * dot(tube, tube));

                // Fade to the bezel over two pixels.
                color *= saturate(0.5 * insideGlass(tube) * _ScreenParams.y);
                return fixed4(color, 1.0);
            }
            ENDCG
        }
    }
}
