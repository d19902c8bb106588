package report

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math/bits"

	"golang.org/x/image/draw"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/validator/verdict"
)

// The longest side of a picture on the page.
const (
	exactSide   = 1024
	previewSide = 160
)

// The maps' colours, which page.css repeats in its legend. A later colour covers an earlier one.
var (
	// One for agreement, and then one for each bit of the difference.
	heat = color.Palette{
		rgb(0x000000), rgb(0x3b1f80), rgb(0x6a22a0), rgb(0xa32c8c), rgb(0xd9465f), rgb(0xf57d2a), rgb(0xfcc13a), rgb(0xffffc8),
	}
	marks = color.Palette{rgb(0x000000), haloMark: rgb(0x7a2a10), looseMark: rgb(0x3d8bfd), unexplainedMark: rgb(0xff7a45)}
)

const (
	haloMark = iota + 1 // lets a lone pixel be seen
	looseMark
	unexplainedMark
)

func rgb(hex uint32) color.Color {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// figures are the four pictures of a case.
type figures struct {
	Width, Height int
	Reduced       bool
	All           []figure
}

type figure struct {
	Caption string
	Source  template.URL
}

// newFigures encodes pictures without loss if exact, and otherwise as small JPEGs.
func newFigures(p *shaderport.Pictures, target shaderport.Target, exact bool) (*figures, error) {
	side := previewSide
	if exact {
		side = exactSide
	}
	size := p.Reference.Rect.Size()
	step := (max(size.X, size.Y, 1) + side - 1) / side
	bounds := image.Rect(0, 0, (size.X+step-1)/step, (size.Y+step-1)/step)
	f := &figures{Width: bounds.Dx(), Height: bounds.Dy(), Reduced: !exact || step > 1}
	captions := []string{"Reference", string(target), "Difference", "Loose and unexplained"}
	for i, picture := range []image.Image{fit(p.Reference, bounds, exact), fit(p.Target, bounds, exact), differenceMap(p, bounds, step), markMap(p, bounds, step)} {
		source, err := dataURL(picture)
		if err != nil {
			return nil, err
		}
		f.All = append(f.All, figure{captions[i], source})
	}
	return f, nil
}

func (f *figures) bytes() (n int) {
	for _, one := range f.All {
		n += len(one.Source)
	}
	return n
}

// preview is a picture that may be stored with loss.
type preview struct{ *image.RGBA }

func fit(picture *image.NRGBA, bounds image.Rectangle, exact bool) image.Image {
	if exact && picture.Rect == bounds {
		return picture
	}
	small := image.NewRGBA(bounds)
	if !exact { // a JPEG has no alpha
		draw.Draw(small, bounds, image.NewUniform(color.Gray{0x80}), image.Point{}, draw.Src)
	}
	draw.ApproxBiLinear.Scale(small, bounds, picture, picture.Rect, draw.Over, nil)
	if exact {
		return small
	}
	return preview{small}
}

// raise keeps the highest colour that falls on a pixel, so that reducing a map loses no fault.
func raise(m *image.Paletted, p image.Point, index uint8) {
	m.SetColorIndex(p.X, p.Y, max(m.ColorIndexAt(p.X, p.Y), index))
}

func differenceMap(p *shaderport.Pictures, bounds image.Rectangle, step int) image.Image {
	m := image.NewPaletted(bounds, heat)
	for y := range p.Reference.Rect.Dy() {
		for x := range p.Reference.Rect.Dx() {
			a, b := p.Reference.NRGBAAt(x, y), p.Target.NRGBAAt(x, y)
			if off := max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A)); off > verdict.Tolerance {
				raise(m, image.Pt(x, y).Div(step), uint8(bits.Len8(off)-1))
			}
		}
	}
	return m
}

func gap(a, b uint8) uint8 { return max(a, b) - min(a, b) }

func markMap(p *shaderport.Pictures, bounds image.Rectangle, step int) image.Image {
	const halo = 2
	m := image.NewPaletted(bounds, marks)
	for _, at := range p.Loose {
		raise(m, at.Div(step), looseMark)
	}
	for _, at := range p.Unexplained {
		at = at.Div(step)
		raise(m, at, unexplainedMark)
		for y := -halo; y <= halo; y++ {
			for x := -halo; x <= halo; x++ {
				raise(m, at.Add(image.Pt(x, y)), haloMark)
			}
		}
	}
	return m
}

func dataURL(picture image.Image) (url template.URL, err error) {
	var data bytes.Buffer
	kind := "png"
	if p, lossy := picture.(preview); lossy {
		kind, err = "jpeg", jpeg.Encode(&data, p.RGBA, &jpeg.Options{Quality: 70})
	} else {
		err = png.Encode(&data, picture)
	}
	return template.URL("data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(data.Bytes())), err
}
