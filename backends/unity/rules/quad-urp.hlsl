struct Attributes
{
    float4 positionOS : POSITION;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_OUTPUT_STEREO
};

// The uv is the screen's. With w divided out, it stays so however the quad is turned.
Varyings Vert(Attributes input)
{
    Varyings output;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    VertexPositionInputs vertex = GetVertexPositionInputs(input.positionOS.xyz);
    output.positionCS = vertex.positionCS / abs(vertex.positionCS.w);
    output.texcoord = vertex.positionNDC.xy / vertex.positionNDC.w;
    return output;
}
