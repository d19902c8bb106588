package verdict

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"testing"
)

var size = image.Rect(0, 0, 24, 24)

// painted returns a black picture with a rectangle of some red.
func painted(where image.Rectangle, red uint8) *image.NRGBA {
	picture := image.NewNRGBA(size)
	draw.Draw(picture, size, image.Black, image.Point{}, draw.Src)
	draw.Draw(picture, where, image.NewUniform(color.NRGBA{R: red, A: 255}), image.Point{}, draw.Src)
	return picture
}

func TestLooseAreasEndTheSearchEarly(t *testing.T) {
	runs := 0
	rerun := func(_ context.Context, seed int, _ []image.Point) (*image.NRGBA, error) {
		runs++
		return painted(size, uint8(30*seed)), nil
	}
	var pixels []image.Point
	for i := range 64 {
		pixels = append(pixels, image.Pt(i%8, i/8))
	}
	if areas, err := FillsLooseAreas(t.Context(), rerun, pixels); !areas || err != nil || runs != 2 {
		t.Errorf("got %v and %v after %d runs, want areas after two", areas, err, runs)
	}
	if areas, _ := FillsLooseAreas(t.Context(), rerun, pixels[:16]); areas {
		t.Error("two rows were taken for an area")
	}
}

func TestLateLoosenessExcusesLinesButNotAreas(t *testing.T) {
	for _, c := range []struct {
		name  string
		got   *image.NRGBA
		fails bool
	}{
		{"a line beyond every run", painted(image.Rect(0, 5, 24, 7), 200), false},
		{"an area that a late run reaches", painted(size, 90), false},
		{"an area beyond every run", painted(image.Rect(4, 4, 20, 20), 200), true},
	} {
		oracle := Oracle{Picture: painted(size, 0), Rerun: func(_ context.Context, seed int, _ []image.Point) (*image.NRGBA, error) {
			return painted(size, map[int]uint8{40: 30, 200: 90}[seed]), nil
		}}
		if v, err := oracle.Judge(t.Context(), c.got, nil); err != nil || v.Unexplained > 0 != c.fails || v.Loose == 0 {
			t.Errorf("%s: %d unexplained and %d loose (%v)", c.name, v.Unexplained, v.Loose, err)
		}
	}
}

func TestOneInAHundredMovedPixelsIsPardoned(t *testing.T) {
	apart, line := Set{{0, 0}: true, {9, 9}: true}, Set{}
	for x := range 5 {
		line[image.Pt(x, 0)] = true
	}
	for _, c := range []struct {
		moved    int
		strays   Set
		pardoned bool
	}{{200, apart, true}, {199, apart, false}, {9000, line, false}} {
		v := Verdict{Explained: c.moved, Unexplained: len(c.strays), UnexplainedPixels: c.strays, LoosePixels: Set{}}
		v.PardonTail()
		if (v.Unexplained == 0) != c.pardoned {
			t.Errorf("of %d strays among %d moved pixels, %d are left", len(c.strays), c.moved, v.Unexplained)
		}
	}
}
