#ifndef SHARED_INCLUDED
#define SHARED_INCLUDED
#include "UnityCG.cginc"

#define PI 3.14
#define TAP(map, uv) tex2D(map, uv)

// How far the picture is bent.
float _Bend;
float _Wind; // a script sets this

fixed4 Smear(sampler2D picture, float2 uv)
{
    return (TAP(picture, uv) + tex2Dlod(picture, float4(uv + _Bend * sin(uv.yx * PI + _Wind), 0, 0))) / 2;
}

float Sq(float x) { return x * x + 0.1; }
#endif
