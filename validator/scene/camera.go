package scene

import (
	"math"

	"github.com/shaderport/shaderport/ir"
)

// The camera is Unity's default one. It looks along +z at the quad, which stands at the origin.
const (
	near           = 0.3
	far            = 1000.0
	cameraDistance = 6.0
	focalLength    = 1.7320508075688772 // for a field of view of 60 degrees
	quadShare      = 0.8                // of the picture's shorter side
)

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

// QuadPixels returns the square that the quad covers while it faces the camera, from the bottom left.
// Its edges lie between pixels, so that no rasteriser can be in doubt about them.
func (s *Scene) QuadPixels() (x, y, side int) {
	side = max(1, int(quadShare*float64(min(s.Width, s.Height))))
	return (s.Width - side) / 2, (s.Height - side) / 2, side
}

func (s *Scene) quadTransform() matrix {
	x, y, side := s.QuadPixels()
	pixel := 2 * cameraDistance / focalLength / float64(s.Height)
	size := float64(side) * pixel
	m := scaling(size, size, size)
	if s.Tilted { // by the angles of 3-4-5 and 7-24-25 triangles
		m = matrix{0.8, 0, 0.6, 0, 0, 1, 0, 0, -0.6, 0, 0.8, 0, 0, 0, 0, 1}.times(m)
		m = matrix{1, 0, 0, 0, 0, 0.96, -0.28, 0, 0, 0.28, 0.96, 0, 0, 0, 0, 1}.times(m)
	}
	return translation(float64(2*x+side-s.Width)/2*pixel, float64(2*y+side-s.Height)/2*pixel, 0).times(m)
}

func (s *Scene) perspective() matrix {
	return matrix{
		0: focalLength * float64(s.Height) / float64(s.Width), 5: focalLength,
		10: -(far + near) / (far - near), 11: -2 * far * near / (far - near), 14: -1,
	}
}

// transforms returns the draw's model, view and projection matrices.
func (d Draw) transforms() (model, view, projection matrix) {
	switch d.Pass.Mesh {
	case ir.Quad:
		model, view, projection = d.quadTransform(), translation(0, 0, -cameraDistance).times(scaling(1, 1, -1)), d.perspective()
	case ir.BlitQuad: // orthographic, with the planes at -1 and 100
		model, view, projection = identity, identity, translation(-1, -1, -99.0/101).times(scaling(2, 2, -2.0/101))
	default:
		model, view, projection = identity, identity, identity
	}
	if d.Shader.Platform == ir.Direct3D { // upside down, and depth from 1 to 0
		projection = translation(0, 0, 0.5).times(scaling(1, -1, -0.5)).times(projection)
	}
	return model, view, projection
}

func (d Draw) cameraValue(name string) []float64 {
	reversed := d.Shader.Platform == ir.Direct3D
	model, view, projection := d.transforms()
	var m matrix
	switch name {
	case "_WorldSpaceCameraPos":
		return []float64{0, 0, -cameraDistance}
	case "unity_OrthoParams":
		return []float64{5 * float64(d.Width) / float64(d.Height), 5, 0, 0}
	case "_ProjectionParams":
		if reversed {
			return []float64{-1, near, far, 1 / far}
		}
		return []float64{1, near, far, 1 / far}
	case "_ScaleBiasRt":
		if reversed {
			return []float64{-1, 1, -1, 1}
		}
		return nil
	case "_ZBufferParams":
		if reversed {
			return []float64{far/near - 1, 1, (far/near - 1) / far, 1 / far}
		}
		return []float64{1 - far/near, far / near, (1 - far/near) / far, 1 / near}
	case ir.ObjectToWorld:
		m = model
	case "unity_WorldToObject":
		m = model.inverse()
	case "unity_MatrixV":
		m = view
	case "unity_MatrixInvV":
		m = view.inverse()
	case ir.Projection:
		m = projection
	case "unity_MatrixInvP":
		m = projection.inverse()
	case ir.ViewProjection:
		m = projection.times(view)
	case "unity_MatrixInvVP":
		m = projection.times(view).inverse()
	case "unity_CameraProjection":
		m = d.perspective()
	case "unity_CameraInvProjection":
		m = d.perspective().inverse()
	case "unity_CameraToWorld":
		m = translation(0, 0, -cameraDistance)
	case "unity_WorldToCamera":
		m = translation(0, 0, cameraDistance)
	default:
		return nil
	}
	return m[:]
}

// DepthSteps is the largest value in a depth buffer of 24 bits.
const DepthSteps = 1<<24 - 1

// rawDepth returns what the depth buffer holds for something that far from the camera.
func (s *Scene) rawDepth(distance float64) float32 {
	depth := (1/near - 1/distance) / (1/near - 1/far)
	if s.Shader.Platform == ir.Direct3D {
		depth = 1 - depth
	}
	return float32(math.Round(depth*DepthSteps)) / DepthSteps
}
