package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/unity"
)

// peer returns the job in which glslang and spirv-cross take the fragment stage of a shader's first program to GLSL.
// They read no ShaderLab, so the program is cut out for them beforehand, with our headers written into it.
func peer(dir, shader string) job {
	text, preamble := string(must(os.ReadFile(shader))), unity.Preamble.Text
	_, code, found := strings.Cut(text, "CGPROGRAM")
	if !found {
		_, code, _ = strings.Cut(text, "HLSLPROGRAM")
		preamble = ""
	}
	code, _, _ = strings.Cut(code, "ENDCG")
	code, _, _ = strings.Cut(code, "ENDHLSL")
	_, entry, _ := strings.Cut(code, "#pragma fragment")

	var whole strings.Builder
	inline(&whole, preamble+code, map[string]bool{})
	source := write(filepath.Join(dir, "peer.hlsl"), respelled.Replace(whole.String()))
	binary, result := filepath.Join(dir, "peer.spv"), filepath.Join(dir, "peer.frag")
	glslang := []string{"glslangValidator", "-D", "-V", "-Od", "--hlsl-dx9-compatible", "--auto-map-bindings", "-S", "frag", "-e", strings.Fields(entry)[0], "-o", binary, source}
	for _, define := range unity.Defines(ir.OpenGL, "fragment", "", "") {
		glslang = append(glslang, "-D"+define)
	}
	return job{commands: [][]string{glslang, {"spirv-cross", "--version", "330", "--output", result, binary}}, before: remover(binary, result)}
}

// respelled mends the two lines of our headers that glslang cannot read. No shader here reaches them.
var respelled = strings.NewReplacer(
	"{ 1, 0, 0, 0, 1, 0, ", "{ float3(1, 0, 0), float3(0, 1, 0), ",
	"return (VertexNormalInputs)CreateTangentToWorld(", "return (VertexNormalInputs)0; CreateTangentToWorld(",
)

// inline writes a text with each header in the place of its first #include.
func inline(b *strings.Builder, text string, seen map[string]bool) {
	for line := range strings.Lines(text) {
		var header diag.File
		name, isHeader := strings.CutPrefix(strings.TrimSpace(line), "#include ")
		if isHeader {
			header, isHeader = unity.Header(strings.Trim(name, `"`))
		}
		if !isHeader {
			b.WriteString(line)
		} else if !seen[header.Name] {
			seen[header.Name] = true
			inline(b, header.Text, seen)
		}
	}
}

// remover clears the way for a run, so that each one makes its files afresh.
func remover(paths ...string) func() {
	return func() {
		for _, path := range paths {
			check(os.RemoveAll(path))
		}
	}
}
