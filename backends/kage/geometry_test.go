package kage_test

import (
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/testkit"
)

func TestATransposedProjectionMovesVertices(t *testing.T) {
	const source = `Shader "A" { SubShader { Pass { CGPROGRAM
		#pragma vertex vert
		#pragma fragment frag
		float4 vert(float4 p : POSITION) : SV_POSITION { return mul(MATRIX, mul(unity_ObjectToWorld, p)); }
		float4 frag() : SV_Target { return 1; }
		ENDCG } } }`
	for matrix, refused := range map[string]bool{"UNITY_MATRIX_VP": false, "transpose(UNITY_MATRIX_VP)": true} {
		s, err := shaderport.Load(testkit.Write(t, "a.shader", strings.Replace(source, "MATRIX", matrix, 1)), shaderport.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if translations, diagnostics := s.Translate(shaderport.Kage); (translations == nil) != refused {
			t.Errorf("with %s, want refused to be %t; got %v", matrix, refused, diagnostics)
		}
	}
}
