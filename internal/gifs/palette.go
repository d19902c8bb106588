package gifs

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
)

const paletteSize = 256

type rgb [3]int

func at(pix []byte) rgb { return rgb{int(pix[0]), int(pix[1]), int(pix[2])} }

func (a rgb) minus(b rgb) rgb { return rgb{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a rgb) dot(b rgb) int   { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

// cell keeps six bits of each channel.
func (a rgb) cell() int { return a[0]>>2<<12 | a[1]>>2<<6 | a[2]>>2 }

const cells = 1 << 18

// cluster is some pixels.
type cluster struct {
	count float64
	sum   [3]float64
}

func (c *cluster) add(o cluster) {
	c.count += o.count
	for i := range c.sum {
		c.sum[i] += o.sum[i]
	}
}

func (c cluster) mean() (mean rgb) {
	for i := range mean {
		mean[i] = int(math.Round(c.sum[i] / c.count))
	}
	return mean
}

// energy grows by just as much as the squared error falls when a cluster is split.
func (c cluster) energy() float64 {
	return (c.sum[0]*c.sum[0] + c.sum[1]*c.sum[1] + c.sum[2]*c.sum[2]) / c.count
}

type histogram struct {
	cells [cells]cluster
	exact map[rgb]bool // until there are too many for a palette
}

func (h *histogram) add(picture *image.NRGBA) {
	if h.exact == nil {
		h.exact = map[rgb]bool{}
	}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		c := at(pixel)
		h.cells[c.cell()].add(cluster{1, [3]float64{float64(c[0]), float64(c[1]), float64(c[2])}})
		if len(h.exact) <= paletteSize {
			h.exact[c] = true
		}
	}
}

// palette makes, again and again, the one cut along an axis that most lowers the squared error.
func (h *histogram) palette() (palette []rgb) {
	if len(h.exact) <= paletteSize {
		return slices.SortedFunc(maps.Keys(h.exact), func(a, b rgb) int { return slices.Compare(a[:], b[:]) })
	}
	var used []cluster
	for _, c := range h.cells[:] {
		if c.count > 0 {
			used = append(used, c)
		}
	}
	boxes := []box{newBox(used)}
	for len(boxes) < paletteSize {
		slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.gain, a.gain) })
		best := boxes[0]
		if best.gain == 0 {
			break
		}
		var sides [2][]cluster
		for _, c := range best.cells {
			side := min(max(c.mean()[best.axis]-best.cut, 0), 1)
			sides[side] = append(sides[side], c)
		}
		boxes = append(boxes[1:], newBox(sides[0]), newBox(sides[1]))
	}
	for _, b := range boxes {
		palette = append(palette, b.all.mean())
	}
	return palette
}

// box is some cells, with the best cut through them.
type box struct {
	cells     []cluster
	all       cluster
	axis, cut int // the lower side ends with cut
	gain      float64
}

func newBox(cells []cluster) box {
	b := box{cells: cells}
	var layers [3][256]cluster
	for _, c := range cells {
		b.all.add(c)
		for axis, level := range c.mean() {
			layers[axis][level].add(c)
		}
	}
	for axis := range layers {
		var low cluster
		for level, layer := range layers[axis] {
			low.add(layer)
			if layer.count == 0 || low.count == b.all.count {
				continue
			}
			high := cluster{b.all.count - low.count, [3]float64{b.all.sum[0] - low.sum[0], b.all.sum[1] - low.sum[1], b.all.sum[2] - low.sum[2]}}
			if gain := low.energy() + high.energy() - b.all.energy(); gain > b.gain {
				b.axis, b.cut, b.gain = axis, level, gain
			}
		}
	}
	return b
}
