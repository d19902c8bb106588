package scenefile

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2"

	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
)

// Origin is where a case's material and pictures lie, from the shader's folder.
type Origin struct {
	material string
	pictures map[string]string
	replaced map[string]image.Image
}

// Origin returns the files that a case names, less the pictures that have been replaced.
func (f *File) Origin(name string, replaced map[string]image.Image) Origin {
	fromShader := func(n node) string {
		tree := f.assets.options.Tree()
		path, err := filepath.Rel(filepath.Dir(tree.Abs(f.assets.shader)), tree.Abs(f.resolve(n)))
		if err != nil {
			return n.text()
		}
		return filepath.ToSlash(path)
	}
	d, o := f.drafts[cmp.Or(name, DefaultCase)], Origin{pictures: map[string]string{}, replaced: replaced}
	if d.material.given() && d.material.text() != "" {
		o.material = fromShader(d.material)
	}
	for texture, file := range d.pictures {
		if replaced[texture] == nil {
			o.pictures[texture] = fromShader(file)
		}
	}
	return o
}

// Files lists the scene file, the materials and the pictures that it names, and the materials' pictures that have been read.
func (f *File) Files() []string {
	f.assets.mu.Lock()
	defer f.assets.mu.Unlock()
	paths := append([]string{f.Path}, slices.Collect(maps.Keys(f.assets.pictures))...)
	for _, d := range f.drafts {
		if d.material.given() && d.material.text() != "" {
			paths = append(paths, f.resolve(d.material))
		}
		for _, file := range d.pictures {
			if file.text() != "" {
				paths = append(paths, f.resolve(file))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

type writtenStep struct {
	Pass   any               `toml:"pass"`
	Output string            `toml:"output,omitempty"`
	Scale  float64           `toml:"scale,omitempty"`
	Size   []int             `toml:"size,omitempty"`
	Inputs map[string]string `toml:"inputs,omitempty,inline"`
	Values map[string]any    `toml:"values,omitempty,inline"`
}

// Outline returns a scene file for the shader's folder, in two parts: its keys less the size and the time, and its tables
// less the values. It leaves out what is as by default, and textures that the shader does not know.
func Outline(c Case, from Origin, known Vocabulary) (keys, tables string, err error) {
	head := struct {
		Version     int             `toml:"version"`
		Geometry    parser.Geometry `toml:"geometry,omitempty"`
		ColorSpace  string          `toml:"color-space,omitempty"`
		Keywords    []string        `toml:"keywords,omitempty"`
		VertexColor *[4]float64     `toml:"vertex-color,omitempty"`
		Material    string          `toml:"material,omitempty"`
	}{Version: Version, Geometry: c.Geometry, Keywords: c.Keywords, VertexColor: c.VertexColor, Material: from.material}
	if c.Linear {
		head.ColorSpace = "linear"
	}
	var tail struct {
		Camera   *writtenCamera            `toml:"camera,omitempty"`
		Textures map[string]writtenTexture `toml:"textures,omitempty"`
		Chain    []writtenStep             `toml:"chain,omitempty"`
	}
	if c.Camera != scene.DefaultCamera {
		tail.Camera = (*writtenCamera)(&c.Camera)
	}
	tail.Textures = map[string]writtenTexture{}
	var notes string
	for _, name := range slices.Sorted(maps.Keys(known.Settings)) {
		if t := (writtenTexture{from.pictures[name], c.Samplers[name].String()}); t != (writtenTexture{}) {
			tail.Textures[name] = t
		}
		if c.Textures[name] != nil && from.pictures[name] == "" && (from.material == "" || from.replaced[name] != nil) {
			notes += fmt.Sprintf("# %s had its picture from --texture.\n", name)
		}
	}
	for _, step := range c.Chain {
		tail.Chain = append(tail.Chain, describeStep(step))
	}
	top, err := toml.Marshal(head)
	if err != nil {
		return "", "", err
	}
	rest, err := toml.Marshal(tail)
	return string(top), string(rest) + notes, err
}

func describeStep(step scene.Step) writtenStep {
	written := writtenStep{Pass: step.Pass, Output: step.Output, Scale: step.Scale, Inputs: step.Inputs, Values: map[string]any{}}
	if number, err := strconv.Atoi(step.Pass); err == nil {
		written.Pass = number
	}
	if step.Width != 0 {
		written.Size = []int{step.Width, step.Height}
	}
	for name, numbers := range step.Values {
		written.Values[name] = numbers
	}
	return written
}
