package kage

import (
	"strings"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/parser"
)

func translated(t *testing.T, source string) string {
	t.Helper()
	shader, diagnostics := parser.Load("a.hlsl", parser.Options{FS: testkit.InMemory("a.hlsl", source)})
	if shader == nil {
		t.Fatal(diagnostics)
	}
	translation, diagnostics := Translate(shader, shader.Passes[0])
	if translation == nil {
		t.Fatal(diagnostics)
	}
	return translation.Source(".kage")
}

// llvmpipe ends any loop, so no picture would show this.
func TestADiscardEndsTheLoopsThatItGuards(t *testing.T) {
	const guard, stepping = "clip(stride - 0.01);", "for (float t = 0; t < 1; t += stride) sum += t;"
	for body, ends := range map[string]bool{
		guard + stepping:              true,
		guard + "sum = walk(stride);": true,
		stepping + guard:              false,
		guard + "for (int i = 0; i < taps; i++) sum += stride;":               false,
		guard + "for (int i = taps; i > 0; i /= 2) sum += ddx(sum + stride);": false,
	} {
		kage := translated(t, "int taps; float walk(float stride) { float sum = 0;"+stepping+"return sum; }"+
			"float4 main(float2 uv : TEXCOORD0) : SV_Target { float stride = uv.x, sum = 0;"+body+"return sum; }")
		if got := strings.Contains(strings.Join(strings.Fields(kage), " "), "if discarded { break }"); got != ends {
			t.Errorf("%s: a loop ends on the discard: %v\n%s", body, got, kage)
		}
	}
}

// Random programs cover operators and long lines. This has the comments, signs and spellings that they lack.
func TestGofmtChangesNothing(t *testing.T) {
	const source = `
		float gain; // Short.
		float4 aMuchLongerName; // Über.
		int bits;
		static const float BIG = 1E5; // A constant.
		static const int MASK = 0XFE; // Another.

		// Steps
		//
		//  1) one
		//  * two
		//      code
		// [link]: https://example.com
		void nothing(inout float x) { if (x > 1) return; x = 2; }

		float4 main(float2 uv : TEXCOORD0) : SV_Target {
			int counts[4] = { bits - -1, bits & ~MASK, 2 * bits + 1, 3 }; // A list.
			float a = max(uv.x - -1 + gain * 2, uv.y * BIG - -gain) * min(uv.x - -gain * 2, 1); // Signs.
			if (a > 1) { // Opens.
				counts[(bits + 1) * 2 % 4]++; // Inside.
				// Alone.
				a += min(bits & ~counts[0], bits | ~MASK); // After it.
			} // Closes.
			nothing(a); // Next.
			a += aMuchLongerName.x * aMuchLongerName.y + aMuchLongerName.z * aMuchLongerName.w + aMuchLongerName.x * gain + aMuchLongerName.y * gain + uv.x; // Wrapped.
			a = lerp(aMuchLongerName.x * aMuchLongerName.y + gain, aMuchLongerName.z * aMuchLongerName.w + gain, aMuchLongerName.x * gain + uv.y * a); // Broken.
			a++; // Below.
			return a + counts[bits]; // Last.
		}`
	if err := testkit.RequireGofmt(translated(t, source)); err != nil {
		t.Error(err)
	}
}
