package shaderport

import (
	"context"
	"fmt"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/trial"
	"github.com/shaderport/shaderport/validator/twin"
	"github.com/shaderport/shaderport/validator/verdict"
)

// gpuPort is a shader in one of the languages, which a worker draws.
type gpuPort struct {
	*Result
	hearing  *hearing
	versions map[versionKey]*version
	accepted map[string]bool     // the sources that glslang has seen
	edits    map[editKey]*edited // when files are judged
}

// version is a pass as the back end was given it, and what came back.
type version struct {
	given       *ir.Pass
	spoilt      bool
	translation *backends.Translation
	err         error
}

// versionKey is all that a translation depends on, so cases that differ only in their values share one.
type versionKey struct {
	program *ir.Program
	state   ir.State
	cut     string
}

// newGPUPort returns nil if the shader has no translation, and the result then says why.
func newGPUPort(h *hearing, r *Result) port {
	p := &gpuPort{Result: r, hearing: h, versions: map[versionKey]*version{}, accepted: map[string]bool{}}
	translations, diagnostics := h.shader.Translate(r.Target)
	r.Diagnostics.Add(diagnostics...)
	if translations == nil {
		return nil
	}
	if h.options.From != "" {
		if h.edits[r.Target] == nil {
			h.edits[r.Target] = p.readEdits(translations)
		}
		if h.edits[r.Target] == nil {
			return nil
		}
		p.edits = h.edits[r.Target].byKey
	}
	for i, pass := range h.shader.IR.Passes {
		if h.options.Spoil == nil && h.options.tamper == nil {
			p.versions[versionKey{pass.Program, pass.State, ""}] = &version{given: pass, translation: translations[i]}
		}
	}
	return p
}

// takes leaves Kage only the quad that faces the camera.
func (p *gpuPort) takes(c *candidate) bool {
	return p.Target != Kage || c.posture == asGiven || c.posture == exposed
}

// translate returns a diag.List as its error.
func (p *gpuPort) translate(shader *ir.Shader, pass *ir.Pass) (*backends.Translation, error) {
	translation, diagnostics := backendOf[p.Target](shader, pass)
	if tamper := p.hearing.options.tamper; tamper != nil && translation != nil {
		tamper(translation)
	}
	return translation, diagnostics.Err()
}

// versionOf translates a draw's pass, or its twin if there is a cut.
func (p *gpuPort) versionOf(d scene.Draw, cut *twin.Cut) *version {
	key := versionKey{program: d.Pass.Program, state: d.Pass.State}
	if cut != nil {
		key.cut = fmt.Sprint(*cut)
	}
	if p.versions[key] == nil {
		v := &version{given: d.Pass}
		if spoil := p.hearing.options.Spoil; spoil != nil {
			v.given = spoil(d.Shader, d.Pass)
		}
		if v.spoilt = v.given != d.Pass; cut != nil {
			v.given = cut.Tame(v.given)
		}
		v.translation, v.err = p.translate(d.Shader, v.given)
		p.versions[key] = v
	}
	return p.versions[key]
}

func (p *gpuPort) draw(ctx context.Context, c *candidate, t *trial.Trial) (*trial.Drawing, error) {
	v := *p.versionOf(t.Draw, nil)
	if v.err != nil {
		return nil, v.err
	}
	edit := p.edits[editKeyOf(t.Pass)]
	if p.edits != nil {
		if edit == nil || !edit.isOf(v.translation) {
			if c.stored {
				p.Diagnostics.Add(t.Shader.Files.New(diag.SkippedCase, t.Pass.Pos, "the %s case was not checked: it needs another translation than the one in %s", c.name, p.hearing.options.From))
			}
			return nil, nil
		}
		v.translation = edit.Translation
	}
	if held, differs := (gpu.Job{Draw: t.Draw, Translation: v.translation}).AsHeld(); differs {
		var err error
		if t, err = trial.New(ctx, held, t.MaxWork); err != nil {
			return nil, err
		}
	}
	d, err := p.render(ctx, t, &v)
	switch {
	case err != nil:
	case edit.isChanged():
		d.Blame = func(ctx context.Context, worst *verdict.Mismatch) (*Blame, diag.Location) {
			return p.blameEdit(ctx, t, edit, worst)
		}
	default:
		d.Tame = func(ctx context.Context, twin *trial.Twin) (*trial.Drawing, error) {
			return p.render(ctx, twin.Trial, p.versionOf(t.Draw, &twin.Cut))
		}
	}
	return d, err
}

func (p *gpuPort) render(ctx context.Context, t *trial.Trial, v *version) (*trial.Drawing, error) {
	if v.err != nil {
		return nil, v.err
	}
	if v.spoilt { // a planted fault can make a loop endless, and that hangs a GPU for everyone who uses it
		if _, err := reference.Inspect(ctx, scene.Draw{Scene: t.Scene, Pass: v.given}, workNear(t.Work)); err != nil {
			return nil, err
		}
	}
	if text := sources(v.translation); p.Target.isGLSL() && !p.accepted[text] {
		if err := p.hearing.proofreader.validate(ctx, p.hearing.in, v.translation); err != nil {
			return nil, err
		}
		p.accepted[text] = true
	}
	picture, err := p.hearing.workers.Render(ctx, gpu.Job{Draw: t.Draw, Translation: v.translation})
	d := &trial.Drawing{Against: t, Picture: picture, CapsLoops: strings.Contains(p.Adapter, "llvmpipe")}
	d.Blame = func(ctx context.Context, worst *verdict.Mismatch) (*Blame, diag.Location) {
		return p.blame(ctx, t, v.given, worst), diag.Location{}
	}
	return d, err
}

func sources(t *backends.Translation) (text string) {
	for _, f := range t.Files {
		text += f.Text
	}
	return text
}
