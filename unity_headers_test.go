package shaderport

import (
	"image"
	"math"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
)

// TestUnityHeaderFunctions also moves each call to both pipelines. TestRealOverloads holds many more to Unity's own headers.
func TestUnityHeaderFunctions(t *testing.T) {
	const (
		core    = "#include \"Packages/com.unity.render-pipelines.core/ShaderLibrary/"
		builtin = "#include \"HLSLSupport.cginc\"\n#include \"Lighting.cginc\"\n"
		urp     = "#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl\"\n"
		color   = urp + core + "Color.hlsl\"\n"
		post    = "#include \"Packages/com.unity.postprocessing/PostProcessing/Shaders/Colors.hlsl\"\n"
	)
	for _, c := range []struct {
		before, call string
		want         float64
	}{
		{builtin, "Pow5(float2(1, 0.5)).y", 0.03125},
		{builtin, "LerpWhiteTo(float3(1, 0, 1), 0.25).y", 0.75},
		{builtin, "UnityStereoScreenSpaceUVAdjust(float2(0, 0.25), float4(1, 2, 0, 0.125)).y", 0.625},
		{urp, "RangeRemap(float2(0, 1), float2(1, 5), float2(1, 2)).y", 0.25},
		{urp, "Sq(3) / 10 + Max3(1, 2, 3) / 4", 0},
		{urp, "ComputeClipSpacePosition(float3(1, 1, 1), (float4x4)0.125).x", 0.5},
		{urp, "ComputeNormalizedDeviceCoordinates(float3(0.5, 0, 0)).x", 0.75},
		{urp, "InterleavedGradientNoise(float2(1, 0), 0)", 0.5557},
		{urp + "float InterleavedGradientNoise(float2 p) { return 0.5; }\n", "InterleavedGradientNoise(float2(1, 0))", 0.5},
		{urp + core + "DynamicScalingClamping.hlsl\"\n", "ClampAndScaleUVForBilinear(2, 0.5).x", 0.75},
		{urp + core + "Filtering.hlsl\"\nTEXTURE2D(_A); SAMPLER(sampler_A);\n", "float2(SampleTexture2DBicubic(TEXTURE2D_ARGS(_A, sampler_A), 0.5, 1, 1, 0).a >= 0, at.x / 60).xyyy", 1},
		{color, "Desaturate(float3(0.9, 0, 0), 0.5).r", 0.6},
		{color + "float3 Desaturate(float3 c, float t) { return t; }\n", "Desaturate(1, 0.25).r", 0.25},
		{color, "LogCToLinear(LinearToLogC(LMSToLinear(LinearToLMS(0.5)))).r", 0.5},
		{color, "SoftLight(0.25, 1).r * NeutralTonemap(5.3 / 1.3133861).r", 0.5},
		{post, "Max3(1, 2, 3) / 4 + FastSign(0.0) + AnyIsNan(float2(0, 1))", 0.75},
		{post, "LiftGammaGainLDR(WhiteBalance(0.5, 1), 0.2, 2, 1).r + NeutralTonemap(LogCToLinear(LinearToLogC(0))).r", 0.4},
	} {
		path := testkit.Write(t, "a.shader", "Shader \"A\" { SubShader { Pass {\nHLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n"+c.before+
			"float4 vert(float4 p : POSITION) : SV_POSITION { return mul(unity_MatrixVP, mul(unity_ObjectToWorld, p)); }\n"+
			"float4 frag(float4 at : SV_POSITION) : SV_Target { return "+c.call+"; }\nENDHLSL\n} } }")
		shader, err := Load(path, Options{})
		if err != nil {
			t.Fatal(err)
		}
		around, _ := scene.New(shader.IR, scene.Settings{Width: 8, Height: 8})
		got, err := reference.Trace(scene.Draw{Scene: around, Pass: shader.IR.Passes[0]}, image.Pt(4, 4))
		if err != nil || !(math.Abs(float64(got.Color[0])-c.want) < 1e-3) {
			t.Errorf("%s is %v, not %v: %v", c.call, got.Color[0], c.want, err)
		}
		requireAll(t, path, variantCheck("", bothPipelines...), Pass, "")
	}
}
