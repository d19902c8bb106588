// The picture that the gallery's effects work on: a sunset over a lit grid. It is drawn at 16:9.
static const float horizon = -0.14;
static const float3 neon = float3(0.25, 0.95, 1.0);

float ridge(float x, float seed)
{
    float height = 0;
    for (int octave = 0; octave < 4; octave++)
    {
        float scale = pow(2.17, octave);
        height += abs(frac(x * scale + seed * (octave + 1)) - 0.5) / scale;
    }
    return height;
}

float stars(float2 p)
{
    float2 cell = floor(p * 14);
    float3 luck = frac(dot(cell, cell.yx + float2(3.1, 7.7)) * float3(0.754877, 0.569840, 0.618034));
    return smoothstep(0.075, 0.02, length(p * 14 - cell - 0.15 - 0.7 * luck.xy)) * luck.z;
}

float3 sky(float2 p, float pixel)
{
    float up = (p.y - horizon) / (0.5 - horizon);
    float3 color = lerp(float3(1.0, 0.45, 0.38), float3(0.5, 0.16, 0.55), smoothstep(0.0, 0.55, up));
    color = lerp(color, float3(0.08, 0.07, 0.28), smoothstep(0.3, 1.05, up));
    color += stars(p) * smoothstep(0.3, 0.7, up);

    float2 sun = p - float2(0.12, 0.1);
    float slats = smoothstep(0.0, 0.25, 2 * abs(frac(sun.y * 24) - 0.5) + (sun.y - 0.03) * 3.2);
    color += float3(0.45, 0.16, 0.1) * exp(-9 * max(length(sun) - 0.25, 0));
    color = lerp(color, lerp(float3(1.0, 0.5, 0.3), float3(1.0, 0.95, 0.5), saturate(0.5 + 2.4 * sun.y)), slats * saturate((0.25 - length(sun)) / pixel));

    float valley = smoothstep(0.0, 0.75, abs(sun.x));
    color = lerp(color, float3(0.36, 0.14, 0.47), saturate((horizon + (0.1 + 0.36 * ridge(p.x * 1.7, 0.37)) * valley - p.y) / pixel));
    return lerp(color, float3(0.13, 0.07, 0.29), saturate((horizon + 0.27 * ridge(p.x * 2.3, 0.81) * valley - p.y) / pixel));
}

float3 ground(float2 p)
{
    float down = max(horizon - p.y, 0);
    float2 grid = float2(p.x * 1.6, 1.0) / (down + 0.07);
    float2 toLine = abs(frac(grid) - 0.5) / fwidth(grid);
    float3 color = lerp(float3(0.45, 0.13, 0.45), float3(0.05, 0.04, 0.2), smoothstep(0.0, 0.22, down));
    color += float3(0.6, 0.25, 0.1) * exp(-14 * (p.x - 0.12) * (p.x - 0.12) - 7 * down);
    return lerp(color, neon, saturate(1.3 - min(toLine.x, toLine.y)) * smoothstep(-0.04, 0.2, down));
}

float4 main(float2 uv : TEXCOORD0) : SV_Target
{
    float2 p = (uv - 0.5) * float2(16.0 / 9.0, 1.0);
    return float4(p.y > horizon ? sky(p, fwidth(p.y)) : ground(p), 1.0);
}
