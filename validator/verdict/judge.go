package verdict

import (
	"cmp"
	"context"
	"image"
	"maps"
	"slices"
)

// inquiry is the judging of one picture. Once a run has failed, it makes no more.
type inquiry struct {
	*Oracle
	Verdict
	ctx context.Context
	err error
	// strays are loose only by the later runs, and lie outside their range so far.
	strays []doubt
}

// Judge compares a picture of the same size. Excused, if not nil, reports the pixels that its driver cannot draw.
func (o *Oracle) Judge(ctx context.Context, got *image.NRGBA, excused func(image.Point) bool) (Verdict, error) {
	known, err := o.Loose(ctx)
	if err != nil {
		return Verdict{}, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	doubts, largest := differences(o.Picture, got, Tolerance)
	v := Verdict{Largest: largest, LoosePixels: maps.Clone(known), UnexplainedPixels: Set{}}
	var unjudged []image.Point
	doubts = slices.DeleteFunc(doubts, func(d doubt) bool {
		switch {
		case known[d.Point] || o.undefined(d.Point):
			v.Loose++
		case excused != nil && excused(d.Point):
			v.Excused++
		default:
			return false
		}
		unjudged = append(unjudged, d.Point)
		return true
	})
	q := inquiry{Oracle: o, Verdict: v, ctx: ctx}
	doubts = q.outsideLooseAreas(q.unexplained(doubts))
	doubts = append(doubts, q.strayAreas()...)
	v = q.Verdict
	for _, d := range doubts {
		if v.UnexplainedPixels[d.Point] = true; v.Worst == nil {
			v.Worst = &Mismatch{d.X, d.Y, at(o.Picture, d.Point), d.got}
		}
	}
	v.Unexplained, v.LooseAreas = len(v.UnexplainedPixels), v.LoosePixels.FillsAreas()
	for _, p := range unjudged {
		v.LoosePixels[p] = true
	}
	return v, q.err
}

// unexplained makes as many runs as it takes, and returns the pixels that none accounts for, the worst first.
func (q *inquiry) unexplained(doubts []doubt) []doubt {
	doubts = q.explain(doubts, 1, broadRuns)
	// A plain fault leaves thousands of pixels, and the worst few settle it.
	slices.SortStableFunc(doubts, func(a, b doubt) int { return cmp.Compare(b.excess(), a.excess()) })
	sampled, last := min(sampleSize, len(doubts)), maxRuns
	if q.Ties {
		last = longRuns
	}
	worst := q.explain(slices.Clone(doubts[:sampled]), broadRuns+1, last)
	if doubts = doubts[sampled:]; len(worst) < sampled-1 || len(doubts) < fewPixels {
		doubts = q.explain(doubts, broadRuns+1, last)
	}
	// Of thousands of pixels, a few will lie further out than any 256 runs reach.
	if doubts = append(worst, doubts...); len(doubts) <= tailPixels {
		doubts = q.explain(doubts, last+1, longRuns)
	}
	return doubts
}

// explain makes some of the runs, counts the pixels that they account for, and returns the rest.
func (q *inquiry) explain(doubts []doubt, first, last int) []doubt {
	return q.sift(doubts, first, last, func(run int, d doubt) bool {
		switch {
		case d.loose():
			q.countLoose(d)
			if run > firstRuns && !d.within() {
				q.strays = append(q.strays, d)
			}
		case d.within():
			q.Explained++
		default:
			return false
		}
		return true
	})
}

// sift makes some of the runs, and after each drops the pixels that are settled.
func (q *inquiry) sift(doubts []doubt, first, last int, settled func(run int, d doubt) bool) []doubt {
	for run := first; run <= last && len(doubts) > 0 && q.err == nil; run++ {
		q.err = q.Rerun.widen(q.ctx, run, doubts)
		doubts = slices.DeleteFunc(doubts, func(d doubt) bool { return settled(run, d) })
	}
	return doubts
}

func (q *inquiry) countLoose(d doubt) {
	q.Verdict.Loose++
	q.LoosePixels[d.Point] = true
}

// outsideLooseAreas drops the pixels amid loose ones: where most flip in some run, the rest are those that no run happened to.
func (q *inquiry) outsideLooseAreas(doubts []doubt) []doubt {
	for before := 0; before != len(doubts); {
		before = len(doubts)
		doubts = slices.DeleteFunc(doubts, func(d doubt) bool {
			amid := q.LoosePixels.surrounds(d.Point, q.Picture.Rect)
			if amid {
				q.countLoose(d)
			}
			return amid
		})
	}
	return doubts
}

// strayAreas takes back the strays that no run reaches, if they fill an area.
// One pixel may have an outcome that no run met, but a patch of them has not.
func (q *inquiry) strayAreas() []doubt {
	patches := setOf(q.strays).Patches()
	doubts := slices.DeleteFunc(q.strays, func(d doubt) bool { return !patches[d.Point] })
	doubts = q.sift(doubts, firstRuns+1, maxRuns, func(_ int, d doubt) bool { return d.within() })
	if !setOf(doubts).FillsAreas() {
		return nil
	}
	for _, d := range doubts {
		q.Verdict.Loose--
		delete(q.LoosePixels, d.Point)
	}
	return doubts
}
