// The two textures of the gallery's heat haze.

// Whole numbers of waves, so that it tiles.
float4 Noise(float2 uv : TEXCOORD0) : SV_Target
{
    float2 p = uv * 6.2831853;
    return 0.5 + 0.17 * sin(7 * p.y + 2 * sin(2 * p.x)) + 0.12 * sin(4 * p.x - 5 * p.y + sin(3 * p.y));
}

float4 Mask(float2 uv : TEXCOORD0) : SV_Target
{
    return 1 - smoothstep(0.3, 0.5, length(uv - 0.5));
}
