package shaderport

import (
	"image/color"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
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
