// The names that Built-in and Post Processing share, in URP's words.

#define fixed half
#define fixed2 half2
#define fixed3 half3
#define fixed4 half4
#define fixed2x2 half2x2
#define fixed3x3 half3x3
#define fixed4x4 half4x4

// The size of the picture that is drawn, which in URP follows the render scale.
#define _ScreenParams _ScaledScreenParams

#define LinearEyeDepth(depth) LinearEyeDepth(depth, _ZBufferParams)
