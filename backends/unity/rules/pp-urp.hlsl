// Post Processing's names in URP's words. The two give PARAM and ARGS opposite meanings.

#define fixed half
#define fixed2 half2
#define fixed3 half3
#define fixed4 half4
#define fixed2x2 half2x2
#define fixed3x3 half3x3
#define fixed4x4 half4x4

#define SAMPLER2D(name) SAMPLER(name)
#define SAMPLER3D(name) SAMPLER(name)
#define TEXTURE2D_SAMPLER2D(name, state) TEXTURE2D(name); \
    SAMPLER(state);
#define TEXTURE3D_SAMPLER3D(name, state) TEXTURE3D(name); \
    SAMPLER(state);
#define TEXTURE2D_ARGS(name, state) TEXTURE2D_PARAM(name, state)
#define TEXTURE2D_PARAM(name, state) TEXTURE2D_ARGS(name, state)
#define TEXTURE3D_ARGS(name, state) TEXTURE3D_PARAM(name, state)
#define TEXTURE3D_PARAM(name, state) TEXTURE3D_ARGS(name, state)

// The size of the picture that is drawn, which in URP follows the render scale.
#define _ScreenParams _ScaledScreenParams

#define LinearEyeDepth(depth) LinearEyeDepth(depth, _ZBufferParams)
