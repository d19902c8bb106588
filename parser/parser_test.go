package parser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// program is a pass's code whose fragment function returns value.
func program(prelude, value string) string {
	return "CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n" + prelude + `
		float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
		float4 frag() : SV_Target { return ` + value + "; }\nENDCG\n"
}

func shader(properties, pass string) string {
	return `Shader "Test" { Properties { ` + properties + " } SubShader { Pass {\n" + pass + "} } }"
}

func mustLoad(t *testing.T, path string, options Options) *ir.Shader {
	t.Helper()
	s, diagnostics := Load(path, options)
	if s == nil {
		t.Fatal(diagnostics)
	}
	return s
}

// red returns the constant that a pass draws.
func red(pass *ir.Pass) float64 {
	b := interp.NewBuilder(interp.Options{Support: pass.Program.Support, Files: pass.Program.Files})
	b.Run(&pass.Program.Fragment, interp.True)
	bits, _ := b.Constant(b.Read(pass.Program.Fragment.Output(ir.Target))[0])
	return ir.Float.Decode(bits)
}

func TestProperties(t *testing.T) {
	s := mustLoad(t, testkit.Write(t, "a.shader", shader(`
		[Header(A, b.)] [HDR] _Color ("色 {", color) = (1, .5, -0.25)
		_Amount("Amount",Range(- 1,1e1))=2f;
		Offset ("", Int) = -3
		_Tex ("Tex", 2d) = "White" { TexGen ObjectLinear }
		_Cube ("Cube", CUBE) = ""`, program("", "0"))), Options{})
	want := []ir.Property{
		{Name: "_Color", Label: "色 {", Type: "color", Default: []float64{1, 0.5, -0.25, 1}, Attributes: []string{"Header(A, b.)", "HDR"}},
		{Name: "_Amount", Label: "Amount", Type: "range", Default: []float64{2}, Range: []float64{-1, 10}},
		{Name: "Offset", Type: "int", Default: []float64{-3}},
		{Name: "_Tex", Label: "Tex", Type: "2d", Texture: "white"},
		{Name: "_Cube", Label: "Cube", Type: "cube"},
	}
	if diff := cmp.Diff(want, s.Properties); diff != "" {
		t.Error(diff)
	}
}

func TestState(t *testing.T) {
	path := testkit.Write(t, "a.shader", `shader "Test" {
		properties { _Src ("", Float) = 5 _Cull ("", Float) = 1 _Mask ("", Float) = 9 }
		category { blend [_Src] one, zero ONE  ZWRITE off  Fog { Mode Off }  Lighting Off
			subshader { Tags { "Queue" = "Transparent" } cull [_Cull] ZTest [unity_GUIZTestMode] LOD 100
				pass { ColorMask [_Mask] BlendOp RevSub, Max Offset -1, 2 stencil { ref 3 comp equal passFront replace zfail [_Cull] }
					`+program("", "0")+`}
				pass { Cull Off Blend Off ZTest Off `+program("", "0")+`}
		} } fallback off }`)
	s := mustLoad(t, path, Options{Values: map[string][]float64{"_Cull": {2}}})
	want := []ir.State{{
		Cull: ir.CullBack, DepthTest: ir.LessOrEqual, DepthBias: [2]float64{-1, 2}, ColorMask: "ra",
		Blend: ir.Blend{
			Color: ir.Equation{Src: ir.SrcAlpha, Dst: ir.FactorOne, Op: ir.BlendReverseSubtract},
			Alpha: ir.Equation{Src: ir.FactorOne, Dst: ir.FactorOne, Op: ir.BlendMax},
		},
		Stencil: &ir.Stencil{Ref: 3, ReadMask: 255, WriteMask: 255,
			Front: ir.StencilFace{Compare: ir.EqualTo, Pass: ir.Replace, Fail: ir.Keep, DepthFail: ir.Replace},
			Back:  ir.StencilFace{Compare: ir.EqualTo, Pass: ir.Keep, Fail: ir.Keep, DepthFail: ir.Replace}},
	}, {Cull: ir.CullNone, DepthTest: ir.Always, Blend: ir.NoBlend, ColorMask: "rgba"}}
	if diff := cmp.Diff(want, []ir.State{s.Passes[0].State, s.Passes[1].State}); diff != "" {
		t.Error(diff)
	}
}

func TestKeywords(t *testing.T) {
	path := testkit.Write(t, "a.shader", shader(`[Toggle(GLOW)] _Glow ("", Float) = 0 [KeywordEnum(Low, High)] _Mode ("", Float) = 1`, program(`
		#pragma multi_compile A B
		#pragma shader_feature_local GLOW
		#pragma multi_compile _MODE_LOW _MODE_HIGH
		#pragma multi_compile_vertex VERTEX_ONLY OTHER
		#if 0
		#pragma multi_compile NEVER
		#endif
		static const int sum = 0
		#ifdef A
			+ 1
		#elif B
			+ 2
		#endif
		#ifdef GLOW
			+ 10
		#endif
		#if _MODE_HIGH
			+ 100
		#endif
		#if defined(NEVER) || defined(VERTEX_ONLY) || defined(SHADER_STAGE_VERTEX)
			+ 1000
		#endif
		;`, "sum")))
	for want, options := range map[float64]Options{
		101: {},
		112: {Keywords: []string{"B", "GLOW"}},
		11:  {Values: map[string][]float64{"_Glow": {1}, "_Mode": {0}}},
		1:   {Keywords: []string{"_MODE_LOW"}},
	} {
		if got := red(mustLoad(t, path, options).Passes[0]); got != want {
			t.Errorf("%+v gives %v, want %v", options, got, want)
		}
	}
}

func TestPasses(t *testing.T) {
	path := testkit.Write(t, "Assets/a.shader", `Shader "A" {
		SubShader { Tags { "RenderPipeline" = "HDRenderPipeline" } Pass { `+program("", "99")+` } }
		SubShader {
			GrabPass { Tags { "LightMode" = "Always" } Name "GRAB" "_Behind" }
			Pass { Name "First" `+program("", "OUTER + INNER")+` }
			UsePass "Other/B/SHARED"
			Pass { Tags { "LightMode" = "ShadowCaster" } `+program("", "nonsense")+` }
			Pass { ColorMask 0 }
			CGINCLUDE
			#define INNER 2 // ENDCG in a comment
			ENDCG
		}
		CGINCLUDE
		#define OUTER 1
		ENDCG }`,
		"Assets/deep/b.shader", `Shader "Other/B" { SubShader { Pass { Name "Shared" `+program("", "7")+` } } }`)
	describe := func(options Options) (passes []string) {
		for _, p := range mustLoad(t, path, options).Passes {
			passes = append(passes, fmt.Sprint(p.Index, p.Name, red(p), p.Grabs))
		}
		return passes
	}
	for options, want := range map[*Options][]string{
		{}:               {"1First3 true", "2Shared7 false", "40 false"},
		{Pass: "shared"}: {"2Shared7 true"},
		{Pass: "1"}:      {"1First3 true"},
		{SubShader: 1}:   {"099 false"},
	} {
		if diff := cmp.Diff(want, describe(*options)); diff != "" {
			t.Errorf("%+v: %s", *options, diff)
		}
	}
}

func TestPostEffectsAreRecognised(t *testing.T) {
	const reads = "sampler2D _MainTex; float4 frag() : SV_Target { return tex2D(_MainTex, 0); }"
	vertex := func(params, position string) string {
		return fmt.Sprintf("#pragma vertex vert\nfloat4 vert(%s) : SV_POSITION { return %s; }\n", params, position)
	}
	projects := vertex("float4 p : POSITION", "UnityObjectToClipPos(p)")
	for _, c := range []struct {
		state, code string
		geometry    Geometry
		want        ir.Mesh
	}{
		{"", "#pragma vertex vert_img\n", "", ir.BlitQuad},
		{"", "#pragma vertex vert_img\n", OnQuad, ir.Quad},
		{"", projects, "", ir.Quad},
		{"", projects, FullScreen, ir.BlitQuad},
		{"ZTest Always", projects, "", ir.BlitQuad},
		{"ZTest Always Blend One One", projects, "", ir.Quad},
		{"ZTest Always", vertex("float4 p : POSITION", "p"), "", ir.ClipTriangle},
		{"ZTest Always", vertex("float2 p : POSITION", "float4(p * 2 - 1, 0, 1)"), "", ir.BlitQuad},
		{"", vertex("uint id : SV_VertexID", "id"), "", ir.VertexIDs},
	} {
		source := shader("", c.state+" CGPROGRAM\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n"+c.code+reads+"\nENDCG")
		pass := mustLoad(t, testkit.Write(t, "a.shader", source), Options{Geometry: c.geometry}).Passes[0]
		wantWrap := map[bool]ir.Wrap{true: ir.ClampEdge, false: ir.Repeat}[c.want.FullScreen()]
		if wrap := pass.Program.Usage().Samplers[0].Wrap[0]; pass.Mesh != c.want || wrap != wantWrap {
			t.Errorf("%+v is drawn on %s, with %s", c, pass.Mesh, wrap)
		}
	}
}

func TestIncludes(t *testing.T) {
	extra := filepath.Dir(testkit.Write(t, "extra.cginc", "#define VALUE 6", "UnityUI.cginc", "#define VALUE 7"))
	for include, want := range map[string]float64{
		"beside.cginc": 1, "BESIDE.Cginc": 1, `..\Lib 库\Common.cginc`: 2, "Assets/lib 库/common.cginc": 2,
		"Packages/com.me.fx/fx.hlsl": 3, "Packages/com.me.renamed/a.hlsl": 4, "sub/outer.cginc": 5, "extra.cginc": 6, "UnityUI.cginc": 7,
	} {
		path := testkit.Write(t, "Assets/FX/a.shader", shader("", program(`#include "`+include+`"`, "VALUE")),
			"Assets/FX/beside.cginc", "#define VALUE 1", "Assets/Lib 库/Common.cginc", "#define VALUE 2", "Packages/com.me.fx/fx.hlsl", "#define VALUE 3",
			"Packages/Folder/package.json", "\ufeff"+`{"name": "com.me.renamed"}`, "Packages/Folder/a.hlsl", "#define VALUE 4",
			"Assets/FX/sub/outer.cginc", `#include "beside.cginc"`, "Assets/FX/sub/beside.cginc", "#define VALUE 5")
		if got := red(mustLoad(t, path, Options{IncludeDirs: []string{extra}}).Passes[0]); got != want {
			t.Errorf("%s gives %v, want %v", include, got, want)
		}
	}
}

func TestIncludesStayInTheProject(t *testing.T) {
	for _, include := range []string{"../../secret.cginc", "link.cginc", "ABSOLUTE"} {
		secret := testkit.Write(t, "secret.cginc", "#define VALUE 1", "project/Assets/keep", "")
		assets := filepath.Join(filepath.Dir(secret), "project", "Assets")
		source := shader("", program(`#include "`+strings.Replace(include, "ABSOLUTE", secret, 1)+`"`, "VALUE"))
		if err := os.WriteFile(filepath.Join(assets, "a.shader"), []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := os.Symlink(secret, filepath.Join(assets, "link.cginc")); err != nil {
			t.Fatal(err)
		}
		if s, diagnostics := Load(filepath.Join(assets, "a.shader"), Options{}); s != nil || diagnostics[0].Code != diag.MissingInclude {
			t.Errorf("%s was read: %v", include, diagnostics)
		}
	}
}

func TestFilesAsSaved(t *testing.T) {
	// In Shift-JIS, the second byte of 表 is a backslash.
	clean := shader(`_A ("表示", Float) = 1`, program("#define TWO \\\n 2\nfloat f() {\n// 表\nreturn TWO;\n}", "f()")) + "\n"
	encode := func(e encoding.Encoding, text string) string {
		encoded, err := e.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	describe := func(text, encoding string) (string, diag.List) {
		s, diagnostics := Load(testkit.Write(t, "着色 器/a b.SHADER", text), Options{Encoding: encoding})
		if s == nil {
			t.Fatal(diagnostics)
		}
		return fmt.Sprint(s.Properties, s.Passes[0].Program.Usage().Funcs), diagnostics
	}
	want, _ := describe(clean, "")
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, c := range map[string][2]string{
		"BOM":              {"\ufeff" + clean},
		"BOM and a flag":   {"\ufeff" + clean, "gbk"},
		"CRLF":             {crlf},
		"CR":               {strings.ReplaceAll(clean, "\n", "\r")},
		"no final newline": {strings.TrimSpace(clean)},
		"UTF-16LE":         {encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), crlf)},
		"UTF-16BE":         {encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean)},
		"GBK":              {encode(simplifiedchinese.GBK, clean), "GBK"},
		"Shift-JIS":        {encode(japanese.ShiftJIS, clean), "shift_jis"},
	} {
		if got, diagnostics := describe(c[0], c[1]); got != want || len(diagnostics) > 0 {
			t.Errorf("%s: %s\n%v", name, cmp.Diff(want, got), diagnostics)
		}
	}
	got, diagnostics := describe(encode(japanese.ShiftJIS, clean), "")
	if !strings.Contains(got, "return 2.0") || !strings.Contains(diagnostics.Error(), "--encoding") {
		t.Errorf("Shift-JIS with no flag: %s\n%v", got, diagnostics)
	}
}
