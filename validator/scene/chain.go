package scene

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"strconv"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/ir"
)

// Source is the name by which a step reads the picture that the whole effect works on.
const Source = "source"

// Step is one Blit of a chain. Its source texture is the picture of the step before, unless Inputs has it.
type Step struct {
	Pass          string            // a number or a name
	Output        string            // names the render texture; a later step of the same name draws over it
	Width, Height int               // 0 for the scene's size times Scale
	Scale         float64           // 0 for 1
	Inputs        map[string]string // Source or an earlier Output, by the texture that reads it
	Values        map[string][]float64
}

// In returns the step's pass, or nil if the shader lacks it.
func (step Step) In(shader *ir.Shader) *ir.Pass {
	for _, pass := range shader.Passes {
		if step.Pass == strconv.Itoa(pass.Index) || pass.Name != "" && strings.EqualFold(step.Pass, pass.Name) {
			return pass
		}
	}
	return nil
}

// RunChain has each step drawn in turn, with the earlier pictures bound, and returns the last picture.
func (s *Scene) RunChain(chain []Step, draw func(Draw) (*image.NRGBA, error)) (picture *image.NRGBA, err error) {
	sources, previous := s.sources()
	drawn := map[string]image.Image{Source: previous}
	for i, step := range chain {
		c := *s
		c.Step, c.pictures = fmt.Sprint("step", i+1), new(sync.Map)
		c.Values, c.Textures = map[string][]float64{}, map[string]image.Image{}
		maps.Copy(c.Values, s.Values)
		maps.Copy(c.Values, step.Values)
		maps.Copy(c.Textures, s.Textures)
		for _, texture := range sources {
			c.Textures[texture] = previous
		}
		for texture, name := range step.Inputs {
			c.Textures[texture] = drawn[name]
		}
		scaled := func(side int) int { return max(1, int(float64(side)*cmp.Or(step.Scale, 1))) }
		c.Width, c.Height = cmp.Or(step.Width, scaled(s.Width)), cmp.Or(step.Height, scaled(s.Height))
		if earlier := drawn[step.Output]; earlier != nil {
			c.under = fromImage(earlier, ir.Texture2D, false)
			c.Width, c.Height = c.under.Width, c.under.Height
		} else if i < len(chain)-1 {
			c.under = blank(ir.Texture2D, c.Width, c.Height, 1)
		}
		if picture, err = draw(Draw{&c, step.In(s.Shader)}); err != nil {
			return nil, err
		}
		if previous = picture; step.Output != "" {
			drawn[step.Output] = picture
		}
	}
	return picture, nil
}

// sources returns the textures through which any pass reads a post effect's picture, and that picture.
func (s *Scene) sources() (textures []string, picture image.Image) {
	for _, pass := range s.Shader.Passes {
		for _, sampler := range pass.Program.Usage().Samplers {
			if t := sampler.Texture; t.Role == ir.SourceTexture {
				if textures = append(textures, t.Name); picture == nil {
					picture = s.Textures[t.Name]
				}
			}
		}
	}
	if picture == nil {
		picture = toImage(s.topLevel(&ir.Texture{Dim: ir.Texture2D, Role: ir.SourceTexture}))
	}
	return textures, picture
}
