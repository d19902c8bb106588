package shaderport

import (
	"context"
	"math"
	"path/filepath"
	"slices"

	"github.com/shaderport/shaderport/backends/unity"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/trial"
	"github.com/shaderport/shaderport/validator/twin"
)

// unityPort is a variant for one of Unity's pipelines. It is read afresh, and the reference draws it.
type unityPort struct {
	*unity.Variant
	edited string // its path, when a file is judged
	loaded map[*ir.Shader]*ir.Shader

	movesNormals bool // it reads them from another texture than the original
}

// holdForUnity judges each variant against the original, on OpenGL and then on Direct3D.
func (h hearing) holdForUnity(ctx context.Context, results []Result) error {
	options := h.options.withoutStorage()
	options.From = ""
	asked, _ := asOneEffect(h.shader, h.batch.Options)
	platforms := []ir.Platform{ir.OpenGL, ir.Direct3D}
	if asked.Platform != "" {
		platforms = []ir.Platform{asked.Platform}
	}
	for i := range results {
		r := &results[i]
		var port *unityPort
		for n := 0; n < len(platforms) && r.Target.isUnity() && r.Diagnostics.Errors() == 0; n++ {
			asked.Platform = platforms[n]
			s, diagnostics := h.in.load(asked)
			if s != nil && port == nil {
				if port = h.newUnityPort(s, r); port == nil {
					break
				}
			}
			if s != nil && port.movesNormals {
				s, diagnostics = h.in.load(withPlainNormals(asked))
			}
			if s == nil {
				r.Diagnostics.Add(skipped("--platform "+string(asked.Platform), diagnostics))
				continue
			}
			earlier, known := len(r.Cases), len(r.Diagnostics)
			if err := (&hearing{batch: h.batch, options: &options, in: h.in, shader: s, unity: port}).hold(ctx, results[i:i+1]); err != nil {
				return err
			}
			if asked.Platform == ir.Direct3D {
				onDirect3D(r.Cases[earlier:], r.Diagnostics[known:])
			}
		}
	}
	return nil
}

// normalsOf names the texture from which a shader reads the scene's normals, if it does.
func normalsOf(shader *ir.Shader) string {
	for _, pass := range shader.Passes {
		for _, s := range pass.Program.Usage().Samplers {
			if s.Texture.Role == ir.SceneNormals {
				return s.Texture.Name
			}
		}
	}
	return ""
}

// withPlainNormals has both pipelines read them texel by texel, from bytes.
func withPlainNormals(o Options) Options {
	o = o.clone()
	point := parser.Sampling{SamplerState: ir.SamplerState{Filter: ir.Point}, Data: true}
	o.Defines, o.Samplers = append(o.Defines, scene.PackedNormals), merged(o.Samplers, map[string]parser.Sampling{scene.BuiltinNormals: point, scene.URPNormals: point})
	return o
}

func onDirect3D(cases []Case, diagnostics diag.List) {
	for i := range cases {
		cases[i].Name, cases[i].Flags = cases[i].Name+"-d3d", append(cases[i].Flags, "--platform", string(ir.Direct3D))
	}
	for _, d := range diagnostics {
		if d.Severity == diag.Error {
			d.Message = "on Direct3D, " + d.Message
		}
	}
}

// newUnityPort returns nil if the shader has no variant, and the result then says why.
func (h hearing) newUnityPort(s *Shader, r *Result) *unityPort {
	defer containPanic(s.Path, &r.Diagnostics)
	variant, diagnostics := h.in.unityVariant(s, r.Target, h.options.As)
	r.Diagnostics.Add(diagnostics...)
	if variant == nil {
		return nil
	}
	p := &unityPort{Variant: variant, loaded: map[*ir.Shader]*ir.Shader{s.IR: variant.Loaded[0]}}
	p.movesNormals = normalsOf(s.IR) != normalsOf(variant.Loaded[0])
	if h.options.From != "" {
		clear(p.loaded)
		p.edited = filepath.Join(h.options.From, string(r.Target), h.in.stem+".shader")
		if _, err := files.Folder(h.options.From).Read(p.edited); err != nil {
			r.Diagnostics.Add(unusable(p.edited, err))
			return nil
		}
	}
	return p
}

// takes leaves a new form only the cases in which the quad faces the camera.
func (p *unityPort) takes(c *candidate) bool {
	return !p.Reshaped || c.posture == asGiven || c.posture == exposed
}

// load reads the variant in a case of the original.
func (p *unityPort) load(original *Shader) (*ir.Shader, error) {
	if p.loaded[original.IR] != nil {
		return p.loaded[original.IR], nil
	}
	var loaded *ir.Shader
	var diagnostics diag.List
	if p.edited == "" {
		var problem *diag.Diagnostic
		loaded, problem = p.Load(original.options.Options)
		diagnostics = diag.List{problem}
	} else {
		options := p.Options(original.options.Options)
		options.FS, options.Overlay, options.Folder = nil, nil, filepath.Dir(p.edited)
		loaded, diagnostics = parser.Load(p.edited, options)
	}
	if loaded == nil {
		return nil, diagnostics
	} else if len(loaded.Passes) != len(original.IR.Passes) {
		return nil, diag.List{diag.At(diag.Mismatch, diag.Location{File: p.edited}, "the variant has %d passes, and the original %d", len(loaded.Passes), len(original.IR.Passes))}
	}
	p.loaded[original.IR] = loaded
	return loaded, nil
}

func (p *unityPort) draw(ctx context.Context, c *candidate, t *trial.Trial) (*trial.Drawing, error) {
	variant, err := p.load(c.shader)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(c.shader.IR.Passes, func(pass *ir.Pass) bool { return pass.Index == t.Pass.Index })
	pass := variant.Passes[i]
	if c.sharpens != nil {
		p.followPointFilters(t.Pass, pass)
	}
	if t.Pass != c.shader.IR.Passes[i] || p.Reshaped {
		pass = expose(pass)
	}
	if same, differs := p.comparable(t.Draw, pass); differs {
		if t, err = trial.New(ctx, same, t.MaxWork); err != nil {
			return nil, err
		}
	}
	own := scene.Draw{Scene: p.sceneFor(t.Draw, variant), Pass: pass}
	inspection, err := reference.Inspect(ctx, own, t.MaxWork)
	if err != nil {
		return nil, err
	}
	d := &trial.Drawing{Against: t, Picture: inspection.Picture, SameArithmetic: true}
	d.Tame = func(ctx context.Context, tamed *trial.Twin) (*trial.Drawing, error) {
		cuts := twin.Cuts(pass, inspection.Magnitudes)
		i := slices.IndexFunc(cuts, tamed.Cut.Matches)
		if i < 0 {
			return d, nil // and its loose areas prove nothing
		}
		picture, err := reference.Render(ctx, scene.Draw{Scene: own.Scene, Pass: cuts[i].Tame(pass)})
		return &trial.Drawing{Against: tamed.Trial, Picture: picture}, err
	}
	return d, nil
}

// followPointFilters changes a pass that was loaded for one case. A variant may have its filter in its code, where no setting reaches it.
func (p *unityPort) followPointFilters(original, variant *ir.Pass) {
	isPoint := map[string]bool{}
	for _, s := range original.Program.Usage().Samplers {
		name := p.NameOf(s.Texture.Name)
		so, known := isPoint[name]
		isPoint[name] = s.Filter == ir.Point && (so || !known)
	}
	for _, s := range variant.Program.Usage().Samplers {
		if isPoint[s.Texture.Name] {
			s.Filter = ir.Point
		}
	}
}

// comparable returns the original's draw in a scene that the variant can be in too: a blit has no tint or tiling,
// the scene's colour is opaque, and a quad that is to match the full screen must fill the view.
func (p *unityPort) comparable(d scene.Draw, variant *ir.Pass) (_ scene.Draw, differs bool) {
	set := *d.Scene
	set.Values = merged(set.Values)
	for _, v := range d.Pass.Program.Usage().Of(ir.Uniform) {
		if name := v.Source.Name; set.Values[name] != nil && p.Assumes(name, variant) {
			delete(set.Values, name)
			differs = true
		}
	}
	if set.VertexColor != nil && (p.FullScreen || p.Reshaped) {
		set.VertexColor, differs = nil, true
	}
	if d.Scene = &set; p.movesNormals && !p.Reshaped {
		return scene.Draw{Scene: set.Adapted(set.AgreeOnNormals), Pass: d.Pass}, true
	} else if !p.Reshaped {
		return d, differs
	}
	set.Values = merged(set.Values, fillingView(d.Scene))
	d.Pass, d.Scene = expose(d.Pass), set.Adapted(func(t *ir.Texture, pixels *interp.Texture) *interp.Texture {
		if t.Role == ir.SourceTexture {
			backdrop := *set.Backdrop()
			backdrop.SRGB = pixels.SRGB
			return &backdrop
		} else if p.movesNormals {
			return set.AgreeOnNormals(t, pixels)
		}
		return pixels
	})
	if !p.FullScreen { // the original's own matrices are the blit's
		delete(d.Values, ir.ObjectToWorld)
		delete(d.Values, ir.WorldToObject)
	}
	return d, true
}

// fillingView returns the matrices of a quad that covers the screen exactly.
func fillingView(s *scene.Scene) map[string][]float64 {
	height := 2 * unity.QuadDistance * math.Tan(s.Camera.FieldOfView*math.Pi/360)
	width, at := height*float64(s.Width)/float64(s.Height), s.Camera.Position
	at[2] += unity.QuadDistance
	return map[string][]float64{
		ir.ObjectToWorld: {width, 0, 0, at[0], 0, height, 0, at[1], 0, 0, 1, at[2], 0, 0, 0, 1},
		ir.WorldToObject: {1 / width, 0, 0, -at[0] / width, 0, 1 / height, 0, -at[1] / height, 0, 0, 1, -at[2], 0, 0, 0, 1},
	}
}

// sceneFor gives the variant what the original has, under its new names.
func (p *unityPort) sceneFor(original scene.Draw, variant *ir.Shader) *scene.Scene {
	set := *original.Scene
	set.Shader, set.Values, set.Textures = variant, unity.Rename(p.Variant, set.Values), unity.Rename(p.Variant, set.Textures)
	usage := original.Pass.Program.Usage()
	for _, v := range usage.Of(ir.Uniform) {
		if name := p.NameOf(v.Source.Name); name != v.Source.Name && set.Values[name] == nil && ir.EngineValue(name) == "" {
			set.Values[name] = original.Value(v.Source)
		}
	}
	if p.Reshaped && p.FullScreen {
		delete(set.Values, ir.ObjectToWorld)
		delete(set.Values, ir.WorldToObject)
	} else if p.Reshaped {
		set.Values = merged(set.Values, fillingView(&set))
	}
	return set.Adapted(func(t *ir.Texture, pixels *interp.Texture) *interp.Texture {
		for _, s := range usage.Samplers {
			if p.NameOf(s.Texture.Name) == t.Name {
				return original.Texture(s.Texture)
			}
		}
		if p.movesNormals {
			return set.AgreeOnNormals(t, pixels)
		}
		return pixels
	})
}
