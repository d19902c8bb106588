package shaderport

import (
	"slices"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/internal/faults"
	"github.com/shaderport/shaderport/internal/testkit"
)

const ripples = `Shader "Ripples" {
Properties { _MainTex ("Picture", 2D) = "white" {} }
SubShader { Pass {
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#include "UnityCG.cginc"
sampler2D _MainTex;
struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float2 turned : TEXCOORD1; };
v2f vert(float4 vertex : POSITION, float2 uv : TEXCOORD0) {
	v2f o;
	o.pos = UnityObjectToClipPos(vertex);
	o.uv = uv;
	o.turned = mul(float2x2(0.8, -0.6, 0.6, 0.8), uv);
	return o;
}
float stripe(float x) {
	return abs(fmod(x, 0.3)) * 3;
}
float4 frag(v2f i) : SV_Target {
	float4 color = tex2D(_MainTex, i.uv);
	color.r *= stripe(i.turned.x);
	color.g = smoothstep(0.2, 0.9, color.g);
	color.b = 0.75;
	color.a *= i.uv.y;
	return color;
}
ENDCG
} } }`

func TestEachKindOfFaultIsCaughtAndBlamed(t *testing.T) {
	lines := map[faults.Kind]string{
		faults.SwappedOperands: "smoothstep(", faults.WrongConstant: "color.b =", faults.FlippedUV: "tex2D(", faults.ShiftedUV: "tex2D(",
		faults.FlooringFmod: "fmod(", faults.TransposedMatrix: "mul(", faults.DroppedStatement: "color.a *=", faults.LostAlpha: "return color",
	}
	path, options := testkit.Write(t, "ripples.shader", ripples), Options{Width: 90, Height: 54}
	s, err := Load(path, options)
	if err != nil {
		t.Fatal(err)
	}
	var checker Checker
	defer checker.Close()
	all, source := faults.List(s.IR), strings.Split(ripples, "\n")
	for _, kind := range faults.Kinds {
		i := slices.IndexFunc(all, func(f faults.Fault) bool { return f.Kind == kind && strings.Contains(source[f.Line-1], lines[kind]) })
		if i < 0 {
			t.Fatalf("there is no place for %s", kind)
		}
		results, err := checker.Check(t.Context(), []string{path}, CheckOptions{Options: options, Targets: Targets, Spoil: all[i].Spoil})
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range results {
			if r.Status != Fail || !slices.ContainsFunc(r.Cases, func(c Case) bool { return c.Blame != nil && c.Blame.Line == all[i].Line }) {
				t.Errorf("%v on %s: got %s\n%v", all[i], r.Target, r.Status, r.Diagnostics)
			}
		}
	}
}
