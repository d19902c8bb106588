// Package verdict decides whether a picture is one that an honest GPU could have drawn from a shader.
package verdict

import (
	"cmp"
	"context"
	"image"
	"maps"
	"slices"
	"sync"
)

// The numbers of the rule. Differences are in steps of 1/255.
const (
	Tolerance  = 2
	looseRange = 16
	firstRuns  = 8
	broadRuns  = 32 // of every pixel in doubt; after these, a sample goes first
	maxRuns    = 256
	longRuns   = 2048
	tailPixels = 4
	sampleSize = 8
	fewPixels  = 256 // so few are all run anyway
)

// Oracle is the picture that is expected, and a way to learn how far each pixel may stray from it.
// It is safe for concurrent use, so that all targets share what it has learnt.
type Oracle struct {
	Picture *image.NRGBA
	Rerun   Rerun
	// Undefined, if not nil, reports the pixels of which HLSL promises nothing.
	Undefined func(image.Point) bool
	// Ties says that the code tests floats for equality. Noise seldom makes them equal, so it gets more runs.
	Ties bool

	mu    sync.Mutex
	loose Set
}

func (o *Oracle) undefined(p image.Point) bool { return o.Undefined != nil && o.Undefined(p) }

// Verdict counts the pixels that are off by more than the tolerance.
type Verdict struct {
	Explained   int       `json:"explained"`         // within the range of the noisy runs
	Loose       int       `json:"loose"`             // so sensitive that they can neither fail nor prove anything
	Unexplained int       `json:"unexplained"`       // any one of these fails
	Excused     int       `json:"excused,omitempty"` // past a limit of the driver
	Largest     int       `json:"largest"`           // the largest difference of any channel
	LooseAreas  bool      `json:"looseAreas,omitempty"`
	Worst       *Mismatch `json:"worst,omitempty"`

	LoosePixels       Set `json:"-"` // those that agree too
	UnexplainedPixels Set `json:"-"`
}

// PardonStrays is for a picture in which a hash is at work. That also flips single pixels too rarely for any run to show,
// so a few unexplained ones that lie apart count as loose.
func (v *Verdict) PardonStrays() {
	if v.Unexplained <= len(v.LoosePixels)/4 && v.UnexplainedPixels.IsScattered() {
		maps.Copy(v.LoosePixels, v.UnexplainedPixels)
		v.Loose, v.Unexplained, v.UnexplainedPixels, v.Worst = v.Loose+v.Unexplained, 0, nil, nil
	}
}

// Mismatch is an unexplained pixel, from the top left.
type Mismatch struct {
	X    int      `json:"x"`
	Y    int      `json:"y"`
	Want [4]uint8 `json:"want"`
	Got  [4]uint8 `json:"got"`
}

// Judge compares a picture of the same size. Excused, if not nil, reports the pixels that its driver cannot draw.
func (o *Oracle) Judge(ctx context.Context, got *image.NRGBA, excused func(image.Point) bool) (v Verdict, err error) {
	known, err := o.Loose(ctx)
	if err != nil {
		return v, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	doubts, largest := differences(o.Picture, got, Tolerance)
	v = Verdict{Largest: largest, LoosePixels: maps.Clone(known), UnexplainedPixels: Set{}}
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
	if doubts, err = v.explain(ctx, o.Rerun, doubts, 1, firstRuns, true); err == nil {
		doubts, err = v.explain(ctx, o.Rerun, doubts, firstRuns+1, broadRuns, false)
	}
	if err != nil {
		return v, err
	}
	// A pixel that only the later runs loosen may have an outcome that none of them met, but a whole area of such pixels has not.
	excuse := !setOf(doubts, doubt.loose).FillsAreas()
	doubts = v.settle(doubts, excuse)
	// A plain fault leaves thousands of pixels, and the worst few settle it.
	slices.SortStableFunc(doubts, func(a, b doubt) int { return cmp.Compare(b.excess(), a.excess()) })
	sampled, last := min(sampleSize, len(doubts)), maxRuns
	if o.Ties {
		last = longRuns
	}
	worst, err := v.explain(ctx, o.Rerun, slices.Clone(doubts[:sampled]), broadRuns+1, last, excuse)
	if doubts = doubts[sampled:]; err == nil && (len(worst) < sampled-1 || len(doubts) < fewPixels) {
		doubts, err = v.explain(ctx, o.Rerun, doubts, broadRuns+1, last, excuse)
	}
	// Of thousands of pixels, a few will lie further out than any 256 runs reach.
	if doubts = append(worst, doubts...); err == nil && len(doubts) <= tailPixels {
		doubts, err = v.explain(ctx, o.Rerun, doubts, last+1, longRuns, true)
	}
	// Where most pixels flip in some run, the rest are those that no run happened to.
	for amid := true; amid; {
		before := len(doubts)
		doubts = slices.DeleteFunc(doubts, func(d doubt) bool { return v.LoosePixels.surrounds(d.Point, got.Rect) && v.LoosePixels.add(d.Point) })
		v.Loose, amid = v.Loose+before-len(doubts), len(doubts) < before
	}
	for _, d := range doubts {
		if v.UnexplainedPixels[d.Point] = true; v.Worst == nil {
			v.Worst = &Mismatch{d.X, d.Y, at(o.Picture, d.Point), d.got}
		}
	}
	v.Unexplained, v.LooseAreas = len(v.UnexplainedPixels), v.LoosePixels.FillsAreas()
	for _, p := range unjudged {
		v.LoosePixels[p] = true
	}
	return v, err
}

// explain makes some of the runs, and returns the pixels that they leave unsettled.
func (v *Verdict) explain(ctx context.Context, rerun Rerun, doubts []doubt, first, last int, excuseLoose bool) ([]doubt, error) {
	for run := first; run <= last && len(doubts) > 0; run++ {
		if err := rerun.widen(ctx, run, doubts); err != nil {
			return nil, err
		}
		doubts = v.settle(doubts, excuseLoose)
	}
	return doubts, nil
}

// settle counts the pixels that the runs so far account for, and returns the rest.
func (v *Verdict) settle(doubts []doubt, excuseLoose bool) []doubt {
	return slices.DeleteFunc(doubts, func(d doubt) bool {
		switch within := d.excess() <= Tolerance; {
		case d.loose() && (within || excuseLoose):
			v.Loose, v.LoosePixels[d.Point] = v.Loose+1, true
		case within:
			v.Explained++
		default:
			return false
		}
		return true
	})
}
