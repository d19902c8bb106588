// Package trial has all that the reference knows of one pass in one case, and applies the rule to a target's picture of it.
package trial

import (
	"context"
	"image"
	"sync"

	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/twin"
	"github.com/shaderport/shaderport/validator/verdict"
)

// Trial is one pass in one case. It is safe for concurrent use, so that all targets share what it has learnt.
type Trial struct {
	scene.Draw
	*reference.Inspection
	Oracle  *verdict.Oracle
	MaxWork int
	// twin returns nil if the trial needs none, or if nothing tames it.
	twin func() (*Twin, error)
}

// New has the reference draw. The error is a *diag.Diagnostic if a pixel takes more than maxWork operations.
func New(ctx context.Context, d scene.Draw, maxWork int) (*Trial, error) {
	return withNoise(ctx, d, maxWork, reference.NewNoisy(d))
}

func withNoise(ctx context.Context, d scene.Draw, maxWork int, noisy *reference.Noisy) (*Trial, error) {
	inspection, err := reference.Inspect(ctx, d, maxWork)
	if err != nil {
		return nil, err
	}
	t := &Trial{Draw: d, Inspection: inspection, MaxWork: maxWork}
	t.Oracle = t.newOracle(noisy)
	t.twin = sync.OnceValues(func() (*Twin, error) { return t.tame(ctx, twin.Cuts(t.Pass, t.Magnitudes)) })
	return t, nil
}

// ForeignOracle judges another compiler's picture, in which a variable that was never set may hold anything.
func (t *Trial) ForeignOracle() *verdict.Oracle {
	noisy := reference.NewNoisy(t.Draw)
	noisy.Foreign = true
	return t.newOracle(noisy)
}

func (t *Trial) newOracle(noisy *reference.Noisy) *verdict.Oracle {
	return &verdict.Oracle{Picture: t.Picture, Rerun: noisy.Run, Ties: reference.TestsForTies(t.Pass), Undefined: func(p image.Point) bool { return t.Shade(p).Undefined }}
}

// Shade says what became of a pixel, which counts from the top left.
func (t *Trial) Shade(p image.Point) reference.Shade { return t.Shades[p.Y*t.Width+p.X] }
