package main

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
)

const validProgram = `CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#ifndef COLOR
#define COLOR 1
#endif
float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
float4 frag() : SV_Target { return COLOR; }
ENDCG`

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testkit.Root(), filepath.Join(path...)))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEveryCodeIsDocumented(t *testing.T) {
	docs := readFile(t, "docs", "diagnostics.md")
	for _, code := range regexp.MustCompile(`Code = "(.*)"`).FindAllStringSubmatch(readFile(t, "diag", "codes.go"), -1) {
		if !strings.Contains(docs, "### "+code[1]+"\n") && !strings.Contains(docs, "| `"+code[1]+"` |") {
			t.Errorf("docs/diagnostics.md lacks %s", code[1])
		}
	}
}

func TestDocumentedExamplesGiveTheirCodes(t *testing.T) {
	examples := regexp.MustCompile("(?s)### ([a-z-]+)\n[^#]*?```(hlsl|pass)\n(.*?)```").FindAllStringSubmatch(readFile(t, "docs", "diagnostics.md"), -1)
	if len(examples) < 30 {
		t.Fatalf("found only %d examples", len(examples))
	}
	for _, example := range examples {
		code, kind, source := example[1], example[2], example[3]
		t.Run(code, func(t *testing.T) {
			var commands [][]string
			for _, line := range regexp.MustCompile(`(?m)^// ((?:convert|check|render) .*)$`).FindAllStringSubmatch(source, -1) {
				commands = append(commands, strings.Fields(line[1]))
			}
			if commands == nil {
				commands = [][]string{strings.Fields("convert --to glsl,wgsl,kage -o out")}
			}
			source = regexp.MustCompile(`// bytes: .*\n`).ReplaceAllStringFunc(source, func(line string) string {
				raw, _ := hex.DecodeString(strings.Join(strings.Fields(line)[2:], ""))
				return string(raw)
			})
			name := "a.hlsl"
			if kind == "pass" {
				name, source = "a.shader", "Shader \"A\" { SubShader { Pass {\n"+regexp.MustCompile(`(?m)^PROGRAM$`).ReplaceAllLiteralString(source, validProgram)+"} } }"
			}
			t.Chdir(filepath.Dir(testkit.Write(t, name, source)))
			var printed bytes.Buffer
			for _, args := range commands {
				run(append(args, name), &printed, &printed)
			}
			if !strings.Contains(printed.String(), "["+code+"]") {
				t.Errorf("the example gives:\n%s", &printed)
			}
		})
	}
}
