package verdict

import (
	"context"
	"image"
	"slices"
)

// Loose returns the pixels that rounding alone moves far. Undefined ones are not among them.
func (o *Oracle) Loose(ctx context.Context) (Set, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.loose != nil {
		return o.loose, nil
	}
	// One run of the whole picture finds the tiles that are worth the others.
	const tile = 8
	noisy, err := o.Rerun(ctx, 1, nil)
	if err != nil {
		return nil, err
	}
	var doubts []doubt
	moved, _ := differences(o.Picture, noisy, looseRange/4)
	tiles := Set{}
	for _, d := range moved {
		if corner := d.Div(tile).Mul(tile); !tiles[corner] && !o.undefined(d.Point) {
			tiles[corner] = true
			for i := range tile * tile {
				if p := corner.Add(image.Pt(i%tile, i/tile)); p.In(o.Picture.Rect) && !o.undefined(p) {
					doubts = append(doubts, doubt{Point: p, low: at(o.Picture, p), high: at(o.Picture, p)})
					doubts[len(doubts)-1].include(at(noisy, p))
				}
			}
		}
	}
	o.loose, err = o.Rerun.loosen(ctx, doubts, func(Set) bool { return false })
	return o.loose, err
}

// FillsLooseAreas reports whether the runs alone show loose areas among some pixels.
func FillsLooseAreas(ctx context.Context, rerun Rerun, pixels []image.Point) (bool, error) {
	if len(pixels) == 0 {
		return false, nil
	}
	first, err := rerun(ctx, 1, pixels)
	if err != nil {
		return false, err
	}
	doubts := make([]doubt, len(pixels))
	for i, p := range pixels {
		doubts[i] = doubt{Point: p, low: at(first, p), high: at(first, p)}
	}
	loose, err := rerun.loosen(ctx, doubts, Set.FillsAreas)
	return loose.FillsAreas(), err
}

// loosen makes the rest of the first runs, or as many as it takes to find enough loose pixels.
func (rerun Rerun) loosen(ctx context.Context, doubts []doubt, enough func(Set) bool) (Set, error) {
	loose := Set{}
	for run := 2; ; run++ {
		doubts = slices.DeleteFunc(doubts, func(d doubt) bool { return d.loose() && loose.add(d.Point) })
		if run > firstRuns || len(doubts) == 0 || enough(loose) {
			return loose, nil
		}
		if err := rerun.widen(ctx, run, doubts); err != nil {
			return nil, err
		}
	}
}
