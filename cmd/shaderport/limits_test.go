package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
)

// numbered repeats a text, with its number for each @ and the next for each ~.
func numbered(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "@", fmt.Sprint(i)), "~", fmt.Sprint(i+1)))
	}
	return all.String()
}

func passWith(declarations, statements string) string {
	return "Pass { ZTest Always\nCGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n" + declarations +
		"\nfloat4 frag(v2f_img i) : SV_Target { float x = i.uv.x;\n" + statements + "\nreturn x; }\nENDCG }\n"
}

func shaderOf(passes string) string { return "Shader \"A\" { SubShader {\n" + passes + "} }" }

func shaderWith(declarations, statements string) string {
	return shaderOf(passWith(declarations, statements))
}

var (
	convertAll = "convert --to glsl,glsl-es,wgsl,kage,urp,builtin,web -o OUT"
	drawing    = []string{"render -o OUT.png", "render --on wgsl -o OUT.png", "trace --pixel 1,1", "check --to glsl"}
	loading    = append([]string{convertAll, "inspect"}, drawing...)
	// One command is enough for a limit of the loader that takes a while to reach.
	converting = []string{convertAll}
)

// requireRefusal wants the status, and all the words in one line of what each command prints.
func requireRefusal(t *testing.T, path string, commands []string, status int, words ...string) {
	t.Helper()
	for _, command := range commands {
		var printed bytes.Buffer
		args := strings.Fields(command)
		for i := range args {
			args[i] = strings.Replace(args[i], "OUT", filepath.Join(filepath.Dir(path), "out"), 1)
		}
		got := run(append(args, path), &printed, &printed)
		saysAll := func(line string) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(line, word) })
		}
		if got != status || !slices.ContainsFunc(strings.Split(printed.String(), "\n"), saysAll) {
			t.Errorf("%s exits with %d, and should with %d and say %q:\n%.1000s", command, got, status, words, &printed)
		}
	}
}

func TestLimits(t *testing.T) {
	repeat, docs := strings.Repeat, strings.ReplaceAll(readFile(t, "docs", "limits.md"), ",", "")
	doubling := "#define A0\n" + numbered(40, "#define A~ A@ A@\n")
	calls := func(n int, body string) string {
		return "float f0(float x) { return x * x; }\n" + numbered(n, "float f~(float x) { return "+body+"; }\n")
	}
	textures := func(n int, prefix string) string { return strings.TrimSuffix(numbered(n, prefix+"t@,"), ",") }
	everySet := "sampler2D a, b; float f0(" + textures(9, "sampler2D ") + ") { return 1; }\n" +
		numbered(9, "float f~("+textures(9, "sampler2D ")+") { return f@(a, "+textures(8, "")+") + f@(b, "+textures(8, "")+"); }\n")
	for name, c := range map[string]struct {
		commands       []string
		limit, message string
		text           string
	}{
		"file size":        {loading, "8 MiB", "larger than", shaderWith(repeat(" ", 8<<20), "")},
		"ShaderLab depth":  {loading, "64", "blocks nest", shaderOf(repeat("Pass {", 100))},
		"ShaderLab length": {converting, "262144", "words and signs", shaderOf(repeat("Cull Off\n", 1<<17))},
		"passes":           {loading, "256", "passes", shaderOf(repeat(passWith("", ""), 257))},
		"include depth":    {loading, "64", "includes go", shaderWith(`#include "self.hlsl"`, "")},
		"include count":    {loading, "4096", "includes go", shaderWith(repeat("#include \"empty.hlsl\"\n", 4097), "")},
		"included text":    {loading, "2097152", "tokens", shaderWith(repeat("#include \"long.hlsl\"\n", 40), "")},
		"macro growth":     {converting, "2097152", "tokens", shaderWith(doubling, "A40")},
		"pasting":          {loading, "2097152", "tokens", shaderWith("#define J(a) a##a\n#define K(a) J(a)", repeat("K(", 40)+"x"+repeat(")", 40))},
		"all passes":       {converting, "33554432", "passes up to this one", shaderOf(repeat(passWith(repeat("#include \"long.hlsl\"\n", 20), ""), 30))},
		"macro depth":      {loading, "200", "macros and their arguments", shaderWith(numbered(300, "#define A~ A@\n"), "A300")},
		"macro parameters": {loading, "128", "parameters", shaderWith("#define F("+numbered(128, "a@, ")+"z)", "")},
		"condition depth":  {loading, "200", "condition nests", shaderWith("#if "+repeat("(", 300), "")},
		"brackets":         {loading, "256", "code nests", shaderWith("", "x = "+repeat("(", 300)+"x"+repeat(")", 300)+";")},
		"blocks":           {loading, "256", "code nests", shaderWith("", repeat("{", 300)+repeat("}", 300))},
		"operators":        {loading, "4096", "follow one another", shaderWith("", "x = x"+repeat(" + x", 5000)+";")},
		"branches":         {loading, "4096", "follow one another", shaderWith("", repeat("if (x) x = 1; else ", 5000)+";")},
		"tree depth":       {loading, "16384", "operators, branches and calls", shaderWith(calls(5, "f@(x)"+repeat(" + x", 4000)), "x = f5(x);")},
		"parameters":       {loading, "256", "parameters", shaderWith("void f("+numbered(256, "int a@, ")+"int z) {}", "")},
		"attributes":       {loading, "256", "attributes", shaderWith("", numbered(257, "[a@]")+"x = 1;")},
		"overloads":        {loading, "256", "is declared more", shaderWith(numbered(257, "void f(float a[~]) {}\n"), "f(x);")},
		"sets of textures": {loading, "256", "sets of textures", shaderWith(everySet, "x = f9(a, a, a, a, a, a, a, a, a);")},
		"call depth":       {loading, "512", "depend on one another", shaderWith(calls(600, "f@(x)"), "x = f600(x);")},
		"array":            {loading, "65536", "array holds", shaderWith("", "float4 a[20000];")},
		"struct":           {loading, "65536", "struct holds", shaderWith("struct S0 { float a; };"+numbered(40, "struct S~ { S@ a, b; };"), "S40 s;")},
		"fields":           {loading, "1024", "fields", shaderWith("struct S {"+numbered(1025, "float a@;")+"};", "S s;")},
		"type depth":       {loading, "64", "arrays and structs nest", shaderWith("", "float a"+repeat("[1]", 65)+";")},
		"many arrays":      {loading, "524288", "expressions and numbers", shaderWith("", numbered(9, "float a@[65536];"))},
		"default values":   {converting, "524288", "expressions and numbers", shaderWith("int f0() { return 1; }"+numbered(40, "int f~(int n = f@() + f@()) { return n; }"), "x = f40();")},
		"inlining":         {loading, "1048576", "every call inlined", shaderWith(calls(40, "f@(x) + f@(x + 1)"), "x = f40(x);")},
		"scalar operations": {drawing[:2], "1048576", "every call inlined",
			shaderWith("", "float a[8192];"+repeat("a[x] = x; x += a[x * 2];", 100))},
		"varyings": {loading, "15", "varyings", shaderOf("Pass { HLSLPROGRAM\n#pragma vertex v\n#pragma fragment f\nstruct V { float4 p : SV_Position;" + numbered(16, "float a@ : TEXCOORD@;") +
			"};\nV v() { return (V)0; }\nfloat4 f(V i) : SV_Target { return 0" + numbered(16, " + i.a@") + "; }\nENDHLSL }")},
		"a page's properties": {[]string{"convert --to web -o OUT"}, "1024", "properties",
			strings.Replace(shaderWith("", ""), "SubShader", "Properties {"+numbered(1025, "_P@ (\"\", Float) = 0\n")+"} SubShader", 1)},
		"endless loop": {drawing, "33554432", "this loop runs", shaderWith("", "while (x >= 0) x = abs(x) + 1;")},
		"keywords":     {[]string{"convert --to urp -o OUT"}, "256", "each keyword of a set", shaderWith("#pragma multi_compile"+numbered(257, " K@"), "")},
		"variants":     {[]string{"convert --variants all --to glsl -o OUT"}, "256", "variants", shaderWith(numbered(9, "#pragma multi_compile _ K@\n"), "")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := testkit.Write(t, "a.shader", c.text, "self.hlsl", `#include "self.hlsl"`, "empty.hlsl", "", "long.hlsl", "/*"+repeat(" ", 1<<20)+"*/")
			requireRefusal(t, path, c.commands, someBad, c.message, c.limit, "[limit]")
			if !strings.Contains(docs, " "+c.limit+" ") {
				t.Errorf("docs/limits.md lacks %s", c.limit)
			}
		})
	}
}

func TestLimitsOfAScene(t *testing.T) {
	for want, scene := range map[string]string{
		"at most 64 cases [limit]": numbered(65, "[cases.a@]\n"),
		"at most 64 steps [limit]": strings.Repeat("[[chain]]\npass = 0\n", 65),
		"from 1 to 8192":           "size = [8193, 1]",
		"larger than 1 MiB":        strings.Repeat(" ", 1<<20),
	} {
		requireRefusal(t, testkit.Write(t, "a.shader", shaderWith("", ""), "a.scene.toml", "version = 1\n"+scene), loading, someBad, want)
	}
}

// claimingSide returns the start of a PNG whose header says that it is so wide.
func claimingSide(width uint32) string {
	header := append(binary.BigEndian.AppendUint32([]byte("IHDR"), width), 0, 0, 0, 1, 8, 6, 0, 0, 0)
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(header)))
}

func TestLimitsOfWhatASceneNames(t *testing.T) {
	const material = "%YAML 1.1\nMaterial:\n  m_SavedProperties:\n    m_TexEnvs:\n    - _Map: {m_Texture: {guid: abc}}\n    m_Colors: []\n"
	shader := strings.Replace(shaderWith("sampler2D _Map;", "x = tex2D(_Map, i.uv);"), "{", `{ Properties { _Map ("", 2D) = "" {} }`, 1)
	for _, c := range []struct {
		scene, file string
		size        int64
		limit       string
	}{
		{"material = 'a.mat'", "a.mat", 8<<20 + 1, "larger than 8 MiB"},
		{"material = 'a.mat'", "a.png.meta", 8<<20 + 1, "larger than 8 MiB"},
		{"material = 'a.mat'", "a.png", 256<<20 + 1, "larger than 256 MiB"},
		{"textures._Map.file = 'a.png'", "a.png", 256<<20 + 1, "larger than 256 MiB"},
		{"textures._Map.file = 'a.png'", "a.png", 100, "longer than 8192"},
	} {
		path := testkit.Write(t, "a.shader", shader, "a.scene.toml", "version = 1\n"+c.scene, "a.mat", material, "a.png", claimingSide(8193), "a.png.meta", "guid: abc\n")
		if err := os.Truncate(filepath.Join(filepath.Dir(path), c.file), c.size); err != nil {
			t.Fatal(err)
		}
		requireRefusal(t, path, loading, someBad, c.file, c.limit, "[unreadable]")
	}
}

func TestLimitsOfFlags(t *testing.T) {
	path := testkit.Write(t, "a.shader", shaderWith("", ""), "wide.png", claimingSide(8193))
	t.Chdir(filepath.Dir(path))
	for _, command := range drawing {
		requireRefusal(t, path, []string{command + " --texture _Map=wide.png"}, cannotRun, "wide.png", "longer than 8192")
		requireRefusal(t, path, []string{command + " --size 8193x1"}, cannotRun, "from 1 to 8192")
	}
	requireRefusal(t, path, []string{"check --cases 1001"}, cannotRun, "from 0 to 1000")
}
