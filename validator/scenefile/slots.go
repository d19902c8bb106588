package scenefile

import (
	"fmt"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// Slots are the uniforms and the textures that a shader's passes read, by name.
type Slots struct {
	shader   *ir.Shader
	uniforms map[string]*ir.Type // the largest, where passes differ
	textures map[string][]*ir.Texture
}

// SlotsOf finds a shader's.
func SlotsOf(shader *ir.Shader) Slots {
	s := Slots{shader, map[string]*ir.Type{}, map[string][]*ir.Texture{}}
	for _, pass := range shader.Passes {
		usage := pass.Program.Usage()
		for _, v := range usage.Of(ir.Uniform) {
			if known := s.uniforms[v.Name]; known == nil || v.Type.Size() > known.Size() {
				s.uniforms[v.Name] = v.Type
			}
		}
		for _, sampler := range usage.Samplers {
			s.textures[sampler.Texture.Name] = append(s.textures[sampler.Texture.Name], sampler.Texture)
		}
	}
	return s
}

// Fit says why the shader cannot take some numbers for a setting, or with none, a picture.
func (s Slots) Fit(setting string, numbers []float64) error {
	uniform, property := s.uniforms[setting], s.shader.Property(setting)
	room := 0 // what Unity holds, which the code may declare narrower
	if property != nil {
		room = len(property.Default)
	} else if isUnitysVector(setting) {
		room = 4
	}
	switch {
	case numbers == nil && uniform != nil:
		return fmt.Errorf("%s is a %s, not a texture", setting, uniform)
	case numbers != nil && s.textures[setting] != nil:
		return fmt.Errorf("%s is a texture, so it takes a picture and not numbers", setting)
	case uniform != nil && len(numbers) > max(uniform.Size(), room):
		return overflow(setting, uniform.String(), uniform.Size(), len(numbers))
	case uniform == nil && property != nil && room > 0 && len(numbers) > room:
		return overflow(setting, property.Type+" property", room, len(numbers))
	}
	return nil
}

func isUnitysVector(name string) bool {
	return ir.EngineValue(name) != "" || ir.NeutralValue(name) != nil || strings.HasSuffix(name, "_TexelSize")
}

func overflow(setting, kind string, room, given int) error {
	advice := ""
	if room == 1 && given == 2 {
		advice = "; a fraction takes a point, not a comma"
	}
	return fmt.Errorf("%s is a %s, which cannot hold %d numbers%s", setting, kind, given, advice)
}
