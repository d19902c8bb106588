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
	// Rerun draws at least the given pixels, or all for nil, with seeded noise on every inexact operation.
	Rerun func(ctx context.Context, seed int, pixels []image.Point) (*image.NRGBA, error)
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

// doubt is a pixel in another picture, and the range of the reference's runs so far.
type doubt struct {
	image.Point
	got, low, high [4]uint8
}

func at(picture *image.NRGBA, p image.Point) [4]uint8 {
	return [4]uint8(picture.Pix[p.Y*picture.Stride+4*p.X:])
}

// excess is how far the pixel lies outside its range, once that is widened by a quarter.
func (d doubt) excess() (worst int) {
	for i, c := range d.got {
		margin := int(d.high[i]-d.low[i]) / 4
		worst = max(worst, int(d.low[i])-margin-int(c), int(c)-int(d.high[i])-margin)
	}
	return worst
}

func (d doubt) loose() bool {
	return max(d.high[0]-d.low[0], d.high[1]-d.low[1], d.high[2]-d.low[2], d.high[3]-d.low[3]) > looseRange
}

// widen adds one noisy run to the range of each pixel.
func (o *Oracle) widen(ctx context.Context, seed int, doubts []doubt) error {
	pixels := make([]image.Point, len(doubts))
	for i, d := range doubts {
		pixels[i] = d.Point
	}
	noisy, err := o.Rerun(ctx, seed, pixels)
	for n := 0; err == nil && n < len(doubts); n++ {
		d := &doubts[n]
		for i, c := range at(noisy, d.Point) {
			d.low[i], d.high[i] = min(d.low[i], c), max(d.high[i], c)
		}
	}
	return err
}

// Loose returns the pixels that rounding alone moves far. Undefined ones are not among them.
func (o *Oracle) Loose(ctx context.Context) (Set, error) {
	return o.findLoose(ctx, func(Set) bool { return false })
}

// HasLooseAreas reports whether those pixels fill an area. More runs only add to them, so it stops once they do.
func (o *Oracle) HasLooseAreas(ctx context.Context) (bool, error) {
	loose, err := o.findLoose(ctx, Set.FillsAreas)
	return loose.FillsAreas(), err
}

// findLoose returns those found so far as soon as they are enough.
func (o *Oracle) findLoose(ctx context.Context, enough func(Set) bool) (Set, error) {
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
					want, got := at(o.Picture, p), at(noisy, p)
					for c := range got {
						want[c], got[c] = min(want[c], got[c]), max(want[c], got[c])
					}
					doubts = append(doubts, doubt{Point: p, low: want, high: got})
				}
			}
		}
	}
	loose := Set{}
	for run := 2; ; run++ {
		doubts = slices.DeleteFunc(doubts, func(d doubt) bool { return d.loose() && loose.add(d.Point) })
		if run > firstRuns || len(doubts) == 0 {
			break
		} else if enough(loose) {
			return loose, nil
		}
		if err := o.widen(ctx, run, doubts); err != nil {
			return nil, err
		}
	}
	o.loose = loose
	return loose, nil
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
	if doubts, err = o.explain(ctx, &v, doubts, 1, broadRuns); err != nil {
		return v, err
	}
	// A plain fault leaves thousands of pixels, and the worst few settle it.
	slices.SortStableFunc(doubts, func(a, b doubt) int { return cmp.Compare(b.excess(), a.excess()) })
	sampled, last := min(sampleSize, len(doubts)), maxRuns
	if o.Ties {
		last = longRuns
	}
	worst, err := o.explain(ctx, &v, slices.Clone(doubts[:sampled]), broadRuns+1, last)
	if doubts = doubts[sampled:]; err == nil && (len(worst) < sampled-1 || len(doubts) < fewPixels) {
		doubts, err = o.explain(ctx, &v, doubts, broadRuns+1, last)
	}
	// Of thousands of pixels, a few will lie further out than any 256 runs reach.
	if doubts = append(worst, doubts...); err == nil && len(doubts) <= tailPixels {
		doubts, err = o.explain(ctx, &v, doubts, last+1, longRuns)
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

// explain makes some of the runs, counts the pixels that they account for, and returns the rest.
func (o *Oracle) explain(ctx context.Context, v *Verdict, doubts []doubt, first, last int) ([]doubt, error) {
	for run := first; run <= last && len(doubts) > 0; run++ {
		if err := o.widen(ctx, run, doubts); err != nil {
			return nil, err
		}
		doubts = slices.DeleteFunc(doubts, func(d doubt) bool {
			switch {
			case d.loose():
				v.Loose, v.LoosePixels[d.Point] = v.Loose+1, true
			case d.excess() <= Tolerance:
				v.Explained++
			default:
				return false
			}
			return true
		})
	}
	return doubts, nil
}

// distance is the largest difference between two pixels' channels.
func distance(a, b []uint8) int {
	r, g, blue, alpha := int(a[0])-int(b[0]), int(a[1])-int(b[1]), int(a[2])-int(b[2]), int(a[3])-int(b[3])
	return max(r, -r, g, -g, blue, -blue, alpha, -alpha)
}

func differences(want, got *image.NRGBA, tolerance int) (doubts []doubt, largest int) {
	for y := range want.Rect.Dy() {
		wantRow, gotRow := want.Pix[y*want.Stride:], got.Pix[y*got.Stride:]
		for x := range want.Rect.Dx() {
			w, g := [4]uint8(wantRow[4*x:]), [4]uint8(gotRow[4*x:])
			if w == g {
				continue
			}
			off := distance(wantRow[4*x:][:4], gotRow[4*x:][:4])
			if largest = max(largest, off); off > tolerance {
				doubts = append(doubts, doubt{image.Pt(x, y), g, w, w})
			}
		}
	}
	return doubts, largest
}

// Differing counts the pixels in which two pictures of one size differ by more than a tolerance.
func Differing(a, b *image.NRGBA, tolerance int) int {
	doubts, _ := differences(a, b, tolerance)
	return len(doubts)
}

// DiffersAt reports whether two pictures disagree at a pixel.
func DiffersAt(a, b *image.NRGBA, p image.Point) bool {
	return distance(a.Pix[p.Y*a.Stride+4*p.X:], b.Pix[p.Y*b.Stride+4*p.X:]) > Tolerance
}
