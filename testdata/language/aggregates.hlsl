struct Hit { float distance; float3 normal; };
struct Ray { Hit hits[2]; int count; float weights[3]; };
struct Light { float3 color; bool on; };
typedef float Row[2];

Light lights[2] = { 1, 2, 3, true, 4, 5, 6, false };
float table[3] = { 7, 8, 9 };
int2 pairs[2] = { 1, 2, 3, 4 };
bool2 switches = { false, true };
uint seed = 0xf0000000;
static const float2 corners[] = { { 0, 1 }, { 2, 3 }, { 4, 5 } };
static const int SIZE = 2 * 2;
#define TEN(n) n, n, n, n, n, n, n, n, n, n + 1
#define HUNDRED(n) TEN(n), TEN(n), TEN(n), TEN(n), TEN(n), TEN(n), TEN(n), TEN(n), TEN(n), TEN(n + 2)
static const int LONG[] = { HUNDRED(0), HUNDRED(1), HUNDRED(2), HUNDRED(3), HUNDRED(4), HUNDRED(5), HUNDRED(6), HUNDRED(7), HUNDRED(8), HUNDRED(9), HUNDRED(10) };

Hit nearer(Hit a, Hit b) { if (a.distance < b.distance) return a; return b; }
Hit make(float d) { Hit h; h.distance = d; h.normal = d * 2; return h; }
float total(float list[3]) { return list[0] + list[1] + list[2]; }
void fill(out Ray r) { r = (Ray)0; r.count = 2; r.hits[1] = make(3); }

void test()
{
    int one = ONE;
    EXPECT(nearer(make(2), make(ONE)).normal, 2);
    Ray r;
    fill(r);
    r.hits[one - 1].normal.y = 4;
    r.weights[one] = 5;
    EXPECT(r.hits[one].distance + r.hits[0].normal.y + total(r.weights) + r.count, 14);
    Ray rays[2] = { r, r };
    rays[one].hits[one] = make(9);
    rays[0].weights = table;
    rays[0] = rays[one - 1];
    EXPECT(rays[1].hits[1].normal.z + rays[0].hits[1].distance + total(rays[one - 1].weights), 45);
    Hit h = make(1);
    Hit swapped = { h.normal.x, h.distance.xxx };
    h = ONE > 0 ? swapped : h;
    EXPECT(float2(h.distance, h.normal.x), float2(2, 1));
    int rounds = 0;
    while (make(rounds).distance < 3)
        rounds++;
    EXPECT(rounds, 3);

    float grid[2][3] = { 1, 2, 3, 4, 5, 6 };
    grid[one][one + 1] = 60;
    EXPECT(total(grid[one]) + grid[0][one], 71);
    Row row = { 1, 2 };
    float sized[SIZE];
    sized[3] = row[one];
    EXPECT(sized[3] + sized[0], 2);
    float4 v = 0;
    v[one + 1] = 3;
    EXPECT(v[2 * one] + corners[one + 1].y + corners[1.7].x, 10);

    EXPECT(int3(LONG[9 * one], LONG[550 * one], LONG[1099 * one]), int3(1, 5, 13));
    EXPECT(lights[one].color * (1 + lights[one - 1].on + lights[1].on), float3(8, 10, 12));
    EXPECT(table[one] + total(table) + pairs[one].y + switches.y + (seed >> 28), 52);
}
