struct appdata_quad
{
    float4 vertex : POSITION;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f_quad
{
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_OUTPUT_STEREO
};

// The uv is the screen's. With w divided out, it stays so however the quad is turned.
v2f_quad vert_quad(appdata_quad v)
{
    v2f_quad o;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    float4 position = UnityObjectToClipPos(v.vertex);
    o.pos = position / abs(position.w);
    o.uv = ComputeScreenPos(o.pos).xy / o.pos.w;
    return o;
}
