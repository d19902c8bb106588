package shaderport

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/web"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/scene"
)

// The names of a plan's targets have a space, so that no texture can have them.
const (
	screenTarget = "the screen"
	grabTarget   = "the grab"
)

// webPlan writes down the draws that Renderer.Frame makes, for a browser to make at any time and size.
type webPlan struct {
	web.Plan
	scene    *scene.Scene
	page     *webPage // takes the pictures
	passes   []*ir.Pass
	textures []webTexture
}

// webTexture is a texture that is bound to a picture, which the user may replace.
type webTexture struct {
	*ir.Texture
	picture string
}

// planWeb returns nil if the diagnostics include an error.
func planWeb(s *Shader, page *webPage) (*webPlan, diag.List) {
	glsl, diagnostics := s.Translate(GLSLES)
	wgsl, more := s.Translate(WGSL)
	diagnostics.Add(more...)
	if diagnostics.Errors() > 0 {
		return nil, diagnostics
	}
	set, err := s.scene()
	if err != nil {
		return nil, append(diagnostics, s.problem(diag.BadSetting, err))
	}
	p := &webPlan{scene: set, page: page, passes: s.IR.Passes}
	p.Size, p.Targets = [2]int{set.Width, set.Height}, map[string]web.Target{}
	p.addValues()
	for i, pass := range s.IR.Passes {
		p.Passes = append(p.Passes, web.NewPass(glsl[i], wgsl[i], scene.Draw{Scene: set, Pass: pass}.Attribute))
	}
	if refusal := diag.Catch(func() {
		if chain := s.options.steps(); len(chain) > 0 {
			p.addChain(chain)
		} else {
			p.addPasses(s.drawnPasses())
		}
	}); refusal != nil {
		return nil, append(diagnostics, refusal)
	}
	return p, diagnostics
}

func (p *webPlan) addValues() {
	shader := p.scene.Shader
	p.Values = map[string]web.Numbers{}
	for _, property := range shader.Properties {
		if property.Default != nil && ir.EngineValue(property.Name) == "" {
			p.Values[property.Name] = over(p.scene.Values[property.Name], property.Default)
		}
		if probe := []float64{0.5}; !slices.Equal(shader.AsFed(property.Name, probe), probe) {
			p.Gamma = append(p.Gamma, property.Name)
		}
	}
	for _, pass := range shader.Passes {
		for _, name := range pass.Program.Declared {
			if given := p.scene.Values[name]; given != nil && p.Values[name] == nil {
				p.Values[name] = given
			}
		}
	}
}

// over returns the given numbers, and then the defaults that they leave off.
func over(given, defaults []float64) []float64 {
	return slices.Concat(given, defaults[min(len(given), len(defaults)):])
}

func (p *webPlan) addPasses(passes []*ir.Pass) {
	p.Targets[screenTarget] = web.Target{SRGB: p.scene.Shader.Linear}
	grabbed := false
	for i, pass := range passes {
		d, step := scene.Draw{Scene: p.scene, Pass: pass}, web.Step{Target: screenTarget}
		if i == 0 {
			step.Copies, step.Depth = []web.Copy{{From: p.backdrop(), To: screenTarget}}, p.depth(d)
		}
		if i > 0 && pass.Grabs {
			step.Copies, grabbed = []web.Copy{{From: screenTarget, To: grabTarget}}, true
			p.Targets[grabTarget] = p.Targets[screenTarget]
		}
		p.addStep(d, step, func(t *ir.Texture) string {
			if grabbed && t.Role == ir.SceneColor {
				return grabTarget
			}
			return p.picture(d, t, t.Name)
		}, nil)
	}
}

func (p *webPlan) addChain(chain []scene.Step) {
	source := scene.Source
	for _, pass := range slices.Backward(p.passes) {
		for _, s := range slices.Backward(pass.Program.Usage().Samplers) {
			if s.Texture.Role == ir.SourceTexture {
				source = s.Texture.Name
			}
		}
	}
	// Each step's picture is a blank that stands for its target.
	targets := map[image.Image]string{}
	_, _ = p.scene.RunChain(chain, func(d scene.Draw) (*image.NRGBA, error) {
		link, isLast := chain[len(p.Steps)], len(p.Steps) == len(chain)-1
		step := web.Step{Target: "output of " + d.Step, Depth: p.depth(d), Values: map[string]web.Numbers{}}
		if link.Output != "" {
			step.Target = "output " + diag.Quote(link.Output)
		}
		if _, drawnOver := p.Targets[step.Target]; !drawnOver {
			p.Targets[step.Target] = web.Target{Scale: link.Scale, Size: [2]int{link.Width, link.Height}, SRGB: d.Shader.Linear}
			if step.Copies = []web.Copy{{To: step.Target}}; isLast {
				step.Copies[0].From = p.backdrop()
			}
		}
		for name, numbers := range link.Values {
			step.Values[name] = numbers
		}
		p.addStep(d, step, func(t *ir.Texture) string {
			if target := targets[d.Textures[t.Name]]; target != "" {
				return target
			} else if t.Role == ir.SourceTexture || link.Inputs[t.Name] != "" {
				return p.picture(d, t, source)
			}
			return p.picture(d, t, t.Name)
		}, targets)
		blank := image.NewNRGBA(image.Rect(0, 0, d.Width, d.Height))
		targets[blank] = step.Target
		return blank, nil
	})
}

// addStep completes a step, given what each texture reads, and the target that each earlier picture stands for.
func (p *webPlan) addStep(d scene.Draw, step web.Step, input func(*ir.Texture) string, targets map[image.Image]string) {
	step.Pass, step.Inputs, step.Defaults = slices.Index(p.passes, d.Pass), map[string]string{}, map[string]web.Numbers{}
	usage := d.Pass.Program.Usage()
	for _, s := range usage.Samplers {
		t := s.Texture
		if step.Inputs[t.Name] != "" {
			continue
		}
		step.Inputs[t.Name] = input(t)
		if _, isDrawn := p.Targets[step.Inputs[t.Name]]; isDrawn {
			p.readTarget(d, &step, t)
		}
	}
	unset := *d.Scene
	unset.Values = nil
	for _, program := range p.Passes[step.Pass].Programs {
		for _, u := range program.Uniforms {
			source := ir.Source{Name: u.Setting}
			if i := slices.IndexFunc(usage.Globals, func(v *ir.Var) bool { return v.Source.Name == u.Setting }); i >= 0 {
				source = usage.Globals[i].Source
			}
			step.Defaults[u.Setting] = scene.Draw{Scene: &unset, Pass: d.Pass}.Value(source)
			// A texture that is only measured may still change its size with the canvas.
			if texture, ok := strings.CutSuffix(u.Setting, "_TexelSize"); ok && step.Inputs[texture] == "" {
				if given := d.Textures[texture]; targets[given] != "" {
					step.Inputs[texture] = targets[given]
				} else if size := step.Defaults[u.Setting]; given == nil && [2]int{int(size[2]), int(size[3])} == p.Size {
					step.Inputs[texture], p.Targets[screenTarget] = screenTarget, web.Target{SRGB: d.Shader.Linear}
				}
			}
		}
	}
	p.Steps = append(p.Steps, step)
}

// readTarget has a texture read a copy of its target, where it cannot read the target itself.
func (p *webPlan) readTarget(d scene.Draw, step *web.Step, t *ir.Texture) {
	if t.Mipmaps || t.Role == ir.SceneDepth {
		panic(backends.Refusal(d.Shader, d.Pass, t.Pos, "%s reads what an earlier pass drew, and the web target cannot give that mipmaps or make it depth", t.Name))
	}
	from := step.Inputs[t.Name]
	if target := p.Targets[from]; from == step.Target || target.SRGB != t.SRGB {
		to := from + " for " + t.Name
		target.SRGB = t.SRGB
		p.Targets[to], step.Inputs[t.Name], step.Copies = target, to, append(step.Copies, web.Copy{From: from, To: to})
	}
}

// picture returns the name of the picture that a texture reads: the given one, unless it reads a part of the backdrop.
func (p *webPlan) picture(d scene.Draw, t *ir.Texture, name string) string {
	isGiven := d.Textures[t.Name] != nil
	if ofBackdrop := map[ir.Role]string{ir.SceneColor: scene.BackdropInput, ir.SceneDepth: scene.DepthInput}; !isGiven {
		name = cmp.Or(ofBackdrop[t.Role], name)
	}
	// A texture that nobody sets has another test picture where it is another kind of texture.
	kind := string(t.Dim) + " " + string(t.Role)
	if p.page.kinds[name] = cmp.Or(p.page.kinds[name], kind); !isGiven && p.page.kinds[name] != kind {
		name = web.Alias(name, kind)
	}
	p.textures = append(p.textures, webTexture{t, name})
	p.addPicture(name, d.Scene, !isGiven && (t.Role == ir.SceneDepth || t.Role == ir.SceneNormals), func(s *scene.Scene) *interp.Texture { return s.Texture(t) })
	return name
}

func (p *webPlan) backdrop() string {
	p.addPicture(scene.BackdropInput, p.scene, false, (*scene.Scene).Backdrop)
	return scene.BackdropInput
}

func (p *webPlan) depth(d scene.Draw) web.Depth {
	if d.Pass.Mesh.FullScreen() {
		return web.ClearDepth
	}
	p.addPicture(scene.DepthInput, p.scene, true, (*scene.Scene).BackdropDepth)
	return web.SceneDepth
}

// addPicture hands the page a picture. One that shows the backdrop's objects goes a second time, without them.
func (p *webPlan) addPicture(name string, set *scene.Scene, showsObjects bool, of func(*scene.Scene) *interp.Texture) {
	if _, added := p.page.Pictures[name]; added {
		return
	}
	p.page.Pictures[name] = p.page.AddPNG(encodeForWeb(of(set)))
	if !showsObjects {
		return
	}
	settings := p.scene.Settings
	settings.Textures = map[string]image.Image{}
	maps.Copy(settings.Textures, p.scene.Textures)
	for _, pass := range p.passes {
		for _, s := range pass.Program.Usage().Samplers {
			if s.Texture.Role == ir.SceneColor {
				settings.Textures[s.Texture.Name] = image.NewNRGBA(image.Rect(0, 0, 1, 1))
			}
		}
	}
	if bare, err := scene.New(p.scene.Shader, settings); err == nil {
		p.page.Bare[name] = p.page.AddPNG(encodeForWeb(of(bare)))
	}
}

// encodeForWeb returns a texture's top level as a PNG. Depth has its 24 bits in red, green and blue.
func encodeForWeb(t *interp.Texture) []byte {
	texels := scene.Flipped(t.Texels[:t.Width*t.Height*t.Depth], t.Dim, t.Width, t.Height)
	for i := 0; t.Float && i < len(texels); i++ {
		texels[i] = scene.PackDepth(texels[i])
	}
	var encoded bytes.Buffer
	picture := &image.NRGBA{Pix: scene.Bytes(texels), Stride: 4 * t.Width, Rect: image.Rect(0, 0, t.Width, t.Height*t.Depth)}
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture) // memory takes any picture that has a size
	return encoded.Bytes()
}
