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
		s := search{Case: c, stage: stage, samples: expected[stage]}
		for _, runs := range s.samples {
			s.runs = append(s.runs, runs.along(runs[0]))
		}
		if s.longest() == 0 {
			continue
		}
		s.watched = newWatched(c.Draw, given, stage, s.samples)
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
	samples []samples // of each vertex, or of the pixel
	runs    []run     // the way that each is expected to go
	watched *watched
}

func (s *search) longest() (steps int) {
	for _, r := range s.runs {
		steps = max(steps, len(r))
	}
	return steps
}

// difference is the first step of a run at which the target differs.
type difference struct {
	run, step int
	component int // past the step's last if the target took another step
}

func (s *search) find(ctx context.Context) (*Finding, error) {
	skipped := map[difference]*Finding{}
	for draws, first := 0, 0; draws < maxDraws && first < s.longest(); draws++ {
		d, err := s.firstDifference(ctx, first)
		if err != nil {
			return nil, err
		} else if d == nil {
			first += s.watched.window
			continue
		}
		path, all := s.runs[d.run], s.samples[d.run]
		if d.component < path[d.step].width {
			return s.wrongValue(ctx, first, d)
		}
		if skipped[*d] != nil { // the target went neither way
			return skipped[*d], nil
		}
		step, detour := &path[d.step], all.detour(path, d.step)
		skipped[*d] = &Finding{step.pos, step.name + s.where(d), step.whole(), "not run"}
		if detour == nil {
			return skipped[*d], nil
		}
		s.runs[d.run] = all.along(detour) // rounding may take the target this way too
	}
	return nil, nil
}

// firstDifference compares one window of steps. It returns nil if they agree.
func (s *search) firstDifference(ctx context.Context, first int) (earliest *difference, err error) {
	codes, err := s.ask(ctx, first, askCode)
	for run, path := range s.runs {
		code := int(math.Round(codes[run]))
		d := &difference{run, first + code/codesPerStep, code%codesPerStep - 1}
		if d.component >= 0 && d.step < len(path) && (earliest == nil || d.step < earliest.step) {
			earliest = d
		}
	}
	return earliest, err
}

func (s *search) wrongValue(ctx context.Context, first int, d *difference) (*Finding, error) {
	values, err := s.ask(ctx, first, askValue)
	got, drawn := values[d.run]
	if !drawn {
		return nil, err
	}
	step := &s.runs[d.run][d.step]
	span, value := step.contrast(d.component, got)
	return &Finding{step.pos, step.componentName(d.component) + s.where(d), span, value}, nil
}

func (s *search) where(d *difference) string {
	if s.stage == vertexStage {
		return fmt.Sprintf(" at vertex %d", d.run)
	}
	return ""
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
