// A magnifying glass for the Built-in pipeline. It costs only the pixels of its quad, and one copy of the screen.
Shader "Shaderport/Lens"
{
    Properties
    {
        _Zoom ("Zoom", Range(1, 4)) = 2
        _Fringe ("Colour Fringe", Range(0, 0.2)) = 0.04
        _RimColor ("Rim", Color) = (1, 1, 1, 0.6)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" }

        GrabPass { "_BehindLens" }

        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha, Zero One
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _BehindLens;
            float _Zoom;
            float _Fringe;
            fixed4 _RimColor;

            struct v2f
            {
                float4 pos : SV_POSITION;
                float2 disc : TEXCOORD0; // from -1 to 1
                float4 here : TEXCOORD1;
                float4 centre : TEXCOORD2;
            };

            v2f vert(appdata_img v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.disc = v.texcoord * 2.0 - 1.0;
                o.here = ComputeGrabScreenPos(o.pos);
                o.centre = ComputeGrabScreenPos(UnityObjectToClipPos(float3(0, 0, 0)));
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float radius = length(i.disc);
                clip(1.0 - radius);

                // The glass is thickest in the middle, and bends nothing at its edge.
                float thickness = 1.0 - radius * radius;
                float2 centre = i.centre.xy / i.centre.w;
                float2 offset = (i.here.xy / i.here.w - centre) / lerp(1.0, _Zoom, thickness);

                fixed3 color;
                color.r = tex2D(_BehindLens, centre + offset * (1.0 + _Fringe * thickness)).r;
                color.g = tex2D(_BehindLens, centre + offset).g;
                color.b = tex2D(_BehindLens, centre + offset * (1.0 - _Fringe * thickness)).b;

                color = lerp(color, _RimColor.rgb, _RimColor.a * smoothstep(0.85, 0.97, radius));
                return fixed4(color, 1.0 - smoothstep(0.97, 1.0, radius));
            }
            ENDCG
        }
    }
}
