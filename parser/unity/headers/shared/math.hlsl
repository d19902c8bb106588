// The constants and small functions that URP and Post Processing share.
#pragma once

#define PI 3.14159265358979
#define TWO_PI 6.28318530717959
#define FOUR_PI 12.5663706143592
#define HALF_PI 1.5707963267949
#define INV_PI 0.318309886183791
#define INV_TWO_PI 0.159154943091895
#define INV_FOUR_PI 0.0795774715459477
#define INV_HALF_PI 0.636619772367581
#define HALF_MAX 65504.0
#define FLT_MIN 1.175494351e-38
#define FLT_MAX 3.402823466e38

// Declares a function for each width of float.
#define SHADERPORT_WIDTHS(declare) declare(float) declare(float2) declare(float3) declare(float4)

// Only URP has these for integers too.
#define SHADERPORT_EXTREMES(T) \
    T Min3(T a, T b, T c) { return min(min(a, b), c); } \
    T Max3(T a, T b, T c) { return max(max(a, b), c); }

bool IsNaN(float x) { return isnan(x); }
