// Post Processing's names in any other pipeline, where the source fills its texture.

#define _RenderViewportScaleFactor 1.0
#define TransformStereoScreenSpaceTex(uv, w) (uv)
#define UnityStereoTransformScreenSpaceTex(uv) saturate(uv)
#define UnityStereoClamp(uv) saturate(uv)
#define TransformTriangleVertexToUV(vertex) (vertex * 0.5 + 0.5)
#define FastSign(x) (sign(x) * 1.0)
