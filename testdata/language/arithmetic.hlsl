static const float BIG = 1e20;
static const float3 AXIS = normalize(float3(0, 3, 4));

float raised(float x, float n) { return pow(x, n); }

void test()
{
    int one = ONE;
    EXPECT(fmod(-5.5 * ONE, 2), -1.5);
    EXPECT(5.5 * ONE % -2, 1.5);
    EXPECT(-21 * one % 4, -1);
    EXPECT(int2(-7, 7) * one / 2, int2(-3, 3));
    EXPECT(pow(-3 * ONE, 2), 9);
    EXPECT(pow(-ONE - 1, 5), -32);
    float cube = 3;
    float const square = 2;
    EXPECT(pow(-2 * ONE, cube) + raised(-3 * ONE, square) + raised(-ONE, 5), 0);
    EXPECT(pow(float2(-2, -2) * ONE, float2(2, 3)), float2(4, -8));
    EXPECT(smoothstep(0.5, 0.5, float3(0.25, 0.5, 0.75) * ONE), float3(0, 0, 1));
    EXPECT(min(1.#INF, ONE), 1);
    EXPECT(pow(float2(-2, 2) * ONE, 4.0), 16);
    EXPECT(round(float4(0.5, 1.5, 2.5, -0.5) * ONE), float4(0, 2, 2, 0));
    EXPECT(smoothstep(1, 0, 0.25 * ONE), 0.84375);
    EXPECT(clamp(0.5 * ONE, 1, 0), 0);
    EXPECT(sign(-ONE) / 2, 0);
    EXPECT(BIG * ONE / 1e19, 10);
    EXPECT(BIG * 1e10 * ONE / 1e29, 10);
    EXPECT(1e-30 * ONE * 1e30, 1);
    EXPECT(min(ONE / 0.0, 7), 7);
    EXPECT(min(1e39, 7 * ONE), 7);
    EXPECT(3.402823466e38 * ONE > 1e38, 1);
    EXPECT(AXIS.z * ONE, 0.8);
    EXPECT(ONE - (2 - ONE) - -ONE, 1);
    EXPECT(8 / (2 * ONE) / (ONE / 2), 8);

    uint big = 0xfffffff0u * one;
    EXPECT(big > 5u, 1);
    EXPECT(big >> 28, 15);
    EXPECT(big / 0x10000000u, 15);
    EXPECT(big % 7, 2);
    EXPECT(big / 0x80000001u, 1);
    EXPECT(min(big, 3u), 3);
    EXPECT(big / 4294967296.0, 1);
    EXPECT((uint)(3e9 * ONE) >> 24, 178);
    EXPECT(-big, 16);
    EXPECT((uint)(-3 * ONE), 0);
    EXPECT((uint2(big, 4) >> uint2(30, 1)), float2(3, 2));
    EXPECT(-16 * one >> 2, -4);
    EXPECT(one << 33, 2);
    EXPECT((2147483647 + 1) < 0, 1);
    EXPECT(6 * one & 3 | 8 ^ 1, 11);
    EXPECT(one + 1 << 2, 8);
    EXPECT(~one, -2);
    EXPECT(asfloat(asuint(1.5 * ONE) + 0x00800000), 3);

    float whole, s, c;
    EXPECT(modf(-2.75 * ONE, whole), -0.75);
    EXPECT(whole, -2);
    EXPECT(frexp(12 * ONE, whole) + whole, 4.75);
    s = ONE;
    sincos(s, s, c);
    EXPECT(float2(s, c), float2(0.841471, 0.540302));
    EXPECT(lit(0.5 * ONE, 0.5, 2), float4(1, 0.5, 0.25, 1));
}
