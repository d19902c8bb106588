float2x2 turn = { 1, 2, 3, 4 };
float3x4 wide = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
float3x3 stack[2] = { 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 10 };
static const float2x2 NOTHING = 0;
static const float4 NESTED = { 1, (float2)2, 3 };

void test()
{
    int one = ONE;
    EXPECT(mul(turn, float2(1, 10)), float2(21, 43));
    EXPECT(mul(float2(1, 10), turn), float2(31, 42));
    EXPECT(mul(turn, float2x2(0, 1, 2, 0))[0], float2(4, 1));
    EXPECT((turn * turn)[1], float2(9, 16));
    EXPECT((2 * turn - turn)[1], float2(3, 4));
    EXPECT((1 / turn)[0], float2(1, 0.5));
    EXPECT(transpose(turn)[0], float2(1, 3));
    EXPECT(turn._m01_m10, float2(2, 3));
    EXPECT(turn._21, 3);
    EXPECT(turn[one][one - 1], 3);
    EXPECT(determinant(turn) + determinant(stack[one]), -5);
    EXPECT(mul(stack[one], float3(0, 0, 1)), float3(3, 6, 10));
    EXPECT(mul(stack[1], float2(1, 1)), float3(3, 9, 15));
    EXPECT(((float2x2)stack[1])[1], float2(4, 5));

    EXPECT(mul(wide, float4(1, 0, 0, 1)), float3(5, 13, 21));
    EXPECT(mul(float3(1, 0, 1), wide), float4(10, 12, 14, 16));
    EXPECT(transpose(wide)[3], float3(4, 8, 12));
    EXPECT(mul(wide, transpose(wide))[0], float3(30, 70, 110));
    float2x3 local = float2x3(wide[one].xyz, 0, 0, 0);
    local[1].y = 2;
    local._m00_m12 = float2(-1, -2);
    EXPECT(local[0] + local[1], float3(-1, 8, 5));
    int2x2 counts = turn * 2;
    EXPECT(mul(counts, int2(1, one)), int2(6, 14));
    EXPECT(any(turn > 3) && !all(turn > 3), 1);
    EXPECT((ONE > 0 ? turn : -turn)[0], float2(1, 2));
    float2x1 column = float2x1(ONE, 0);
    EXPECT(turn[column[0].x], float2(3, 4));
    EXPECT(float4(NOTHING[1], 1, 2) * ONE, float4(0, 0, 1, 2));
    EXPECT((bool4(0, 0, 1, 0) ? 5 : NESTED) * ONE, float4(1, 2, 5, 3));
    EXPECT((float4)turn, float4(1, 2, 3, 4));
}
