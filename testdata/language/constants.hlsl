// Not every compiler can evaluate these, though GLSL says that they are constant expressions.
static const float2x2 TURNED = transpose(float2x2(1, 2, 3, 4));
static const float GROWN = sinh(1) + cosh(1);
static const float FROM_BITS = asfloat(0x40400000);

void test()
{
    EXPECT(TURNED[0] * ONE, float2(1, 3));
    EXPECT(GROWN * ONE, 2.718282);
    EXPECT(FROM_BITS * ONE, 3);
}
