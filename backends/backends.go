// Package backends says what every back end gives: source files, and the manifest that tells a host how to bind them.
package backends

import (
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// Backend translates one pass. The translation is nil if the diagnostics include an error.
type Backend func(*ir.Shader, *ir.Pass) (*Translation, diag.List)

// Translation is one pass in one target's language.
type Translation struct {
	Files    []File
	Manifest Manifest
}

// File is one source file. Its name is the shader's, with this extension.
type File struct {
	Extension string
	Text      string
	Origins   []Origin
}

// Origin says which statement or declaration a line came from.
type Origin struct {
	Line int // from 0
	Pos  diag.Pos
}

// Source returns the text of the file with an extension.
func (t *Translation) Source(extension string) string {
	for _, f := range t.Files {
		if f.Extension == extension {
			return f.Text
		}
	}
	return ""
}

// Refusal is the error for something in a pass that a target cannot express.
func Refusal(shader *ir.Shader, pass *ir.Pass, pos diag.Pos, format string, args ...any) *diag.Diagnostic {
	if !shader.Files.Authored(pos) {
		pos = pass.Pos
	}
	return shader.Files.New(diag.UnsupportedByTarget, pos, format, args...)
}

// CheckLimits refuses a pass with more textures or uniforms than every device of a target has room for.
func CheckLimits(shader *ir.Shader, pass *ir.Pass, usage *ir.Usage, target string, textures, vectors int) *diag.Diagnostic {
	if len(usage.Samplers) > textures {
		return Refusal(shader, pass, usage.Samplers[textures].Texture.Pos, "%s has room for %d textures, and this pass uses %d", target, textures, len(usage.Samplers))
	}
	used := 0
	for _, v := range usage.Of(ir.Uniform) {
		rows := v.Type.Rows
		if v.Type.Kind == ir.ArrayKind {
			rows = v.Type.Len * v.Type.Elem.Rows
		}
		if used += rows; used > vectors {
			return Refusal(shader, pass, v.Pos, "%s has room for %d vectors of uniforms, and this one goes past that", target, vectors).
				WithHint("put the data in a texture")
		}
	}
	return nil
}
