// Package verdict decides whether a picture is one that an honest GPU could have drawn from a shader.
package verdict

import (
	"context"
	"image"
	"image/color"
)

// The numbers of the rule, in steps of 1/255.
const (
	Tolerance  = 2
	looseRange = 16 // over the first runs
	firstRuns  = 8
	maxRuns    = 256
)

// Reference is the picture that is expected, and a way to learn how far each pixel may stray from it.
type Reference struct {
	Picture *image.NRGBA
	// Rerun draws at least the given pixels with seeded noise on every inexact operation.
	Rerun func(ctx context.Context, seed int, pixels []image.Point) (*image.NRGBA, error)
}

// Verdict counts the pixels that are off by more than the tolerance.
type Verdict struct {
	Explained   int       `json:"explained"`   // within the range of the noisy runs
	Loose       int       `json:"loose"`       // so sensitive that they can neither fail nor prove anything
	Unexplained int       `json:"unexplained"` // any one of these fails
	LooseAreas  bool      `json:"looseAreas,omitempty"`
	Worst       *Mismatch `json:"worst,omitempty"`
}

// Mismatch is an unexplained pixel, from the top left.
type Mismatch struct {
	X    int      `json:"x"`
	Y    int      `json:"y"`
	Want [4]uint8 `json:"want"`
	Got  [4]uint8 `json:"got"`
}

// doubt is a pixel that is off, and the range of the reference's runs so far.
type doubt struct {
	image.Point
	got, low, high [4]uint8
}

func channels(c color.NRGBA) [4]uint8 { return [4]uint8{c.R, c.G, c.B, c.A} }

func (d *doubt) widen(run [4]uint8) {
	for i, c := range run {
		d.low[i], d.high[i] = min(d.low[i], c), max(d.high[i], c)
	}
}

// excess is how far the pixel lies outside its range, once that is widened by a quarter.
func (d *doubt) excess() (worst int) {
	for i, c := range d.got {
		margin := int(d.high[i]-d.low[i]) / 4
		worst = max(worst, int(d.low[i])-margin-int(c), int(c)-int(d.high[i])-margin)
	}
	return worst
}

func (d *doubt) loose() bool {
	for i := range d.low {
		if d.high[i]-d.low[i] > looseRange {
			return true
		}
	}
	return false
}

// Judge compares a picture with a reference of the same size.
func Judge(ctx context.Context, ref Reference, got *image.NRGBA) (Verdict, error) {
	var v Verdict
	doubts, loose := differences(ref.Picture, got), map[image.Point]bool{}
	for run := 1; run <= maxRuns && len(doubts) > 0; run++ {
		pixels := make([]image.Point, len(doubts))
		for i, d := range doubts {
			pixels[i] = d.Point
		}
		noisy, err := ref.Rerun(ctx, run, pixels)
		if err != nil {
			return v, err
		}
		open := doubts[:0]
		for _, d := range doubts {
			switch d.widen(channels(noisy.NRGBAAt(d.X, d.Y))); {
			case run < firstRuns:
				open = append(open, d)
			case run == firstRuns && d.loose():
				loose[d.Point] = true
			case d.excess() <= Tolerance:
				v.Explained++
			default:
				open = append(open, d)
			}
		}
		doubts = open
	}
	v.Loose, v.Unexplained, v.LooseAreas = len(loose), len(doubts), fillsAreas(loose)
	for worst, i := 0, 0; i < len(doubts); i++ {
		if d := doubts[i]; d.excess() > worst {
			worst, v.Worst = d.excess(), &Mismatch{d.X, d.Y, channels(ref.Picture.NRGBAAt(d.X, d.Y)), d.got}
		}
	}
	return v, nil
}

func differences(want, got *image.NRGBA) (doubts []doubt) {
	for y := range want.Rect.Dy() {
		wantRow, gotRow := want.Pix[y*want.Stride:], got.Pix[y*got.Stride:]
		for x := range want.Rect.Dx() {
			w, g := [4]uint8(wantRow[4*x:]), [4]uint8(gotRow[4*x:])
			if w == g {
				continue
			}
			if d := (doubt{image.Pt(x, y), g, w, w}); d.excess() > Tolerance {
				doubts = append(doubts, d)
			}
		}
	}
	return doubts
}

// fillsAreas tells patches of loose pixels from the thin lines of them that edges leave.
func fillsAreas(loose map[image.Point]bool) bool {
	const reach, needed = 3, 30 // of the 49 around a pixel
	for p := range loose {
		count := 0
		for y := -reach; y <= reach; y++ {
			for x := -reach; x <= reach; x++ {
				if loose[p.Add(image.Pt(x, y))] {
					count++
				}
			}
		}
		if count >= needed {
			return true
		}
	}
	return false
}
