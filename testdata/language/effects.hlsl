static int calls;
static float fromUniform = ONE * 3;
static float earlier = ONE * 4, later = earlier + 1;
float writable = 2;

int next() { return ++calls; }
int remembers() { static int count = 10; return count++; }
float readsWritable() { return writable; }
void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
void both(out float a, out float b) { a = 1; b = 2; }
void half_(out float2 v) { v.x = 5; }
float changesCopy(float x) { x *= 2; return x; }
float twice(inout float x) { x *= 2; return x; }
void passesOn(inout float x) { twice(x); }

void test()
{
    EXPECT(next() * 10 + next(), 12);
    EXPECT(calls + next(), 5);
    bool unused = false && next() > 0;
    int chosen = ONE > 0 ? next() : next();
    EXPECT(calls + chosen * 10, 56);
    EXPECT(remembers() + remembers(), 21);
    EXPECT(fromUniform, 3);
    EXPECT(later * 10 + earlier, 54);
    writable += ONE;
    EXPECT(readsWritable(), 3);

    float4 v = float4(1, 2, 3, 4) * ONE;
    swap(v.x, v.w);
    EXPECT(v, float4(4, 2, 3, 1));
    v.zx = v.xy;
    v.yz *= 10;
    v.wzyx.xy = float2(7, 8);
    EXPECT(v, float4(2, 20, 8, 7));
    float x = ONE;
    both(x, x);
    EXPECT(x, 2);
    EXPECT(changesCopy(x) + x, 6);
    EXPECT(x + twice(x) + x, 10);

    int chain[2] = { 0, 7 }, counts[2] = { 0, 7 }, zero = ONE - 1;
    int stored = chain[chain[zero]] = 1, raised = ++counts[counts[zero]];
    EXPECT(stored * 10 + raised, 11);
    float2 turn = float2(0.5, 0) * ONE, across;
    sincos((float2)turn.x, turn, across);
    EXPECT(across, cos(0.5));
    float mixed[2] = { 1.5, 9.25 };
    float rest = modf(mixed[zero], zero);
    EXPECT(rest + zero, 1.5);
    float which = ONE - 1, cosines[2] = { 5, 5 };
    sincos(1.5707964, which, cosines[(int)(which * 1.5)]);
    EXPECT(cosines[0] + cosines[1] * 10, 50);
    passesOn(x);
    EXPECT(x, 8);
    int whole;
    both(whole, x);
    EXPECT(whole, 1);
    half_(v.xy);
    EXPECT(v.xy, float2(5, 0));

    int i = 0;
    float list[3] = { 1, 2, 3 };
    list[i++] += 10;
    swap(list[i], list[i + 1]);
    EXPECT(float3(list[0], list[1], list[2]), float3(11, 3, 2));
    EXPECT((i++, i++, i), 3);
    EXPECT(i-- - --i, 2);
    EXPECT(x = v.x = 6, 6);
}
