package verdict

import (
	"context"
	"image"
)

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

func (d doubt) within() bool { return d.excess() <= Tolerance }

func (d doubt) loose() bool {
	return max(d.high[0]-d.low[0], d.high[1]-d.low[1], d.high[2]-d.low[2], d.high[3]-d.low[3]) > looseRange
}

// Rerun draws at least the given pixels, or all for nil, with seeded noise on every inexact operation.
type Rerun func(ctx context.Context, seed int, pixels []image.Point) (*image.NRGBA, error)

// widen adds one noisy run to the range of each pixel.
func (rerun Rerun) widen(ctx context.Context, seed int, doubts []doubt) error {
	pixels := make([]image.Point, len(doubts))
	for i, d := range doubts {
		pixels[i] = d.Point
	}
	noisy, err := rerun(ctx, seed, pixels)
	for n := 0; err == nil && n < len(doubts); n++ {
		doubts[n].include(at(noisy, doubts[n].Point))
	}
	return err
}

func (d *doubt) include(color [4]uint8) {
	for i, c := range color {
		d.low[i], d.high[i] = min(d.low[i], c), max(d.high[i], c)
	}
}

func setOf(doubts []doubt) Set {
	set := Set{}
	for _, d := range doubts {
		set[d.Point] = true
	}
	return set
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
