// What is declared and then never needed: Kage refuses a variable that nothing reads.
static const int2 SKIPPED = int2(1, 2);

void test()
{
    EXPECT(false ? SKIPPED.x : ONE, 1);
    int rounds = 0, sum = 0;
    do
    {
        sum += ONE;
        break;
    } while (++rounds < 3);
    EXPECT(sum, 1);
}
