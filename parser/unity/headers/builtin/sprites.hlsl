// Stands for UnitySprites.cginc.
#pragma once
#include "<unity>/builtin/cg"

fixed4 _Color, _RendererColor;
fixed2 _Flip;
float _EnableExternalAlpha;
sampler2D _MainTex, _AlphaTex;

struct appdata_t { float4 vertex : POSITION; float4 color : COLOR; float2 texcoord : TEXCOORD0; };
struct v2f { float4 vertex : SV_POSITION; fixed4 color : COLOR; float2 texcoord : TEXCOORD0; };

float4 UnityFlipSprite(float3 position, fixed2 flip) { return float4(position * float3(flip, 1), 1); }

v2f SpriteVert(appdata_t v) {
    v2f o = { UnityObjectToClipPos(UnityFlipSprite(v.vertex, _Flip)), v.color * _Color * _RendererColor, v.texcoord };
#ifdef PIXELSNAP_ON
    o.vertex = UnityPixelSnap(o.vertex);
#endif
    return o;
}

fixed4 SampleSpriteTexture(float2 uv) {
    fixed4 color = tex2D(_MainTex, uv);
#if ETC1_EXTERNAL_ALPHA
    color.a = lerp(color.a, tex2D(_AlphaTex, uv).r, _EnableExternalAlpha);
#endif
    return color;
}

fixed4 SpriteFrag(v2f i) : SV_Target {
    fixed4 color = SampleSpriteTexture(i.texcoord) * i.color;
    return fixed4(color.rgb * color.a, color.a);
}
