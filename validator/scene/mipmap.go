package scene

import (
	"math"
	"slices"
	"sync"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// addMipmaps adds every smaller level, each texel the mean of those that it covers. sRGB colours are averaged as light.
// It fills the texels' spare capacity, so a picture that is shared must have none.
func addMipmaps(t *interp.Texture) {
	total, light := texelsWithMipmaps(t), lightOfByte()
	t.Texels = slices.Grow(t.Texels, total-len(t.Texels))
	for len(t.Texels) < total {
		width, height, depth, start := t.Level(t.Levels - 1)
		w, h, d, _ := t.Level(t.Levels)
		larger := Bytes(t.Texels[start:])
		for i := range w * h * d {
			var sum [4]int
			x, y, z, count := i%w, i/w%h, i/w/h, 0
			for layer := z * depth / d; layer < (z+1)*depth/d; layer++ {
				for row := y * height / h; row < (y+1)*height/h; row++ {
					for column := x * width / w; column < (x+1)*width/w; column++ {
						for c, value := range larger[4*((layer*height+row)*width+column):][:4] {
							if t.SRGB && c < 3 {
								sum[c] += light[value]
							} else {
								sum[c] += int(value)
							}
						}
						count++
					}
				}
			}
			for c := range sum {
				if sum[c] = (sum[c] + count/2) / count; t.SRGB && c < 3 {
					sum[c] = nearest(light, sum[c])
				}
			}
			t.Texels = append(t.Texels, rgba(sum[0], sum[1], sum[2], sum[3]))
		}
		t.Levels++
	}
}

func texelsWithMipmaps(t *interp.Texture) int {
	for level := 0; ; level++ {
		width, height, depth, _ := t.Level(level)
		if w, h, d, end := t.Level(level + 1); w*h*d == width*height*depth {
			return end
		}
	}
}

// lightOfByte decodes sRGB to integers, so that mipmaps are the same on every machine.
var lightOfByte = sync.OnceValue(func() []int {
	table := make([]int, 256)
	for i := range table {
		table[i] = int(math.Round(ir.ToLinear(float64(i)/255) * (1 << 16)))
	}
	return table
})

// nearest returns the index of the entry that is closest to a value within a sorted table's range.
func nearest(table []int, value int) int {
	i, _ := slices.BinarySearch(table, value)
	if i > 0 && value-table[i-1] < table[i]-value {
		return i - 1
	}
	return i
}
