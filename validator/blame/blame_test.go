package blame_test

import (
	"context"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/faults"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/blame"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/scene"
)

func TestMain(m *testing.M) { os.Exit(testkit.Run(m)) }

const rings = `Shader "Rings" { SubShader { Pass {
Blend SrcAlpha OneMinusSrcAlpha
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#include "UnityCG.cginc"
struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };
float ring(float2 p, float radius) {
	return abs(length(p) - radius);
}
v2f vert(float4 vertex : POSITION, float2 uv : TEXCOORD0) {
	v2f o;
	o.pos = UnityObjectToClipPos(vertex);
	o.uv = uv * 2;
	return o;
}
float4 frag(v2f i) : SV_Target {
	float4 color = 0.25;
	color.gb = float2(0.5, 1000) * ring(i.uv, 0.125);
	color.r = ring(i.uv, 0.75);
	if (frac(sin(i.uv.x) * 4375854.5) > 0.5)
		color.g = 0;
	for (int n = 0; n < 200; n++) {
		if (n == 190)
			color.b *= 0.001;
	}
	clip(i.uv.x - 1.5);
	color.a = 1;
	return color;
}
ENDCG
} } }`

// find blames a pixel, with the last place for a kind of fault on a line spoiled.
func find(t *testing.T, source string, target shaderport.Target, options shaderport.Options, kind faults.Kind, line string) (*blame.Finding, string) {
	t.Helper()
	name := "a.hlsl"
	if strings.HasPrefix(source, "Shader") {
		name = "a.shader"
	}
	s, err := shaderport.Load(testkit.Write(t, name, source), options)
	if err != nil {
		t.Fatal(err)
	}
	set, err := scene.New(s.IR, scene.Settings{Width: 45, Height: 27})
	if err != nil {
		t.Fatal(err)
	}
	c := blame.Case{Draw: scene.Draw{Scene: set, Pass: s.IR.Passes[0]}, Pixel: image.Pt(22, 13)}
	for _, f := range faults.List(s.IR) {
		if f.Kind == kind && strings.Contains(strings.Split(source, "\n")[f.Line-1], line) {
			c.Spoil = func(p *ir.Pass) *ir.Pass { return f.Spoil(s.IR, p) }
		}
	}
	c.OnTarget = func(ctx context.Context, d scene.Draw) (*image.NRGBA, error) {
		one := *s
		one.IR = new(*s.IR)
		one.IR.Passes = []*ir.Pass{d.Pass}
		translations, diagnostics := one.Translate(target)
		if translations == nil {
			return nil, diagnostics
		}
		return testkit.Workers.Render(ctx, gpu.Job{Draw: d, Translation: translations[0]})
	}
	finding, err := blame.Find(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	if finding == nil {
		return nil, ""
	}
	return finding, s.IR.Files.Locate(finding.Pos).Source
}

func TestFindGivesTheLineAndBothValues(t *testing.T) {
	for _, c := range []struct {
		about, line             string
		kind                    faults.Kind
		name, reference, target string
	}{
		{"a plain value", "color = 0.25", faults.WrongConstant, "color.x", "0.25", "0.2625"},
		{"an argument of the second call", "color.r =", faults.WrongConstant, "ring's radius", "0.75", "0.7875"},
		{"a late round of a loop", "color.b *=", faults.DroppedStatement, "color.b", "", "not run"},
		{"a loop's condition", "for (", faults.SwappedOperands, "if", "false", "true"},
		{"a statement after a discard", "color.a =", faults.DroppedStatement, "color.a", "1", "not run"},
		{"a discard", "clip(", faults.DroppedStatement, "discarded", "true", "not run"},
		{"a varying", "o.uv =", faults.WrongConstant, "o.uv.x at vertex 1", "2", "2.1"},
	} {
		for _, target := range shaderport.Targets {
			f, line := find(t, rings, target, shaderport.Options{}, c.kind, c.line)
			if f == nil || !strings.Contains(line, c.line) || f.Name != c.name || !strings.HasPrefix(f.Reference, c.reference) || f.Target != c.target {
				t.Errorf("%s on %s: got %+v at %q", c.about, target, f, line)
			}
		}
	}
}

func TestFindBlamesAVertexThatIsOffTheScreen(t *testing.T) {
	for _, target := range []shaderport.Target{shaderport.GLSL, shaderport.WGSL} {
		if f, line := find(t, rings, target, shaderport.Options{}, faults.DroppedStatement, "o.pos ="); !strings.Contains(line, "o.pos =") {
			t.Errorf("on %s: got %+v at %q", target, f, line)
		}
	}
}

func TestFindBlamesNothingInATrueTranslation(t *testing.T) {
	for _, target := range shaderport.Targets {
		if f, line := find(t, rings, target, shaderport.Options{}, "", ""); f != nil {
			t.Errorf("on %s: got %+v at %q", target, f, line)
		}
	}
}

func TestFindReadsItsAnswersFromAnSRGBTarget(t *testing.T) {
	var options shaderport.Options
	options.ColorSpace = shaderport.LinearSpace
	for _, target := range []shaderport.Target{shaderport.GLSL, shaderport.WGSL} {
		if f, line := find(t, rings, target, options, faults.WrongConstant, "color.r ="); f == nil || f.Target != "0.7875" {
			t.Errorf("on %s: got %+v at %q", target, f, line)
		}
	}
}

func TestFindNarrowsDownAShaderThatIsTooLargeToWatchWhole(t *testing.T) {
	source := strings.Replace(rings, "	return abs(", strings.Repeat("	p = p.yx;\n", 20)+"	p *= 1.5;\n"+strings.Repeat("	p = -p;\n", 20)+"	return abs(", 1)
	source = strings.Replace(source, "	color.a = 1;", strings.Repeat("	color.r += ring(i.uv, 0.5);\n", 8), 1)
	if f, line := find(t, source, shaderport.GLSL, shaderport.Options{}, faults.WrongConstant, "p *= 1.5"); !strings.Contains(line, "p *= 1.5") {
		t.Errorf("got %+v at %q", f, line)
	}
}

func TestFindAllowsForTexelsOfSixteenBits(t *testing.T) {
	const copies = `sampler2D _MainTex;
		float4 main(float2 uv : TEXCOORD0) : SV_Target {
			float4 color = tex2D(_MainTex, uv);
			return color * 0.5;
		}`
	if f, line := find(t, copies, shaderport.Kage, shaderport.Options{}, faults.WrongConstant, "return"); !strings.Contains(line, "return") {
		t.Errorf("got %+v at %q", f, line)
	}
}
