package shaderport

import (
	"cmp"
	"context"
	"image"
	"maps"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/scenefile"
)

// sceneFile is a shader's scene file, with the options that lie over each of its cases.
type sceneFile struct {
	*scenefile.File
	asked Options
}

// loadCase loads the shader in one case of the file.
func (f *sceneFile) loadCase(path, name string) (*Shader, diag.List) {
	c, problem := f.Case(cmp.Or(name, scenefile.DefaultCase), f.asked.Textures)
	if problem != nil {
		return nil, diag.List{problem}
	}
	o := f.asked.over(c)
	if o.Case = name; len(o.steps()) > 0 && o.Geometry == parser.OnQuad {
		return nil, diag.List{diag.At(diag.BadSetting, diag.Location{File: f.Path}, "a chain is drawn full screen, so it cannot be on a quad").
			WithHint("choose one pass with --pass")}
	}
	s, diagnostics := loadResolved(path, o)
	if s == nil {
		return nil, diagnostics
	}
	// A picture of the wrong shape is this shader's error, where a flag's would stop the whole run.
	if _, err := scene.New(s.IR, scene.Settings{Width: 1, Height: 1, Textures: c.Textures}); err != nil {
		return nil, append(diagnostics, diag.At(diag.BadSetting, diag.Location{File: f.Path}, "%v", err))
	}
	s.file = f
	return s, diagnostics
}

// over fills in what the options leave out from a scene file's case.
func (o Options) over(c scenefile.Case) Options {
	if o.Width == 0 && o.Height == 0 {
		o.Width, o.Height = c.Width, c.Height
	}
	o.Time, o.VertexColor, o.Geometry = cmp.Or(o.Time, c.Time), cmp.Or(o.VertexColor, c.VertexColor), cmp.Or(o.Geometry, c.Geometry)
	o.Linear, o.camera = o.Linear || c.Linear, c.Camera
	o.chain = withoutValues(c.Chain, func(name string) bool { return o.Values[name] != nil })
	o.Keywords = slices.Concat(c.Keywords, o.Keywords) // the last of a set wins
	o.Textures, o.Samplers = merged(c.Textures, o.Textures), merged(c.Samplers, o.Samplers)
	for _, step := range o.chain {
		o.Geometry = cmp.Or(o.Geometry, parser.FullScreen)
		for texture := range step.Inputs { // a render texture clamps
			sampling := o.Samplers[texture]
			for axis, wrap := range sampling.Wrap {
				sampling.Wrap[axis] = cmp.Or(wrap, ir.ClampEdge)
			}
			o.Samplers[texture] = sampling
		}
	}
	o.Values = merged(c.Values, o.Values)
	return o
}

// withoutValues returns a chain whose steps no longer set the values that have been overridden.
func withoutValues(chain []scene.Step, overridden func(name string) bool) []scene.Step {
	chain = slices.Clone(chain)
	for i := range chain {
		chain[i].Values = merged(chain[i].Values)
		maps.DeleteFunc(chain[i].Values, func(name string, _ []float64) bool { return overridden(name) })
	}
	return chain
}

// steps returns the scene's chain, unless one pass has been picked to be drawn alone.
func (o *Options) steps() []scene.Step {
	if o.Pass != "" {
		return nil
	}
	return o.chain
}

// namedCases loads each of the scene file's named cases. There are none once a case has been picked.
func (s *Shader) namedCases() (cases []*Shader, diagnostics diag.List) {
	defer containPanic(s.Path, &diagnostics)
	if s.file == nil || s.options.Case != "" {
		return nil, nil
	}
	for _, name := range s.file.Cases {
		c, found := s.file.loadCase(s.Path, name)
		diagnostics.Add(found...)
		if c != nil {
			cases = append(cases, c)
		}
	}
	return cases, diagnostics
}

// with loads the shader again, with changed options. The scene file is already merged into them.
// A changed value reaches every step of a chain, as --set does.
func (s *Shader) with(change func(*Options)) (*Shader, diag.List) {
	o := s.options.clone()
	change(&o)
	o.chain = withoutValues(o.chain, func(name string) bool { return !slices.Equal(o.Values[name], s.options.Values[name]) })
	return loadResolved(s.Path, o)
}

// merged returns a new map, never nil, in which later entries replace earlier ones.
func merged[V any](layers ...map[string]V) map[string]V {
	all := map[string]V{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	return all
}

// draws returns a draw of each pass, or of each step of the chain with the reference's earlier pictures bound.
// Each draw's Pass is one of s.IR.Passes.
func (s *Shader) draws(ctx context.Context) (draws []scene.Draw, err error) {
	set, err := s.scene()
	if err != nil {
		return nil, err
	}
	chain := s.options.steps()
	if len(chain) == 0 {
		for _, pass := range s.IR.Passes {
			draws = append(draws, scene.Draw{Scene: set, Pass: pass})
		}
		return draws, nil
	}
	_, err = set.RunChain(chain, func(d scene.Draw) (*image.NRGBA, error) {
		if draws = append(draws, d); len(draws) == len(chain) {
			return nil, nil // no step reads the last picture
		}
		return reference.Render(ctx, d)
	})
	return draws, err
}
