float2 firstTwo(float2 v) { return v; }
float pickWide(float3 v) { return 3; }
float pickWide(float v) { return 1; }
float pickKind(int x) { return 1; }
float pickKind(float x) { return 2; }
float withDefaults(float a, float b = 2, float2 c = float2(3, 4)) { return a + b * c.y; }
struct Pair { float2 a; int b; };

void test()
{
    float4 v = float4(1, 2, 3, 4) * ONE;
    float2 cut = v;
    float3 spread = ONE;
    EXPECT(cut, float2(1, 2));
    EXPECT(spread, float3(1, 1, 1));
    EXPECT(firstTwo(v.wzyx), float2(4, 3));
    EXPECT(v.xyz + v.zw, float2(4, 6));
    EXPECT(ONE.xx, float2(1, 1));
    EXPECT(2.0.xxx + 1.xxx, 3);
    EXPECT((int)(-2.7 * ONE), -2);
    EXPECT((int2)(v.zw * 0.9), int2(2, 3));
    EXPECT(7 / 2, 3);
    EXPECT(7 / 2.0, 3.5);
    EXPECT(true + true, 2);
    EXPECT((v > 2) * 5.0, float4(0, 0, 5, 5));
    EXPECT(!v.x, 0);
    EXPECT(v > 2 && v < 4 || v == 1, float4(1, 0, 1, 0));
    EXPECT(v > 2 ? v : -v, float4(-1, -2, 3, 4));
    EXPECT((int4)v > 2 ? (int4)v : 0, float4(0, 0, 3, 4));
    bool3 flags = v.xyz > 1;
    flags.x = flags.z;
    flags.yz = !flags.xy;
    EXPECT(flags, float3(1, 0, 0));
    EXPECT(flags[(int)ONE - 1], 1);
    EXPECT(float2(v.x < v.y, v.z > v.w), float2(1, 0));
    EXPECT(pickWide(v.xyz) + pickWide(v.x), 4);
    EXPECT(pickKind(1) + pickKind(1.0) * 10, 21);
    EXPECT(withDefaults(ONE) + withDefaults(ONE, 0), 10);
    Pair zero = (Pair)0;
    Pair listed = { v.x, v.yz };
    EXPECT(zero.a.y + listed.a.y + listed.b, 5);
    vector<float, 2> generic = { 5, 6 };
    EXPECT(generic.g, 6);
    EXPECT(010 + 0x10 + 1e1 + .5f + 2.h, 36.5);
    EXPECT((uint)(ONE * 4294967296.0) >> 24, 255);
}
