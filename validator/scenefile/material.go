package scenefile

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/parser/unity"
)

// material is what a .mat file holds, stale entries included.
type material struct {
	floats, vectors map[string][]float64
	textures        map[string]textureSlot
	keywords        []string
}

type reference struct{ GUID string }

type textureSlot struct {
	Texture reference             `yaml:"m_Texture"`
	Scale   struct{ X, Y number } `yaml:"m_Scale"`
	Offset  struct{ X, Y number } `yaml:"m_Offset"`
}

// number reads Unity's Infinity and NaN, which YAML spells otherwise.
type number float64

func (n *number) UnmarshalYAML(value *yaml.Node) error {
	x, err := strconv.ParseFloat(value.Value, 64)
	if *n = number(x); err != nil {
		return value.Decode((*float64)(n))
	}
	return nil
}

// applyMaterial fills in what the scene leaves out. As in Unity, an entry counts only if the shader has such a property.
func (d *draft) applyMaterial(replaced map[string]image.Image) {
	a, at := d.file.assets, d.material
	if at.text() == "" {
		return
	}
	if !parser.IsShaderLab(a.shader) {
		panic(at.problem("a material needs a .shader file, which has properties"))
	}
	m := a.material(d.file.resolve(at), at, 0)
	properties, _ := parser.Properties(a.shader, a.options) // loading the shader reports its errors
	set := func(name string, numbers []float64) {
		if d.Values[name] == nil && numbers != nil {
			d.Values[name] = numbers
		}
	}
	for _, p := range properties {
		slot, hasSlot := m.textures[p.Name]
		switch {
		case p.Type == "color" || p.Type == "vector":
			set(p.Name, m.vectors[p.Name])
		case p.Default != nil:
			set(p.Name, m.floats[p.Name])
			m.dropImpliedKeywords(p)
		case hasSlot:
			set(p.Name+"_ST", []float64{float64(slot.Scale.X), float64(slot.Scale.Y), float64(slot.Offset.X), float64(slot.Offset.Y)})
			if slot.Texture.GUID != "" && !d.pictures[p.Name].given() && replaced[p.Name] == nil {
				d.importTexture(p.Name, slot.Texture.GUID)
			}
		}
	}
	d.Keywords = append(m.keywords, d.Keywords...)
}

// dropImpliedKeywords leaves a toggle's keyword to follow its value, which a case may change.
func (m *material) dropImpliedKeywords(p ir.Property) {
	for _, value := range m.floats[p.Name] {
		for _, attribute := range p.Attributes {
			m.keywords = slices.DeleteFunc(m.keywords, func(k string) bool { return k == unity.PropertyKeyword(p.Name, attribute, value) })
		}
	}
}

// material reads a .mat file. A variant's entries lie over its parent's.
func (a *assets) material(path string, at node, depth int) material {
	// Each object is a YAML document with a tag that only the first one declares, so the material is cut out.
	before, text, found := strings.Cut(a.text(path, at), "\nMaterial:\n")
	if !found {
		panic(unreadable(at, path, "it holds no material as text").WithHint("in Unity's Editor settings, set Asset Serialization to Force Text"))
	}
	if text, _, _ = strings.Cut(text, "\n---"); strings.Contains(text, " first:\n") {
		panic(unreadable(at, path, "it is in the format of Unity 5.5 or older").WithHint("save it again with a newer Unity"))
	}
	var file struct {
		HideFlags   *int      `yaml:"m_ObjectHideFlags"`
		Parent      reference `yaml:"m_Parent"`
		OldKeywords string    `yaml:"m_ShaderKeywords"`
		Keywords    []string  `yaml:"m_ValidKeywords"`
		Saved       struct {
			Textures []map[string]textureSlot                 `yaml:"m_TexEnvs"`
			Ints     []map[string]number                      `yaml:"m_Ints"`
			Floats   []map[string]number                      `yaml:"m_Floats"`
			Colors   []map[string]struct{ R, G, B, A number } `yaml:"m_Colors"`
		} `yaml:"m_SavedProperties"`
	}
	sameLines := strings.Repeat("\n", strings.Count(before, "\n")+2)
	if err := yaml.Unmarshal([]byte(sameLines+text), &file); err != nil {
		panic(unreadable(at, path, err))
	}
	// Unity writes the colours last, even if there are none. A person who writes a material leaves out what is empty.
	saved := file.Saved
	if saved.Colors == nil && (file.HideFlags != nil || saved.Textures == nil && saved.Ints == nil && saved.Floats == nil) {
		panic(unreadable(at, path, "it is cut short: it ends before the m_Colors of its m_SavedProperties").WithHint("restore it, or save it again in Unity"))
	}
	m := material{floats: map[string][]float64{}, vectors: map[string][]float64{}, textures: map[string]textureSlot{}}
	if guid := file.Parent.GUID; guid != "" {
		const maxDepth = 16
		if a.find(guid, at) == "" || depth == maxDepth {
			panic(unreadable(at, path, "it is a variant, and the project lacks the material that it comes from"))
		}
		m = a.material(a.find(guid, at), at, depth+1)
	}
	m.keywords = append(strings.Fields(file.OldKeywords), file.Keywords...)
	for _, entry := range slices.Concat(file.Saved.Floats, file.Saved.Ints) {
		for name, x := range entry {
			m.floats[name] = []float64{float64(x)}
		}
	}
	for _, entry := range file.Saved.Colors {
		for name, c := range entry {
			m.vectors[name] = []float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
		}
	}
	for _, entry := range file.Saved.Textures {
		maps.Copy(m.textures, entry)
	}
	return m
}

// builtInGUIDs are those of the two archives that come with Unity.
var builtInGUIDs = []string{"0000000000000000e000000000000000", "0000000000000000f000000000000000"}

// importTexture binds a material's texture, sampled as its .meta file says unless the scene has a sampler for it.
func (d *draft) importTexture(name, guid string) {
	a, at := d.file.assets, d.material
	problem := diag.Catch(func() {
		if slices.Contains(builtInGUIDs, guid) {
			panic(at.files.New(diag.Unreadable, at.pos, "the material's %s is one of Unity's built-in textures, which no project has a file for", name))
		}
		path := a.find(guid, at)
		if path == "" {
			panic(at.files.New(diag.Unreadable, at.pos, "no .meta file in the project has the guid of the material's %s, %s", name, guid))
		}
		d.Textures[name] = a.picture(path, at)
		if _, given := d.Samplers[name]; !given {
			d.Samplers[name] = a.importSettings(path+".meta", at)
		}
	})
	if problem != nil {
		panic(problem.WithHint("give it a PNG or a JPEG, as the file under [textures." + name + "]"))
	}
}

func (a *assets) importSettings(path string, at node) (s parser.Sampling) {
	var meta struct {
		Importer struct {
			Type    int `yaml:"textureType"`
			Mipmaps struct {
				On   int `yaml:"enableMipMap"`
				SRGB int `yaml:"sRGBTexture"`
			}
			Settings struct {
				Filter int `yaml:"filterMode"`
				Wrap   int `yaml:"wrapMode"` // before Unity 2017
				U      int `yaml:"wrapU"`
				V      int `yaml:"wrapV"`
				W      int `yaml:"wrapW"`
			} `yaml:"textureSettings"`
		} `yaml:"TextureImporter"`
	}
	importer, settings := &meta.Importer, &meta.Importer.Settings
	importer.Mipmaps.SRGB, settings.Filter, settings.Wrap, settings.U, settings.V, settings.W = 1, -1, -1, -1, -1, -1 // -1 is Unity's "not set"
	if err := yaml.Unmarshal([]byte(a.text(path, at)), &meta); err != nil {
		panic(unreadable(at, path, err))
	}
	const normalMap = 1
	s.Mipmaps, s.Data = importer.Mipmaps.On == 1, importer.Mipmaps.SRGB == 0 || importer.Type == normalMap
	s.Filter = map[int]ir.Filter{0: ir.Point, 1: ir.Bilinear, 2: ir.Trilinear}[settings.Filter]
	wraps := map[int]ir.Wrap{0: ir.Repeat, 1: ir.ClampEdge, 2: ir.Mirror, 3: ir.MirrorOnce}
	for axis, mode := range []int{settings.U, settings.V, settings.W} {
		s.Wrap[axis] = cmp.Or(wraps[mode], wraps[settings.Wrap])
	}
	return s
}
