package support

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// engineValue is a vector, or a matrix by rows.
type engineValue [16]float64

func (d *drawCall) time() engineValue {
	t := d.seconds
	return engineValue{t / 20, t, 2 * t, 3 * t}
}

func (d *drawCall) sinTime() engineValue {
	t := d.seconds
	return engineValue{math.Sin(t / 8), math.Sin(t / 4), math.Sin(t / 2), math.Sin(t)}
}

func (d *drawCall) cosTime() engineValue {
	t := d.seconds
	return engineValue{math.Cos(t / 8), math.Cos(t / 4), math.Cos(t / 2), math.Cos(t)}
}

func (d *drawCall) timeParameters() engineValue {
	return engineValue{d.seconds, math.Sin(d.seconds), math.Cos(d.seconds)}
}

func (d *drawCall) deltaTime() engineValue {
	rate := float64(ebiten.TPS())
	if rate <= 0 {
		rate = ebiten.DefaultTPS
	}
	return engineValue{1 / rate, rate, 1 / rate, rate}
}

// sizeOf returns dst's size for an image that is nil.
func (d *drawCall) sizeOf(img *ebiten.Image) (width, height float64) {
	if img == nil {
		img = d.dst
	}
	return float64(img.Bounds().Dx()), float64(img.Bounds().Dy())
}

func (d *drawCall) screenParams() engineValue {
	w, h := d.sizeOf(d.dst)
	return engineValue{w, h, 1 + 1/w, 1 + 1/h}
}

func (d *drawCall) screenSize(img *ebiten.Image) engineValue {
	w, h := d.sizeOf(img)
	return engineValue{w, h, 1 / w, 1 / h}
}

func (d *drawCall) texelSize(img *ebiten.Image) engineValue {
	w, h := d.sizeOf(img)
	return engineValue{1 / w, 1 / h, w, h}
}

func (d *drawCall) layerCount(img *ebiten.Image) engineValue {
	if img == nil {
		return engineValue{1}
	}
	w, h := d.sizeOf(img)
	return engineValue{max(1, math.Round(h/w))}
}

func (d *drawCall) cameraPosition() engineValue {
	p := d.camera.Position
	return engineValue{p[0], p[1], p[2]}
}

func (d *drawCall) projectionParams() engineValue {
	return engineValue{1, d.camera.Near, d.camera.Far, 1 / d.camera.Far}
}

func (d *drawCall) zBufferParams() engineValue {
	near, far := d.camera.Near, d.camera.Far
	return engineValue{1 - far/near, far / near, (1 - far/near) / far, 1 / near}
}

func (d *drawCall) orthoParams() engineValue {
	const halfHeight = 5 // Unity's default, which a perspective camera keeps
	w, h := d.sizeOf(d.dst)
	return engineValue{halfHeight * w / h, halfHeight}
}

func (d *drawCall) cameraToWorld() engineValue {
	p := d.camera.Position
	return engineValue{1, 0, 0, p[0], 0, 1, 0, p[1], 0, 0, 1, p[2], 0, 0, 0, 1}
}

func (c Camera) focalLength() float64 { return 1 / math.Tan(c.FieldOfView*math.Pi/360) }

func (d *drawCall) cameraProjection() engineValue {
	w, h := d.sizeOf(d.dst)
	focal, near, far := d.camera.focalLength(), d.camera.Near, d.camera.Far
	return engineValue{0: focal * h / w, 5: focal, 10: (near + far) / (near - far), 11: 2 * far * near / (near - far), 14: -1}
}

// objectToWorld puts Unity's unit quad where the camera sees it on the quad's pixels.
func (d *drawCall) objectToWorld() engineValue {
	if d.postEffect {
		return engineValue{0: 1, 5: 1, 10: 1, 15: 1}
	}
	w, h := d.sizeOf(d.dst)
	eye, pixel := d.camera.Position, 2*d.camera.Distance/d.camera.focalLength()/h
	g := d.quad
	g.Translate(-float64(d.dst.Bounds().Min.X)-w/2, -float64(d.dst.Bounds().Min.Y)-h/2)
	g.Scale(pixel, -pixel)
	x, y := g.Apply(0.5, 0.5)
	xx, xy, yx, yy := g.Element(0, 0), -g.Element(0, 1), g.Element(1, 0), -g.Element(1, 1)
	return engineValue{
		xx, xy, 0, eye[0] + x,
		yx, yy, 0, eye[1] + y,
		0, 0, math.Sqrt(math.Abs(xx*yy - xy*yx)), eye[2] + d.camera.Distance,
		0, 0, 0, 1,
	}
}

func (d *drawCall) view() engineValue {
	if d.postEffect {
		return engineValue{0: 1, 5: 1, 10: 1, 15: 1}
	}
	return d.cameraView()
}

func (d *drawCall) cameraView() engineValue {
	return engineValue{0: 1, 5: 1, 10: -1, 15: 1}.times(d.cameraToWorld().inverse())
}

func (d *drawCall) projection() engineValue {
	if d.postEffect { // a Blit's: orthographic, with the planes at -1 and 100
		return engineValue{0: 2, 3: -1, 5: 2, 7: -1, 10: -2.0 / 101, 11: -99.0 / 101, 15: 1}
	}
	return d.cameraProjection()
}

func (d *drawCall) viewProjection() engineValue { return d.projection().times(d.view()) }

func (m engineValue) times(n engineValue) (product engineValue) {
	for i := range product {
		for k := range 4 {
			product[i] += m[i/4*4+k] * n[4*k+i%4]
		}
	}
	return product
}

// inverse divides each cofactor by the determinant.
func (m engineValue) inverse() (inverse engineValue) {
	determinant := 0.0
	for i := range m {
		row, column := i/4, i%4
		at := func(r, c int) float64 { return m[(row+r)%4*4+(column+c)%4] }
		cofactor := at(1, 1)*(at(2, 2)*at(3, 3)-at(2, 3)*at(3, 2)) -
			at(1, 2)*(at(2, 1)*at(3, 3)-at(2, 3)*at(3, 1)) +
			at(1, 3)*(at(2, 1)*at(3, 2)-at(2, 2)*at(3, 1))
		if (row+column)%2 == 1 {
			cofactor = -cofactor
		}
		if inverse[4*column+row] = cofactor; row == 0 {
			determinant += m[i] * cofactor
		}
	}
	for i := range inverse {
		inverse[i] /= determinant
	}
	return inverse
}
