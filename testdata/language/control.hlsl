float firstAbove(float limit)
{
    for (int i = 0; i < 10; i++)
        for (int j = 0; j < 10; j++)
            if (i * j > limit)
                return i * 10 + j;
    return -1;
}

int classify(int n)
{
    int sum = 0;
    switch (n)
    {
    case 0:
    case 1: sum = 1; break;
    default: sum = 9; break;
    case 2: if (n > 1) break; sum = 5; break;
    case 3: return 30;
    }
    return sum + 100;
}

void test()
{
    // These differ from pixel to pixel, so that neighbours take different paths.
    int lane = line_ % 5, one = ONE;
    EXPECT(firstAbove(12 * ONE), 27);
    EXPECT(firstAbove(lane * 100 + 81), -1);
    EXPECT(classify(lane), lane < 2 ? 101 : lane == 2 ? 100 : lane == 3 ? 30 : 109);

    int sum = 0;
    for (int i = 0; i < lane + 3; i++)
    {
        if (i == 1)
            continue;
        sum += i;
    }
    EXPECT(sum, (lane + 3) * (lane + 2) / 2 - 1);
    EXPECT(i, lane + 3);

    sum = 0;
    for (int a = one, b = 10; a < b; a *= 2, b--)
        sum += b;
    EXPECT(sum, 27);
    sum = 0;
    for (float t = 0; t <= 1; t += 0.25)
        sum++;
    EXPECT(sum, 5);
    sum = 0;
    for (int down = 3 * one; down >= 0; down--)
        sum += down;
    EXPECT(sum, 6);
    sum = 0;
    while (sum++ < lane) {}
    EXPECT(sum, lane + 1);
    sum = 0;
    do
    {
        if (++sum < 3)
            continue;
        sum += 10;
    } while (sum < 2 * one);
    EXPECT(sum, 2);
    sum = 0;
    for (int round = 0; round < 4; round++)
    {
        switch (round)
        {
        case 1: continue;
        case 2: if (one == 1) break; sum += 1000; break;
        }
        sum += round;
    }
    EXPECT(sum, 5);
    sum = 0;
    for (;;)
        if (++sum == 3000 + lane)
            break;
    EXPECT(sum, 3000 + lane);

    float x = 1;
    {
        float x = 2;
        { float y = x; float x = y + 1; EXPECT(x, 3); }
    }
    EXPECT(x, 1);
    float p = 1, q = 2;
    for (int n = 0; n < lane; n++) { float t = p; p = q; q = t; }
    EXPECT(p, 1 + lane % 2);

    int laps = 0;
    [unroll(3)] for (int lap = 0; lap < 8; lap++) laps += 1;
    [unroll(2 * 2)] while (laps < 99 * ONE) { laps += 10; if (one == 1) continue; }
    [unroll(2)] do laps += 100; while (one == 1);
    [unroll(9)] for (int turn = 0; turn <= 2; turn++) laps += 1000;
    EXPECT(laps, 3243);
}
