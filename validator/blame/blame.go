// Package blame finds the first statement whose value on a GPU leaves the reference's range.
//
// The reference lists the steps that one pixel takes, each with the range of its value under noise. The target gets
// that list as uniforms, in a copy of the program that compares each step as it takes it, and draws the number of
// the first that differs. The vertex stage is searched in the same way, and first.
package blame

import (
	"context"
	"image"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/scene"
)

// Case is a draw that went wrong at a pixel.
type Case struct {
	scene.Draw
	Pixel image.Point // from the top left
	// Spoil is nil, or gives what the back end is given in place of the true pass.
	Spoil func(*ir.Pass) *ir.Pass
	// OnTarget translates the draw's Pass with the target's back end, and draws it.
	OnTarget func(context.Context, scene.Draw) (*image.NRGBA, error)
}

// Finding is a statement, the name of a number that it computes, and that number on both sides.
type Finding struct {
	Pos                     diag.Pos
	Name, Reference, Target string
}

const (
	maxDraws  = 24 // of one search, which bounds how far into a long loop it looks
	maxRounds = 4  // of narrowing
)

// Find returns nil if no statement is to blame, as with a fault in blending or in the render state.
func Find(ctx context.Context, c Case) (*Finding, error) {
	if vertices, _ := c.Triangles(); vertices > maxVertices {
		return nil, nil
	}
	given := c.Pass
	if c.Spoil != nil {
		given = c.Spoil(c.Pass)
	}
	expected, err := record(ctx, c.Draw, c.Pixel)
	if err != nil {
		return nil, err
	}
	for _, stage := range []stage{vertexStage, fragmentStage} {
		if finding, err := narrow(ctx, c, given, stage, expected[stage]); finding != nil || err != nil {
			return finding, err
		}
	}
	return nil, nil
}

// narrow searches a stage. If that is too large to watch whole, it watches a part of the sites, and then those
// that it passed over just before the one that differed.
func narrow(ctx context.Context, c Case, given *ir.Pass, stage stage, all []samples) (finding *Finding, err error) {
	suspects, copies := slices.Concat(slices.Concat(all...)...), countCopies(c.Pass.Program, stage)
	for round := 0; round < maxRounds && len(suspects) > 0; round++ {
		sites := affordable(suspects, copies)
		s := newSearch(c, given, stage, all, sites)
		closer, d, err := s.find(ctx)
		if closer == nil || err != nil {
			return finding, err
		}
		finding, suspects = closer, all[d.run][0].leadingTo(d.step, sites)
		if len(suspects) == 1 {
			break
		}
	}
	return finding, nil
}
