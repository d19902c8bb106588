package glslang

import (
	"testing"

	"github.com/shaderport/shaderport/backends"
)

func program(color string) *backends.Translation {
	return &backends.Translation{Files: []backends.File{
		{Extension: ".vert", Text: "#version 330\nout vec2 uv; void main() { uv = vec2(0); gl_Position = vec4(0); }"},
		{Extension: ".frag", Text: "#version 330\nin vec2 uv; out vec4 color; void main() { color = " + color + "; }"},
	}}
}

func TestABatchAcceptsOnlyWhatCompiles(t *testing.T) {
	good, other, bad := program("uv.xyxy"), program("uv.yyxx"), program("uv")
	if accepted := ValidateAll(t.Context(), []*backends.Translation{good, other, good}); !accepted.Has(program("uv.xyxy")) || !accepted.Has(other) || accepted.Has(bad) {
		t.Errorf("a good batch accepts %d texts, and not just its own two", len(accepted))
	}
	for _, batch := range [][]*backends.Translation{{bad}, {bad, good}, {good, bad}} {
		if ValidateAll(t.Context(), batch).Has(bad) {
			t.Errorf("a batch of %d accepts a wrong type", len(batch))
		}
	}
}
