// Package synth writes shaders of any length, for benchmarks. All of their code is used, so none can be skipped.
package synth

import (
	"fmt"
	"strings"
)

// Shape is one way for a shader to be long.
type Shape struct {
	Name string
	code func(b *strings.Builder, lines int)
}

// Shapes lists them all.
var Shapes = []Shape{{"many functions", manyFunctions}, {"one long function", longFunction}, {"macro-heavy", macroHeavy}}

// Shader returns a post effect for the Built-in pipeline, of about that many lines.
func (s Shape) Shader(name string, lines int) string {
	var b strings.Builder
	fmt.Fprintf(&b, opening, name)
	s.code(&b, lines-strings.Count(opening+closing, "\n"))
	return b.String() + closing
}

const opening = `Shader "Synth/%s"
{
Properties
{
    _MainTex ("Screen", 2D) = "white" {}
    _Amount ("Amount", Range(0, 1)) = 0.5
    _Tint ("Tint", Color) = (1, 0.5, 0.25, 1)
}
SubShader
{
Cull Off ZWrite Off ZTest Always
Pass
{
CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"

sampler2D _MainTex;
float _Amount;
float4 _Tint;

`

const closing = `
float4 frag(v2f_img i) : SV_Target
{
    return effect(tex2D(_MainTex, i.uv), i.uv);
}
ENDCG
}
}
}
`

// repeat writes a text until it has taken up the lines, with its number for each @, and returns how often.
func repeat(b *strings.Builder, lines, extraEach int, text string) int {
	count := max(1, lines/(strings.Count(text, "\n")+extraEach))
	for i := range count {
		b.WriteString(strings.ReplaceAll(text, "@", fmt.Sprint(i)))
	}
	return count
}

// effect writes the function that frag calls.
func effect(b *strings.Builder, body func()) {
	b.WriteString("float4 effect(float4 color, float2 uv)\n{\n")
	body()
	b.WriteString("    return color;\n}\n")
}

const step = `    // Ripple @ bends the picture around its own centre.
    float2 offset@ = uv - float2(0.@, 0.5);
    float reach@ = length(offset@) * _Amount;
    float wave@ = sin(reach@ * @.5 + _Time.y);
    if (wave@ > 0.25)
        color.rgb = lerp(color.rgb, _Tint.rgb, wave@ * 0.1);
    color.a = saturate(color.a + reach@ * 0.01);
`

func manyFunctions(b *strings.Builder, lines int) {
	count := repeat(b, lines, 1, "float4 ripple@(float4 color, float2 uv)\n{\n"+strings.NewReplacer("offset@", "offset", "reach@", "reach", "wave@", "wave").Replace(step)+"    return color;\n}\n\n")
	effect(b, func() { repeat(b, count, 0, "    color = ripple@(color, uv);\n") })
}

func longFunction(b *strings.Builder, lines int) {
	effect(b, func() { repeat(b, lines, 0, step+"\n") })
}

func macroHeavy(b *strings.Builder, lines int) {
	b.WriteString("#define SQUARE(x) ((x) * (x))\n#define MIX(a, b, t) lerp(a, b, saturate(t))\n#define NAMED(stem, n) stem##n\n")
	effect(b, func() {
		repeat(b, lines, 0, `#define GAIN_@ 0.@
#define WAVE_@(p) sin((p).x * GAIN_@ + _Time.y)
#if defined(GAIN_@) && @ % 2 == 0
    float NAMED(wave, @) = WAVE_@(uv);
#else
    float NAMED(wave, @) = WAVE_@(uv.yx);
#endif
    color = MIX(color, _Tint, SQUARE(wave@) * _Amount);
`)
	})
}
