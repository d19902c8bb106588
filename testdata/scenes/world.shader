Shader "Scenes/World"
{
    Properties
    {
        _Tint ("Tint", Color) = (0.5, 0.75, 1, 0.6)
        [Enum(UnityEngine.Rendering.BlendMode)] _Src ("Source", Float) = 1
        [Enum(UnityEngine.Rendering.BlendMode)] _Dst ("Destination", Float) = 0
    }
    SubShader
    {
        Blend [_Src] [_Dst]
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _Paint, _Mask, _CameraDepthTexture;
            float4 _Tint;

            struct v2f
            {
                float4 position : SV_Position;
                float2 uv : TEXCOORD0;
                float3 world : TEXCOORD1;
                float4 screen : TEXCOORD2;
            };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.position = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.screen = ComputeScreenPos(o.position);
                return o;
            }

            float4 frag(v2f i) : SV_Target
            {
                float behind = LinearEyeDepth(tex2Dproj(_CameraDepthTexture, i.screen).r) / i.screen.w;
                float3 view = normalize(i.world - _WorldSpaceCameraPos);
                float3 paint = tex2D(_Paint, i.uv * 3).rgb * _Tint.rgb + tex2D(_Mask, i.uv).rgb;
                return float4(paint * 0.3 + float3(abs(view.x), behind * 0.1, abs(i.world.y) * 0.05), _Tint.a);
            }
            ENDCG
        }
    }
}
