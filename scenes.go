package shaderport

import (
	"context"
	"maps"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/validator/scene"
)

// namedCases loads each of the scene file's named cases. There are none once a case has been picked.
func (s *Shader) namedCases() ([]*Shader, diag.List) { return nil, nil }

// with loads the shader again, with changed options. The scene file is already merged into them.
func (s *Shader) with(change func(*Options)) (*Shader, diag.List) {
	o := s.options
	o.Keywords, o.Defines = slices.Clone(o.Keywords), slices.Clone(o.Defines)
	o.Values, o.Textures, o.Samplers = merged(o.Values), merged(o.Textures), merged(o.Samplers)
	change(&o)
	return load(s.Path, o)
}

// merged returns a new map, never nil, in which later entries replace earlier ones.
func merged[V any](layers ...map[string]V) map[string]V {
	all := map[string]V{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	return all
}

// draws returns a draw of each pass, or of each step of the chain. Each draw's Pass is one of s.IR.Passes.
func (s *Shader) draws(ctx context.Context) ([]scene.Draw, error) {
	set, err := s.scene()
	if err != nil {
		return nil, err
	}
	var draws []scene.Draw
	for _, pass := range s.IR.Passes {
		draws = append(draws, scene.Draw{Scene: set, Pass: pass})
	}
	return draws, ctx.Err()
}
