package blame

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/shaderport/shaderport/ir"
)

// search looks through some sites of one stage.
type search struct {
	Case
	stage   stage
	samples []samples // of each vertex, or of the pixel
	runs    []run     // the way that each is expected to go
	watched *watched
}

func newSearch(c Case, given *ir.Pass, stage stage, all []samples, sites map[site]bool) *search {
	s := &search{Case: c, stage: stage}
	for _, runs := range all {
		var kept samples
		for _, r := range runs {
			kept = append(kept, r.only(sites))
		}
		s.samples, s.runs = append(s.samples, kept), append(s.runs, kept.along(kept[0]))
	}
	s.watched = newWatched(c.Draw, given, stage, s.samples)
	return s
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

func (s *search) find(ctx context.Context) (*Finding, *difference, error) {
	skipped := map[difference]*Finding{}
	for draws, first := 0, 0; draws < maxDraws && first < s.longest(); draws++ {
		d, err := s.firstDifference(ctx, first)
		if err != nil {
			return nil, nil, err
		} else if d == nil {
			first += s.watched.window
			continue
		}
		path, all := s.runs[d.run], s.samples[d.run]
		if d.component < path[d.step].width {
			finding, err := s.wrongValue(ctx, first, d)
			return finding, d, err
		}
		if skipped[*d] != nil { // the target went neither way
			return skipped[*d], d, nil
		}
		step, detour := &path[d.step], all.detour(path, d.step)
		skipped[*d] = &Finding{step.pos, step.name + s.where(d), step.whole(), "not run"}
		if detour == nil {
			return skipped[*d], d, nil
		}
		s.runs[d.run] = all.along(detour) // rounding may take the target this way too
	}
	return nil, nil, nil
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
