// Package blame finds the first statement whose value on a GPU leaves the reference's range.
//
// The reference lists the steps that one pixel takes, each with the range of its value under noise. The target gets
// that list as uniforms, in a copy of the program that compares each step as it takes it, and draws the number of
// the first that differs. The vertex stage is searched in the same way, and first.
package blame

import (
	"context"
	"fmt"
	"image"
	"math"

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

// maxDraws bounds the search of one stage, and so how far into a long loop it looks.
const maxDraws = 24

// Find returns nil if no statement is to blame, as with a fault in blending or in the render state.
func Find(ctx context.Context, c Case) (*Finding, error) {
	given := c.Pass
	if c.Spoil != nil {
		given = c.Spoil(c.Pass)
	}
	expected, err := record(ctx, c.Draw, c.Pixel)
	if err != nil {
		return nil, err
	}
	for _, stage := range []stage{vertexStage, fragmentStage} {
		s := search{Case: c, stage: stage, runs: expected[stage]}
		if s.longest() == 0 {
			continue
		}
		s.watched = newWatched(c.Draw, given, stage, s.runs)
		if finding, err := s.find(ctx); finding != nil || err != nil {
			return finding, err
		}
	}
	return nil, nil
}

// search looks through one stage.
type search struct {
	Case
	stage   stage
	runs    []run // one for each vertex, or the pixel's
	watched *watched
}

func (s *search) longest() (steps int) {
	for _, r := range s.runs {
		steps = max(steps, len(r))
	}
	return steps
}

func (s *search) find(ctx context.Context) (*Finding, error) {
	window := s.watched.window
	for first := 0; first < min(s.longest(), maxDraws*window); first += window {
		codes, err := s.ask(ctx, first, askCode)
		if err != nil {
			return nil, err
		}
		run, code := -1, math.MaxInt
		for i := range s.runs {
			if c := int(math.Round(codes[i])); c > 0 && c < code {
				run, code = i, c
			}
		}
		if run >= 0 {
			return s.explain(ctx, run, first, code)
		}
	}
	return nil, nil
}

// explain puts a run's code into words.
func (s *search) explain(ctx context.Context, run, first, code int) (*Finding, error) {
	index, component := first+code/codesPerStep, code%codesPerStep-1
	if index >= len(s.runs[run]) || component < 0 {
		return nil, nil
	}
	step, where := s.runs[run][index], ""
	if s.stage == vertexStage {
		where = fmt.Sprintf(" at vertex %d", run)
	}
	if component >= step.width {
		if step.doubtful {
			return nil, nil
		}
		return &Finding{step.pos, step.name + where, step.whole(), "not run"}, nil
	}
	values, err := s.ask(ctx, first, askValue)
	got, drawn := values[run]
	if err != nil || !drawn {
		return nil, err
	}
	span, value := step.contrast(component, got)
	return &Finding{step.pos, step.componentName(component) + where, span, value}, nil
}

// ask draws with a window of steps, and returns the answer of each run that shows in the picture.
func (s *search) ask(ctx context.Context, first int, q question) (map[int]float64, error) {
	picture, err := s.OnTarget(ctx, s.watched.draw(s.Scene, s.runs, first, q))
	if err != nil {
		return nil, err
	}
	area := image.Rectangle{s.Pixel, s.Pixel.Add(image.Pt(1, 1))}
	if s.stage == vertexStage {
		area = picture.Rect
	}
	return readAnswers(picture, area, s.Backdrop()), nil
}
