package shaderport

import (
	"context"
	"image"
	"slices"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
)

// Renderer draws one shader, at any number of times. It is for one goroutine.
type Renderer struct {
	Warnings diag.List // of the translation
	// Half has the reference give half and fixed 16 bits, as phones do.
	Half bool

	shader       *Shader
	scene        *scene.Scene
	translations []*backends.Translation // nil for the reference
	workers      gpu.Pool
}

// NewRenderer draws on a target's real runtime, or with the reference if the target is "". Close it when done.
func (s *Shader) NewRenderer(on Target) (*Renderer, error) {
	set, err := s.scene()
	if err != nil {
		return nil, err
	}
	r := &Renderer{shader: s, scene: set}
	if on == "" {
		return r, nil
	}
	if err := s.options.validate([]Target{on}); err != nil {
		return nil, err
	}
	translations, diagnostics := s.Translate(on)
	r.translations, r.Warnings = translations, diagnostics
	return r, diagnostics.Err()
}

// Close stops the runtime.
func (r *Renderer) Close() { r.workers.Close() }

// Render draws the shader with the reference.
func (s *Shader) Render(ctx context.Context) (*image.NRGBA, error) {
	r, err := s.NewRenderer("")
	if err != nil {
		return nil, err
	}
	return r.Frame(ctx, 0)
}

// drawnPasses returns what Unity draws unasked: all the passes of an object, but only the first of a post effect.
func (s *Shader) drawnPasses() []*ir.Pass {
	if s.IR.Passes[0].Mesh.FullScreen() {
		return s.IR.Passes[:1]
	}
	return s.IR.Passes
}

// Frame draws the picture, through the scene's chain if it has one, some seconds after the scene's time.
func (r *Renderer) Frame(ctx context.Context, after float64) (*image.NRGBA, error) {
	set := r.scene.At(r.scene.Seconds() + after)
	if chain := r.shader.options.steps(); len(chain) > 0 {
		return set.RunChain(chain, func(d scene.Draw) (*image.NRGBA, error) { return r.draw(ctx, []scene.Draw{d}) })
	}
	var draws []scene.Draw
	for _, pass := range r.shader.drawnPasses() {
		if pass.Grabs && draws != nil {
			soFar, err := r.draw(ctx, draws)
			if err != nil {
				return nil, err
			}
			set = set.Grabbing(soFar)
		}
		draws = append(draws, scene.Draw{Scene: set, Pass: pass})
	}
	return r.draw(ctx, draws)
}

func (r *Renderer) draw(ctx context.Context, draws []scene.Draw) (*image.NRGBA, error) {
	switch {
	case r.Half && r.translations != nil:
		return nil, UsageError("only the reference can draw in half precision")
	case r.Half:
		return reference.RenderHalf(ctx, func(diag.Pos) bool { return true }, draws...)
	case r.translations == nil:
		return reference.Render(ctx, draws...)
	}
	jobs := make([]gpu.Job, len(draws))
	for i, d := range draws {
		if err := reference.RequireEnd(ctx, d); err != nil { // a GPU would hang, for everyone who uses it
			return nil, err
		}
		jobs[i] = gpu.Job{Draw: d, Translation: r.translations[slices.Index(r.shader.IR.Passes, d.Pass)]}
	}
	return r.workers.Render(ctx, jobs...)
}
