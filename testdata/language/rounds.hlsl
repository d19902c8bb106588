struct Link { int next; float weight; };

void test()
{
    int one = ONE;
    float sum = 0;
    for (int i = 0; i < 3 * one; i++)
    {
        float2 fresh;
        Link link;
        fresh.x += ONE;
        link.weight += ONE;
        sum += fresh.x + link.weight;
    }
    EXPECT(sum, 6);

    sum = 0;
    for (uint high = 0x7ffffffe; high <= 0x80000000; high++)
        sum += ONE;
    EXPECT(sum, 3);

    int laps = 0;
    do
    {
        if (++laps < 5 * one)
        {
            int laps = 100;
            if (laps > one)
                continue;
        }
    } while (laps < 3);
    EXPECT(laps, 3);

    // Writing the first field must not move where the second goes.
    Link links[2] = { 0, 1, 0, 2 }, other = { one, 5 };
    links[links[0].next] = other;
    EXPECT(float2(links[0].weight, links[1].weight), float2(5, 2));

    int order[2];
    order[order[one]] = 3;
    sum = order[0];
    order[0] = order[1] = 0;
    EXPECT(sum, 3);
}
