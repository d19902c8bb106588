package scenefile

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
)

type nameKind int

const (
	valueName nameKind = iota
	textureName
	inputName
	keywordName
	passName
)

// name is a key that must mean something to the shader.
type name struct {
	node
	kind       nameKind
	numbers    []float64            // of a value
	stepValues map[string][]float64 // of the step that names a pass
}

func (f *File) mention(n name) { f.names = append(f.names, n) }

// Vocabulary is the names in some variants of some shaders.
type Vocabulary struct {
	Settings map[string]bool // properties, uniforms and textures
	Keywords map[string]bool
}

// Learn adds a shader's names.
func (v *Vocabulary) Learn(shader *ir.Shader) {
	if v.Settings == nil {
		v.Settings, v.Keywords = map[string]bool{}, map[string]bool{}
	}
	for _, p := range shader.Properties {
		v.Settings[p.Name] = true
	}
	for _, pass := range shader.Passes {
		for _, name := range pass.Program.Declared {
			v.Settings[name] = true
		}
		for _, set := range pass.Keywords {
			for _, k := range set.Keywords {
				v.Keywords[k] = k != ""
			}
		}
	}
}

// Verify holds the names in every case to the shader, which was loaded with the options.
func (f *File) Verify(shader *ir.Shader, options parser.Options) (diagnostics diag.List) {
	var known Vocabulary
	known.Learn(shader)
	unknown := func(n name) bool {
		if n.kind == keywordName {
			return !known.Keywords[n.key] && parser.IsShaderLab(f.assets.shader)
		}
		return !known.Settings[n.key] && n.kind != passName
	}
	if slices.ContainsFunc(f.names, unknown) {
		f.learnOtherVariants(&known, options)
	}
	slots := SlotsOf(shader)
	for _, n := range f.names {
		var problem *diag.Diagnostic
		switch {
		case unknown(n) && n.kind == keywordName:
			problem = n.problem("no multi_compile or shader_feature has the keyword %q", n.key).WithHint(diag.DidYouMean(n.key, maps.Keys(known.Keywords)))
		case unknown(n):
			problem = n.problem("there is no uniform, property or texture %q", n.key).WithHint(diag.DidYouMean(n.key, maps.Keys(known.Settings)))
		case n.kind == passName && options.Pass == "":
			problem = f.verifyStep(n, shader, options)
		case n.kind != passName && n.kind != keywordName:
			problem = n.misfit(slots)
		}
		if problem != nil {
			diagnostics.Add(problem)
		}
		if len(diagnostics) == maxProblems {
			break
		}
	}
	return diagnostics
}

const maxProblems = 20

// learnOtherVariants finds the names that only another pass or another keyword declares.
func (f *File) learnOtherVariants(known *Vocabulary, options parser.Options) {
	learn := func() (variants int) {
		shader, _ := parser.Load(f.assets.shader, options)
		if shader == nil {
			return 0
		}
		known.Learn(shader)
		for _, pass := range shader.Passes {
			for _, set := range pass.Keywords {
				variants = max(variants, len(set.Keywords))
			}
		}
		return variants
	}
	options.Pass, options.Keywords = "", nil
	for variants := learn(); variants > 1; variants-- {
		options.Variant++
		learn()
	}
	options.Variant = 0
	tried := map[string]bool{"": true}
	for _, d := range f.drafts {
		if key := strings.Join(d.Keywords, " "); !tried[key] {
			tried[key], options.Keywords = true, d.Keywords
			learn()
		}
	}
}

// misfit refuses a setting of the wrong kind or size.
func (n name) misfit(slots Slots) *diag.Diagnostic {
	if err := slots.Fit(n.key, n.numbers); err != nil {
		return n.problem("%v", err)
	}
	for _, t := range slots.textures[n.key] {
		if n.kind == inputName && t.Dim != ir.Texture2D {
			return n.problem("%s is a %s texture, and a step's picture is 2d", n.key, t.Dim)
		}
	}
	return nil
}

func (f *File) verifyStep(n name, shader *ir.Shader, options parser.Options) *diag.Diagnostic {
	pass := scene.Step{Pass: n.key}.In(shader)
	if pass == nil {
		var labels []string
		for _, p := range shader.Passes {
			if labels = append(labels, p.Label()); p.Name != "" {
				labels = append(labels, p.Name)
			}
		}
		return n.problem("there is no pass %q", n.key).WithHint(choices(n.key, "passes", slices.Values(labels)))
	}
	if len(n.stepValues) == 0 {
		return nil
	}
	// A pass is translated once, with one state, however many steps draw it.
	values := map[string][]float64{}
	maps.Copy(values, options.Values)
	maps.Copy(values, n.stepValues)
	options.Pass, options.Values = strconv.Itoa(pass.Index), values
	if other, _ := parser.Load(f.assets.shader, options); other == nil || !reflect.DeepEqual(other.Passes[0].State, pass.State) {
		return n.problem("this step's values change the render state of pass %d", pass.Index).WithHint("set them for the whole chain, under [values]")
	}
	return nil
}
