package shaderport

import (
	"context"
	"image"
	"sync"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/twin"
	"github.com/shaderport/shaderport/validator/verdict"
)

// trial is one pass in one case, with all that the reference knows of it.
type trial struct {
	scene.Draw
	*reference.Inspection
	oracle  *verdict.Oracle
	maxWork int
	// twin returns nil if the trial needs none, or if nothing tames it.
	twin func() (*tamed, error)
}

// tamed is a trial of a twin.
type tamed struct {
	*trial
	cut twin.Cut
	// deeper returns the next twin, or nil.
	deeper func() (*tamed, error)
}

func newTrial(ctx context.Context, d scene.Draw, maxWork int) (*trial, error) {
	inspection, err := reference.Inspect(ctx, d, maxWork)
	if err != nil {
		return nil, err
	}
	t := &trial{Draw: d, Inspection: inspection, maxWork: maxWork}
	t.oracle = t.newOracle(reference.NewNoisy(d))
	t.twin = sync.OnceValues(func() (*tamed, error) { return t.tame(ctx, twin.Cuts(t.Pass, t.Magnitudes)) })
	return t, nil
}

func (t *trial) newOracle(noisy *reference.Noisy) *verdict.Oracle {
	return &verdict.Oracle{Picture: t.Picture, Rerun: noisy.Run, Ties: reference.TestsForTies(t.Pass), Undefined: func(p image.Point) bool { return t.shade(p).Undefined }}
}

func (t *trial) shade(p image.Point) reference.Shade { return t.Shades[p.Y*t.Width+p.X] }

// tame returns the twin that the lightest of some cuts makes.
func (t *trial) tame(ctx context.Context, cuts []twin.Cut) (*tamed, error) {
	const fewest = 4 // loose pixels that are worth a twin
	loose, err := t.oracle.Loose(ctx)
	if err != nil || len(loose) < fewest {
		return nil, err
	}
	areas := loose.FillsAreas()
	var flat *tamed // one that the cut has left with little to show
	for i, cut := range cuts {
		// Loose pixels that fill no area are edges, unless a hash scatters them as stars.
		if !areas && !cut.IsHash() {
			continue
		}
		trial, err := newTrial(ctx, scene.Draw{Scene: t.Scene, Pass: cut.Tame(t.Pass)}, t.maxWork)
		if err != nil {
			continue
		}
		if areas {
			if untamed, err := trial.oracle.HasLooseAreas(ctx); err != nil {
				return nil, err
			} else if untamed {
				continue
			}
		}
		candidate := &tamed{trial, cut, sync.OnceValues(func() (*tamed, error) { return t.tame(ctx, cuts[i+1:]) })}
		left, err := trial.oracle.Loose(ctx)
		switch calmed := loose.Outside(left); {
		case err != nil:
			return nil, err
		case !areas && (calmed < fewest || left.Outside(loose) > calmed/2):
			return nil, nil
		case left.FillsAreas():
		case !areas || trial.evidence(left) == drewVaried:
			return candidate, nil
		case flat == nil:
			flat = candidate
		}
	}
	return flat, ctx.Err()
}

// showsExposed reports whether the render state keeps any of the mesh from being drawn.
func (t *trial) showsExposed(ctx context.Context) bool {
	if t.Pass.State.Stencil != nil || t.Pass.State.Cull == ir.CullFront {
		return true
	}
	picture, err := reference.Render(ctx, scene.Draw{Scene: t.Scene, Pass: expose(t.Pass)})
	return err == nil && verdict.Differing(t.Picture, picture, verdict.Tolerance) > 0
}

// evidence is how much a picture that passes has shown.
type evidence int

const (
	drewNothing evidence = iota
	drewFlat
	drewVaried
)

// evidence looks at the pixels that were judged.
func (t *trial) evidence(loose verdict.Set) evidence {
	near := func(a, b uint32) bool {
		for shift := 0; shift < 32; shift += 8 {
			if off := int(uint8(a>>shift)) - int(uint8(b>>shift)); max(off, -off) > verdict.Tolerance {
				return false
			}
		}
		return true
	}
	backdrop := t.Backdrop().Texels
	var first *reference.Shade
	drew, varied := false, false
	for i := 0; i < len(t.Shades) && !(drew && varied); i++ {
		s, p := &t.Shades[i], image.Pt(i%t.Width, i/t.Width)
		if !s.Covered || s.Undefined || loose[p] {
			continue
		}
		if first == nil {
			first = s
		}
		c := t.Picture.NRGBAAt(p.X, p.Y)
		stored := uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
		// A pass that copies what is behind it has drawn too.
		drew = drew || !s.Discarded && t.Pass.State.ColorMask != "" && (!near(stored, backdrop[(t.Height-1-p.Y)*t.Width+p.X]) || near(stored, s.Color))
		varied = varied || s.Discarded != first.Discarded || !s.Discarded && !near(s.Color, first.Color)
	}
	switch {
	case !drew:
		return drewNothing
	case !varied:
		return drewFlat
	}
	return drewVaried
}
