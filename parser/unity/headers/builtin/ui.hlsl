// Stands for UnityUI.cginc.
#pragma once

float UnityGet2DClipping(float2 position, float4 rectangle) {
    return all(position >= rectangle.xy && position <= rectangle.zw);
}

// Exact for the 256 values that a vertex colour can have.
half3 UIGammaToLinear(half3 c) {
    half3 high = c * (c * (c * 0.265885 + 0.736584) - 0.00980184) + 0.00319697;
    return c < 0.072549 ? c * 0.084971 - 0.000163029 : high;
}
