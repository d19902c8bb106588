package shaderport

import (
	"image/color"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
)

func TestCodeCanTestAKeywordWithIf(t *testing.T) {
	path := testkit.Write(t, "a.shader", `Shader "A" { SubShader { Pass { ZTest Always
CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#pragma multi_compile _ RED SHADE
#pragma dynamic_branch GREEN
#include "UnityCG.cginc"
float4 frag() : SV_Target {
#if defined(GREEN) || !defined(GREEN_KEYWORD_DECLARED)
	return 0;
#endif
#ifndef SHADE
	float SHADE = 1;
#endif
	return float4(RED ? 1 : 0, GREEN && !RED, 0, SHADE);
}
ENDCG
} } }`)
	for keyword, want := range map[string]color.NRGBA{"SHADE": {0, 0, 0, 255}, "RED": {255, 0, 0, 255}, "GREEN": {0, 255, 0, 255}} {
		o := Options{Width: 2, Height: 2}
		o.Keywords = []string{keyword}
		if got := mustRender(t, path, o).NRGBAAt(0, 0); got != want {
			t.Errorf("with %s: got %v, want %v", keyword, got, want)
		}
	}
}

func TestAURPPostEffectFindsTheWorldFromDepth(t *testing.T) {
	path := testkit.Write(t, "a.shader", `Shader "A" { SubShader { Pass { ZTest Always Cull Off
HLSLPROGRAM
#pragma vertex Vert
#pragma fragment frag
#include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
float4 frag(Varyings i) : SV_Target {
	float3 onFarPlane = ComputeWorldSpacePosition(float2(0.5, 1), UNITY_RAW_FAR_CLIP_VALUE, UNITY_MATRIX_I_VP);
	return all(abs(onFarPlane - float3(0, 1000 * tan(radians(30)), 994)) < 1);
}
ENDHLSL
} } }`)
	for _, platform := range []ir.Platform{ir.OpenGL, ir.Direct3D} {
		o := Options{Width: 2, Height: 2}
		o.Platform = platform
		if got := mustRender(t, path, o).NRGBAAt(0, 0); got.R != 255 {
			t.Errorf("on %s, the matrix is not the camera's", platform)
		}
	}
}
