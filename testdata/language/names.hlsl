// Names that hide one another, and macros that become constants, keep their meaning.
#define THREE 3
#define SUM 1 + 2
#define HALF_OF_THREE (THREE / 2.0)
#define WHOLE_HALF (THREE / 2)
#define NEGATIVE -THREE
#define CORNER float3(1, 2, THREE)
#define SQUARED(x) x * x
#define SCALED (ONE * THREE)
#define LOCAL (shade * 2)
#define NOTHING 0.0

static float level = 5;
float readLevel() { return level; }
float twice(float x) { return 2 * x; }
float twice(float2 x) { return 3 * x.y; }
float twice(int x) { return 4 * x; }

float hidesBuiltins(float2 p, float step) {
    float distance = distance(p, 0);
    float mix = 0.5;
    { float length = 2; distance *= length; }
    return lerp(distance, length(p), mix) + step;
}

struct Pair { float unread, kept; };
struct Outer { Pair first; float spare[2]; Pair pairs[2]; };
static const Pair fixedPair = { 1, 2 };
float addOne(inout float2 p) { p += 1; return p.x; }
float next(float2 p) { float2 copy = p; return addOne(copy); }
void split(float x, out float whole, out float rest) { if (x < 0) { rest = 9; whole = 8; return; } whole = floor(x); rest = x - whole; }

float hidesAType(float Pair) { float Outer[1] = { 3 }; return (Pair) - (Outer[0]); }

void test() {
    EXPECT(hidesAType(ONE), -2);
    EXPECT(ONE * SUM, 3);
    EXPECT(SQUARED(SUM) * ONE, 5);
    EXPECT(HALF_OF_THREE * ONE + WHOLE_HALF, 2.5);
    EXPECT(-NEGATIVE * ONE + NEGATIVE / 2, 2);
    EXPECT(CORNER.z * (float2)CORNER * ONE, float2(3, 6));
    EXPECT(SCALED - THREE, 0);
    EXPECT(min(ONE / NOTHING, 7), 7);
    { float shade = ONE; EXPECT(LOCAL, 2); }
    { float shade = 4 * ONE; EXPECT(LOCAL, 8); }

    float level = 2 * ONE;
    { float level = 3 * ONE; EXPECT(level + readLevel(), 8); }
    EXPECT(level, 2);
    EXPECT(twice(ONE) + twice(float2(0, ONE)) + twice((int)ONE), 9);
    EXPECT(hidesBuiltins(float2(3, 4) * ONE, 1), 8.5);

    Outer o = (Outer)0;
    o.first = fixedPair;
    o.pairs[(int)ONE].unread = 7;
    o.pairs[(int)ONE].kept = 4;
    EXPECT(o.first.kept + o.pairs[1].kept + o.pairs[0].kept, 6);

    float4 v = float4(1, 2, 3, 4) * ONE;
    float first = addOne(v.zx);
    EXPECT(v * first, float4(8, 8, 16, 16));

    EXPECT(next(ONE), 2);

    float whole, rest;
    split(2.25 * ONE, whole, rest);
    EXPECT(whole + 4 * rest, 3);

    float total = 0, weight = 1;
    for (int i = 0; i < 4; i++, weight *= 2) { if (i == 1) continue; total += weight; }
    for (int j = 0; j < 3; j++, total += j) {}
    EXPECT(total, 19);

    uint big = 0xf0000010u * (uint)ONE;
    EXPECT(uint3(big >> 28, big / 0x10000000u, big % 32u), uint3(15, 15, 16));
}
