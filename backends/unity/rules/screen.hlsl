// What a shader may need once it is given another mesh or another picture of the screen.

// Where a point of the screen lies in clip space, when Unity draws into a texture.
float4 ScreenToClip(float2 uv)
{
#if UNITY_UV_STARTS_AT_TOP
    uv.y = 1 - uv.y;
#endif
    return float4(uv * 2 - 1, 0, 1);
}

// A grab is upside down where Direct3D, Metal or Vulkan draws straight to the screen.
float2 ScreenToGrab(float2 uv)
{
#if UNITY_UV_STARTS_AT_TOP
    if (_ProjectionParams.x > 0)
        uv.y = 1 - uv.y;
#endif
    return uv;
}

// How far from the camera the quad would stand that fills the view.
static const float QuadDistance = 6;

// Where a corner of that quad lies in clip space, so that w and z are still its depth.
float4 QuadToClip(float4 screenPosition)
{
    float depth = (1 / QuadDistance - _ZBufferParams.w) / _ZBufferParams.z;
    return float4(screenPosition.xy, UNITY_NEAR_CLIP_VALUE < 0 ? depth * 2 - 1 : depth, 1) * QuadDistance;
}

// Where a corner of that quad lies before the camera.
float3 QuadToView(float2 uv)
{
    return float3((uv * 2 - 1) / float2(unity_CameraProjection._m00, unity_CameraProjection._m11), -1) * QuadDistance;
}

// Where a corner of that quad lies in the world.
float3 QuadToWorld(float2 uv)
{
    return mul(unity_CameraToWorld, float4(QuadToView(uv) * float3(1, 1, -1), 1)).xyz;
}

// What GetVertexPositionInputs gives for a corner of that quad.
VertexPositionInputs GetQuadPositionInputs(float4 screenPosition, float2 uv)
{
    VertexPositionInputs inputs;
    inputs.positionWS = QuadToWorld(uv);
    inputs.positionVS = QuadToView(uv);
    inputs.positionCS = QuadToClip(screenPosition);
    inputs.positionNDC = float4(uv * QuadDistance, inputs.positionCS.zw);
    return inputs;
}

// What GetVertexPositionInputs gives for a corner of the screen.
VertexPositionInputs GetScreenPositionInputs(float4 screenPosition, float2 uv)
{
    VertexPositionInputs inputs = { uv, 0, uv, 0, screenPosition, uv, screenPosition.zw };
    return inputs;
}

// What Built-in's _CameraDepthNormalsTexture holds: the normal in view space, and two digits of the linear depth.
float4 SampleSceneDepthNormals(float2 uv)
{
    float3 normal = mul((float3x3)unity_WorldToCamera, SampleSceneNormals(uv));
    float depth = min(1 / (_ZBufferParams.x * SampleSceneDepth(uv) + _ZBufferParams.y), 0.99999);
    float fine = frac(depth * 255);
    return float4(normal.xy / (1 - normal.z) / 1.7777 * 0.5 + 0.5, depth - fine / 255, fine);
}
