// Stands for the Core package's Random.hlsl.
#pragma once

// Bob Jenkins's one-at-a-time hash.
uint JenkinsHash(uint x) {
    x *= 1025;
    x = (x ^ x >> 6) * 9;
    return (x ^ x >> 11) * 32769;
}
uint JenkinsHash(uint2 v) { return JenkinsHash(v.x ^ JenkinsHash(v.y)); }
uint JenkinsHash(uint3 v) { return JenkinsHash(v.x ^ JenkinsHash(v.yz)); }
uint JenkinsHash(uint4 v) { return JenkinsHash(v.x ^ JenkinsHash(v.yzw)); }

float ConstructFloat(uint bits) { return (bits & 0x7fffff) / 8388608.0; }
float GenerateHashedRandomFloat(uint seed) { return ConstructFloat(JenkinsHash(seed)); }
float GenerateHashedRandomFloat(uint2 seed) { return ConstructFloat(JenkinsHash(seed)); }
float GenerateHashedRandomFloat(uint3 seed) { return ConstructFloat(JenkinsHash(seed)); }
float GenerateHashedRandomFloat(uint4 seed) { return ConstructFloat(JenkinsHash(seed)); }

// Jorge Jimenez's interleaved gradient noise.
float InterleavedGradientNoise(float2 pixel, int frame) {
    return frac(52.9829189 * frac(dot(pixel + frame * float2(2.083, 4.867), float2(0.06711056, 0.00583715))));
}
