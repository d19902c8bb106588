package gifs

import (
	"image"
	"math"
)

// ditherer mixes the two colours that a pixel lies between, in a fixed pattern. Spreading the error would crawl.
type ditherer struct {
	palette []rgb
	exact   map[rgb]uint8
	pairs   [cells]pair
}

type pair struct {
	near, far    uint8
	known, exact bool // exact: a colour of the palette lies in the cell
}

func newDitherer(palette []rgb) *ditherer {
	d := &ditherer{palette: palette, exact: map[rgb]uint8{}}
	for i, c := range palette {
		d.exact[c], d.pairs[c.cell()].exact = uint8(i), true
	}
	return d
}

func (d *ditherer) nearest(c rgb, except int) (best uint8) {
	least := math.MaxInt
	for i, entry := range d.palette {
		if off := c.minus(entry); off.dot(off) < least && i != except {
			best, least = uint8(i), off.dot(off)
		}
	}
	return best
}

// index picks the farther colour if the pixel is more than threshold/32 of the way to it.
func (d *ditherer) index(c rgb, threshold int) uint8 {
	p := &d.pairs[c.cell()]
	if p.exact {
		if i, ok := d.exact[c]; ok {
			return i
		}
	}
	if !p.known {
		p.near, p.known = d.nearest(c, -1), true
		p.far = d.nearest(c.minus(d.palette[p.near].minus(c)), int(p.near))
	}
	near := d.palette[p.near]
	if way := d.palette[p.far].minus(near); 32*c.minus(near).dot(way) > threshold*way.dot(way) {
		return p.far
	}
	return p.near
}

func (d *ditherer) draw(to *image.Paletted, picture *image.NRGBA) {
	bayer := [4][4]int{{1, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			to.Pix[y*to.Stride+x] = d.index(at(picture.Pix[y*picture.Stride+4*x:]), bayer[y&3][x&3])
		}
	}
}
