package shaderporttest

import (
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/validator/golden"
	"github.com/shaderport/shaderport/validator/verdict"
)

// keepDifferences draws every golden afresh, and saves those that differ from the stored ones.
func keepDifferences(t testing.TB, path string, check shaderport.GoldenOptions) error {
	t.Helper()
	stored, fresh := check.Goldens, t.TempDir()
	check.Goldens, check.Update = fresh, true
	results, err := shaderport.CheckGoldens(t.Context(), []string{path}, check)
	if err != nil {
		return err
	}
	dir, err := lastingDir(t)
	if err != nil {
		return err
	}
	for _, r := range results {
		for _, drawn := range r.Outputs {
			name, _ := filepath.Rel(fresh, drawn)
			got, err := golden.Read(files.Folder(fresh), drawn)
			if err != nil {
				return err
			}
			stem := filepath.Join(dir, strings.TrimSuffix(name, ".png"))
			want, _ := golden.Read(files.Folder(stored), filepath.Join(stored, name)) // the test has already failed for one that cannot be read
			if err := keepPair(t, stem, want.NRGBA, got.NRGBA); err != nil {
				return err
			}
		}
	}
	return nil
}

// lastingDir returns a folder that outlives the test. Without -artifacts, the artifact folder does not.
func lastingDir(t testing.TB) (string, error) {
	if isOn("test.artifacts") {
		return t.ArtifactDir(), nil
	}
	return os.MkdirTemp("", "shaderport-golden-")
}

func keepPair(t testing.TB, stem string, want, got *image.NRGBA) (err error) {
	t.Helper()
	if want != nil && want.Rect == got.Rect {
		marked, area := differences(want, got)
		if area.Empty() {
			return nil
		}
		t.Logf("%s.diff.png marks the changes, from pixel %d,%d to %d,%d", stem, area.Min.X, area.Min.Y, area.Max.X-1, area.Max.Y-1)
		err = files.WritePNG(stem+".diff.png", marked)
	}
	if want != nil {
		t.Logf("%s.want.png is the golden", stem)
		err = errors.Join(err, files.WritePNG(stem+".want.png", want))
	}
	t.Logf("%s.got.png is the new picture", stem)
	return errors.Join(err, files.WritePNG(stem+".got.png", got))
}

var changed = color.NRGBA{255, 40, 40, 255}

// differences returns the new picture in dim grey, with red where it differs, and the bounds of the red.
func differences(want, got *image.NRGBA) (marked *image.NRGBA, area image.Rectangle) {
	marked = image.NewNRGBA(got.Rect)
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if verdict.DiffersAt(want, got, image.Pt(x, y)) {
				marked.SetNRGBA(x, y, changed)
				area = area.Union(image.Rect(x, y, x+1, y+1))
			} else {
				marked.Set(x, y, color.Gray{color.GrayModel.Convert(got.At(x, y)).(color.Gray).Y / 3})
			}
		}
	}
	return marked, area
}
