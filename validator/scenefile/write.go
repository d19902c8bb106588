package scenefile

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
)

type writtenScene struct {
	Version     int                       `toml:"version"`
	Size        [2]int                    `toml:"size"`
	Time        float64                   `toml:"time"`
	Geometry    parser.Geometry           `toml:"geometry"`
	ColorSpace  string                    `toml:"color-space"`
	Keywords    []string                  `toml:"keywords,omitempty"`
	VertexColor *[4]float64               `toml:"vertex-color,omitempty"`
	Camera      writtenCamera             `toml:"camera"`
	Values      map[string]any            `toml:"values,omitempty"`
	Textures    map[string]writtenTexture `toml:"textures,omitempty"`
}

type writtenCamera struct {
	Position    [3]float64 `toml:"position"`
	Distance    float64    `toml:"distance"`
	FieldOfView float64    `toml:"field-of-view"`
	Near        float64    `toml:"near"`
	Far         float64    `toml:"far"`
}

type writtenTexture struct {
	File    string `toml:"file,omitempty"`
	Sampler string `toml:"sampler,omitempty"`
}

// Describe returns a scene file that sets a draw up again, given the file that holds each texture's picture.
// Its comments say what else a person needs to set the draw up in Unity.
func Describe(d scene.Draw, pictureFile func(texture string) string) ([]byte, error) {
	out := writtenScene{
		Version: Version, Size: [2]int{d.Width, d.Height}, Time: d.Seconds(), Geometry: parser.FullScreen, ColorSpace: "gamma",
		VertexColor: d.VertexColor, Camera: writtenCamera(d.Camera), Values: valuesOf(d), Textures: texturesOf(d, pictureFile),
	}
	if d.Shader.Linear {
		out.ColorSpace = "linear"
	}
	for _, set := range d.Pass.Keywords {
		if set.Active != "" && !slices.Contains(out.Keywords, set.Active) {
			out.Keywords = append(out.Keywords, set.Active)
		}
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "# Pass %d of %q. The camera looks along +z.\n", d.Pass.Index, d.Shader.Name)
	if !d.Pass.Mesh.FullScreen() {
		out.Geometry = parser.OnQuad
		position, scale := d.QuadPlacement()
		fmt.Fprintf(&text, "# Unity's Quad is at (%.7g, %.7g, %.7g), with scale %.7g.\n", position[0], position[1], position[2], scale)
	}
	err := toml.NewEncoder(&text).Encode(out)
	return text.Bytes(), err
}

// valuesOf returns the values as a material holds them, defaults included.
func valuesOf(d scene.Draw) map[string]any {
	values := map[string]any{}
	add := func(name string, numbers []float64) {
		if len(numbers) == 1 {
			values[name] = numbers[0]
		} else if len(numbers) > 1 {
			values[name] = numbers
		}
	}
	for _, name := range d.Pass.Program.Declared {
		add(name, d.Values[name])
	}
	for _, p := range d.Shader.Properties {
		given := d.Values[p.Name]
		add(p.Name, slices.Concat(given, p.Default[min(len(given), len(p.Default)):]))
	}
	return values
}

func texturesOf(d scene.Draw, pictureFile func(string) string) map[string]writtenTexture {
	textures := map[string]writtenTexture{}
	states := map[string]ir.SamplerState{}
	samplers := d.Pass.Program.Usage().Samplers
	for _, s := range samplers {
		if s.Name == "" || s.Name == "sampler"+s.Texture.Name {
			states[s.Texture.Name] = s.SamplerState
		}
	}
	for _, s := range samplers {
		t := s.Texture
		sampling := parser.Sampling{SamplerState: states[t.Name], Mipmaps: t.Mipmaps, Data: d.Shader.Linear && !t.SRGB}
		written := writtenTexture{Sampler: sampling.String()}
		// The backdrop's own pictures come out more exactly when they are made again.
		if ofBackdrop := t.Role.IsScreen() && t.Role != ir.SourceTexture; !ofBackdrop || d.Textures[t.Name] != nil || d.Step != "" {
			written.File = pictureFile(t.Name)
		}
		textures[t.Name] = written
	}
	return textures
}
