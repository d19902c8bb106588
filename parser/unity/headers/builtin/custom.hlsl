// Stands for UnityCustomRenderTexture.cginc, with one update zone that covers a 2D texture.
#pragma once
#include "<unity>/builtin/cg"

sampler2D _SelfTexture2D;

#define _CustomRenderTextureWidth _ScreenParams.x
#define _CustomRenderTextureHeight _ScreenParams.y

struct v2f_customrendertexture { float4 vertex : SV_POSITION; float3 localTexcoord : TEXCOORD0, globalTexcoord : TEXCOORD1, direction : TEXCOORD3; };
struct v2f_init_customrendertexture { float4 vertex : SV_POSITION; float3 texcoord : TEXCOORD0, direction : TEXCOORD1; };

v2f_customrendertexture CustomRenderTextureVertexShader(appdata_img v) {
    v2f_customrendertexture o = { UnityObjectToClipPos(v.vertex), v.texcoord, 0, v.texcoord, 0, 0, 0, 1 };
    return o;
}

v2f_init_customrendertexture InitCustomRenderTextureVertexShader(appdata_img v) {
    v2f_init_customrendertexture o = { UnityObjectToClipPos(v.vertex), v.texcoord, 0, 0, 0, 1 };
    return o;
}
