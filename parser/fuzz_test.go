package parser_test

import (
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
)

// load requires valid IR or an error, whatever the text.
func load(t *testing.T, name, text string) {
	shader, diagnostics := parser.Load(name, parser.Options{FS: testkit.InMemory(name, text)})
	if printed := diagnostics.Error(); shader == nil {
		if diagnostics.Errors() == 0 || printed == "" {
			t.Error("there is neither a shader nor an error")
		}
		return
	}
	for _, pass := range shader.Passes {
		if err := ir.Verify(pass.Program.Vertex.Main, pass.Program.Fragment.Main); err != nil {
			t.Error(err)
		}
	}
}

// FuzzShaderLab keeps its programs short, so that the changes fall on what is around them.
func FuzzShaderLab(f *testing.F) {
	const program = "HLSLPROGRAM\n#pragma vertex v\n#pragma fragment f\n#pragma multi_compile _ _A_ON\n#pragma shader_feature_local _M_X _M_Y\nENDHLSL\n"
	const shared = "HLSLINCLUDE\nfloat4 v():SV_Position{return 0;}float4 f():SV_Target{return 1;}\nENDHLSL\n"
	seeds := []string{
		"Shader \"A/B\" {\nProperties {\n[Toggle] _A (\"a\", Float) = 1\n[KeywordEnum(X, Y)] _M (\"m\", Int) = 1\n[HDR][Header(Some words)] _C (\"c\", Color) = (1, .5, -0, 1)\n" +
			"_R (\"r\", Range(0, 2.5)) = 1\n_T (\"t\", 2D) = \"white\" {}\n_S (\"s\", Cube) = \"\" { TexGen X }\n}\n" + shared +
			"SubShader {\nTags { \"Queue\" = \"Transparent+1\" }\nLOD 100\nPass {\nName \"P\"\nBlend [_A] [_M], One Zero\nCull [_M]\n" + program + "}\n}\nFallback Off\nCustomEditor \"E\"\n}",
		"Shader \"C\" {\n" + shared + "Category {\nZWrite Off\nZTest LEqual\nSubShader {\nGrabPass { \"_G\" }\nPass {\nBlendOp Max, Add\nColorMask RGB 0\nOffset -1, [_O]\nAlphaToMask On\n" +
			"Stencil {\nRef 2\nReadMask 3\nComp Equal\nPassBack Replace\nZFail Keep\n}\nFog { Mode Off }\n" + program + "}\nPass {\nTags { \"LightMode\" = \"ShadowCaster\" }\n" + program + "}\n}\n}\n}",
		"Shader \"D\" { // remark\nSubShader {\nUsePass \"C/P\"\nPass {\nSetTexture [_T] { combine texture * primary }\n}\n/* remark */ }\n}",
	}
	testkit.FuzzText(f, seeds, func(t *testing.T, text string) { load(t, "a.shader", text) })
}

func FuzzHLSL(f *testing.F) {
	seeds := []string{`Texture2D<float4> map; SamplerState sampler_map; sampler2D old; TextureCube sky; Texture2DArray layers; Texture3D fog;
		cbuffer Values : register(b0) { float4 tint : packoffset(c0); row_major float2x3 turn; };
		struct In { float4 p : SV_Position; nointerpolation float2 uv : TEXCOORD0; bool front : SV_IsFrontFace; };
		struct Out { float4 color : SV_Target0; float depth : SV_Depth; };
		float4 look(Texture2D t, SamplerState s, float2 at) { return t.SampleLevel(s, at, 1) + t.Load(int3(at, 0)) + t[uint2(at)]; }
		Out main(In i) {
			uint w, h;
			map.GetDimensions(w, h);
			clip(i.uv - 0.1);
			[unroll] for (int n = 0; n < 2; n++) if (!i.front) discard;
			Out o = { look(map, sampler_map, ddx(i.uv)) * tex2Dlod(old, tint) + sky.Sample(sampler_map, mul(i.uv, turn)), w };
			o.color += layers.SampleGrad(sampler_map, tint.xyz, 0, 1) + fog.SampleBias(sampler_map, tint.rgb, h) + map.Gather(sampler_map, i.uv);
			return o;
		}`}
	seeds = append(seeds, testkit.LanguagePrograms(f)...)
	testkit.FuzzText(f, seeds, func(t *testing.T, text string) { load(t, "a.hlsl", text) })
}
