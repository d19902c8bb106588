package scene

import (
	"math"
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// Camera looks along +z. The quad faces it and covers the same pixels, whatever its settings are.
type Camera struct {
	Position    [3]float64
	Distance    float64 // to the quad
	FieldOfView float64 // vertical, in degrees
	Near, Far   float64
}

// DefaultCamera has the lens of Unity's default one, and puts the quad at the origin.
var DefaultCamera = Camera{Position: [3]float64{0, 0, -6}, Distance: 6, FieldOfView: 60, Near: 0.3, Far: 1000}

const quadShare = 0.8 // of the picture's shorter side

func (c Camera) focalLength() float64 {
	if c.FieldOfView == 60 { // math.Tan's last bit differs between processors
		return math.Sqrt(3)
	}
	return 1 / math.Tan(c.FieldOfView*math.Pi/360)
}

func (c Camera) toWorld() matrix { return translation(c.Position[0], c.Position[1], c.Position[2]) }

// fromWorld subtracts, since negating would give -0.
func (c Camera) fromWorld() matrix {
	return translation(0-c.Position[0], 0-c.Position[1], 0-c.Position[2])
}

// place moves a part of the backdrop along with the quad, so that it stays on its side of it.
func (c Camera) place(distance float64) float64 {
	return min(max(distance*(c.Distance/DefaultCamera.Distance), c.Near), c.Far)
}

// QuadPixels returns the square that the quad covers while it faces the camera, from the bottom left.
// Its edges lie between pixels, so that no rasteriser can be in doubt about them.
func (s *Scene) QuadPixels() (x, y, side int) {
	side = max(1, int(quadShare*float64(min(s.Width, s.Height))))
	return (s.Width - side) / 2, (s.Height - side) / 2, side
}

// QuadPlacement returns where the unit quad's centre is in the world, and its scale.
func (s *Scene) QuadPlacement() (position [3]float64, scale float64) {
	x, y, side := s.QuadPixels()
	pixel := 2 * s.Camera.Distance / s.Camera.focalLength() / float64(s.Height)
	across, up, eye := float64(float64(2*x+side-s.Width)/2*pixel), float64(float64(2*y+side-s.Height)/2*pixel), s.Camera.Position
	return [3]float64{eye[0] + across, eye[1] + up, eye[2] + s.Camera.Distance}, float64(side) * pixel
}

func (s *Scene) quadTransform() matrix {
	position, scale := s.QuadPlacement()
	m := scaling(scale, scale, scale)
	if s.Tilted { // by the angles of 3-4-5 and 7-24-25 triangles
		m = matrix{0.8, 0, 0.6, 0, 0, 1, 0, 0, -0.6, 0, 0.8, 0, 0, 0, 0, 1}.times(m)
		m = matrix{1, 0, 0, 0, 0, 0.96, -0.28, 0, 0, 0.28, 0.96, 0, 0, 0, 0, 1}.times(m)
	}
	return translation(position[0], position[1], position[2]).times(m)
}

func (s *Scene) perspective() matrix {
	focalLength, near, far := s.Camera.focalLength(), s.Camera.Near, s.Camera.Far
	return matrix{
		0: focalLength * float64(s.screen.Height) / float64(s.screen.Width), 5: focalLength,
		10: -(far + near) / (far - near), 11: -2 * far * near / (far - near), 14: -1,
	}
}

// transforms returns the draw's model, view and projection matrices.
func (d Draw) transforms() (model, view, projection matrix) {
	switch d.Pass.Mesh {
	case ir.Quad:
		model, view, projection = d.quadTransform(), d.Camera.view(), d.perspective()
	case ir.BlitQuad: // orthographic, with the planes at -1 and 100
		model, view, projection = identity, identity, translation(-1, -1, -99.0/101).times(scaling(2, 2, -2.0/101))
	default:
		model, view, projection = identity, identity, identity
	}
	return model, view, d.forPlatform(projection)
}

func (c Camera) view() matrix { return scaling(1, 1, -1).times(c.fromWorld()) }

func (s *Scene) forPlatform(projection matrix) matrix {
	if s.Shader.Platform == ir.Direct3D { // upside down, and depth from 1 to 0
		return translation(0, 0, 0.5).times(scaling(1, -1, -0.5)).times(projection)
	}
	return projection
}

func (d Draw) cameraValue(name string) []float64 {
	reversed := d.Shader.Platform == ir.Direct3D
	near, far := d.Camera.Near, d.Camera.Far
	model, view, projection := d.transforms()
	var m matrix
	switch name {
	case "_WorldSpaceCameraPos":
		return slices.Clone(d.Camera.Position[:])
	case "unity_OrthoParams":
		return []float64{5 * float64(d.screen.Width) / float64(d.screen.Height), 5, 0, 0}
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
	case ir.WorldToObject:
		m = model.inverse()
	case "unity_MatrixV":
		m = view
	case "unity_MatrixInvV":
		m = view.inverse()
	case ir.Projection:
		m = projection
	case "unity_MatrixInvP": // only URP has these two, and a blit leaves them as the camera's
		m = d.forPlatform(d.perspective()).inverse()
	case "unity_MatrixInvVP":
		m = d.forPlatform(d.perspective()).times(d.Camera.view()).inverse()
	case ir.ViewProjection:
		m = projection.times(view)
	case "unity_CameraProjection":
		m = d.perspective()
	case "unity_CameraInvProjection":
		m = d.perspective().inverse()
	case "unity_CameraToWorld":
		m = d.Camera.toWorld()
	case "unity_WorldToCamera":
		m = d.Camera.fromWorld()
	default:
		return nil
	}
	return m[:]
}

// DepthSteps is the largest value in a depth buffer of 24 bits.
const DepthSteps = 1<<24 - 1

// PackDepth returns an opaque texel that has a float texel's depth in red, green and blue, the highest byte first.
func PackDepth(texel uint32) uint32 {
	steps := int(math.Round(min(max(float64(math.Float32frombits(texel)), 0), 1) * DepthSteps))
	return rgba(steps>>16, steps>>8&255, steps&255, 255)
}

// rawDepth returns what the depth buffer holds for something that far from the camera.
func (s *Scene) rawDepth(distance float64) float32 {
	near, far := s.Camera.Near, s.Camera.Far
	depth := (1/near - 1/distance) / (1/near - 1/far)
	if s.Shader.Platform == ir.Direct3D {
		depth = 1 - depth
	}
	return float32(math.Round(depth*DepthSteps)) / DepthSteps
}
