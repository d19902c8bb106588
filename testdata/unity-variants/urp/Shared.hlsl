#ifndef SHARED_INCLUDED
#define SHARED_INCLUDED

#define CUSTOM_PI 3.14
#define TAP(map, sampler_map, uv) SAMPLE_TEXTURE2D(map, sampler_map, uv)

half4 Smear(TEXTURE2D_PARAM(picture, sampler_picture), float2 uv)
{
    return (TAP(picture, sampler_picture, uv) + SAMPLE_TEXTURE2D_LOD(picture, sampler_picture, uv + _Bend * sin(uv.yx * CUSTOM_PI + _Wind), 0)) / 2;
}

float CustomSq(float x) { return x * x + 0.1; }
#endif
