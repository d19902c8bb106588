package verdict

import (
	"context"
	"image"
	"testing"
)

func TestLooseAreasEndTheSearchEarly(t *testing.T) {
	size, runs := image.Rect(0, 0, 16, 16), 0
	// The first run moves the top half, and each later one another row.
	oracle := Oracle{Picture: image.NewNRGBA(size), Rerun: func(_ context.Context, seed int, _ []image.Point) (*image.NRGBA, error) {
		runs++
		noisy := image.NewNRGBA(size)
		for i := range noisy.Pix[:(8+seed)*noisy.Stride] {
			noisy.Pix[i] = 200
		}
		return noisy, nil
	}}
	if areas, err := oracle.HasLooseAreas(t.Context()); !areas || err != nil || runs != 1 {
		t.Errorf("got %v and %v after %d runs, want areas after one", areas, err, runs)
	}
	if loose, err := oracle.Loose(t.Context()); len(loose) != 16*16 || err != nil {
		t.Errorf("afterwards %d pixels are loose (%v), want all that the later runs move too", len(loose), err)
	}
}
