package scene

import "math"

// matrix is 4x4, by rows.
type matrix [16]float64

var identity = scaling(1, 1, 1)

func scaling(x, y, z float64) matrix { return matrix{0: x, 5: y, 10: z, 15: 1} }
func translation(x, y, z float64) matrix {
	return matrix{1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z, 0, 0, 0, 1}
}

// The conversions keep Go from fusing products into sums, which it does on some processors only.
func (a matrix) times(b matrix) (c matrix) {
	for i := range c {
		for k := range 4 {
			c[i] += float64(a[i/4*4+k] * b[k*4+i%4])
		}
	}
	return c
}

// inverse uses Gauss-Jordan elimination.
func (a matrix) inverse() matrix {
	b := identity
	for column := range 4 {
		pivot := column
		for row := column + 1; row < 4; row++ {
			if math.Abs(a[row*4+column]) > math.Abs(a[pivot*4+column]) {
				pivot = row
			}
		}
		scale := 1 / a[pivot*4+column]
		for _, m := range []*matrix{&a, &b} {
			for k := range 4 {
				m[pivot*4+k], m[column*4+k] = m[column*4+k], m[pivot*4+k]*scale
			}
		}
		for row := range 4 {
			for factor, k := a[row*4+column], 0; k < 4 && row != column; k++ {
				a[row*4+k] -= float64(factor * a[column*4+k])
				b[row*4+k] -= float64(factor * b[column*4+k])
			}
		}
	}
	return b
}
