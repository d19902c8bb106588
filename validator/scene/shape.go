package scene

import (
	"math"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// Shape is what stands in the quad's place. A full-screen mesh has only one.
type Shape int

const (
	Flat Shape = iota
	// Curved has corners that differ in depth, normal, tangent and colour, and uv sets that differ from each other.
	Curved
	// Numbered is a list of triangles for a vertex function that builds them from vertex IDs.
	Numbered
)

// numberedVertices makes whole cubes, and fits in one batch of the interpreter.
const numberedVertices = 7 * 36

// Shaped returns the scene with another shape in the quad's place.
func (s *Scene) Shaped(shape Shape) *Scene {
	c := *s
	c.Shape = shape
	return &c
}

// Triangles returns how many vertices the draw's mesh has, and those of each triangle.
func (d Draw) Triangles() (vertices int, indices []uint16) {
	if d.Shape != Numbered {
		uvs, indices := d.Pass.Mesh.Shape()
		return len(uvs), indices
	}
	for i := range uint16(numberedVertices) {
		indices = append(indices, i)
	}
	return numberedVertices, indices
}

// Attribute returns a vertex attribute of the draw's mesh.
func (d Draw) Attribute(semantic string, vertex int) [4]float64 {
	if d.Shape == Numbered && semantic != ir.VertexID {
		vertex %= 4
	}
	value := d.Pass.Mesh.At(semantic, vertex)
	if semantic == ir.MeshColor && d.VertexColor != nil {
		value = *d.VertexColor
	}
	if d.Shape != Curved {
		return value
	}
	// The sines and cosines of how far each corner's normal turns to the right, and upwards.
	turn := [4][4]float64{{-0.8, 0.6, -0.28, 0.96}, {0.28, 0.96, -0.6, 0.8}, {-0.28, 0.96, 0.6, 0.8}, {0.6, 0.8, 0.28, 0.96}}[vertex]
	switch {
	case semantic == ir.MeshPosition:
		value[2] = [4]float64{0.2, -0.07, -0.15, 0.11}[vertex]
	case semantic == "NORMAL0":
		value = [4]float64{turn[0] * turn[3], turn[2], -turn[1] * turn[3], 1}
	case semantic == "TANGENT0":
		value[0], value[2] = turn[1], turn[0]
	case semantic == ir.MeshColor:
		value[vertex] *= 0.4
	case strings.HasPrefix(semantic, "TEXCOORD") && semantic != ir.MeshUV:
		set := float64(semantic[len(semantic)-1] - '0')
		value[0], value[1] = value[0]*0.75+set/16, value[1]*0.5+set/8
	}
	return value
}

// Stretched returns the settings that scale the draw's object along its own axes.
func (d Draw) Stretched(x, y, z float64) map[string][]float64 { return d.placed(scaling(x, y, z)) }

// Framed returns the settings that bring vertices, given in clip space, into the quad's place with their broadest side forward.
// It returns nil if they are all one point.
func (d Draw) Framed(positions [][4]float64) map[string][]float64 {
	model, view, projection := d.transforms()
	toObject := projection.times(view).times(model).inverse()
	var along [3][]float64
	for _, clip := range positions {
		p := toObject.times(matrix{0: clip[0], 4: clip[1], 8: clip[2], 12: clip[3]})
		if sum := (p[0] + p[4] + p[8]) / p[12]; !math.IsNaN(sum) && !math.IsInf(sum, 0) {
			for axis := range along {
				along[axis] = append(along[axis], p[4*axis]/p[12])
			}
		}
	}
	if along[0] == nil {
		return nil
	}
	var centre, size [3]float64
	for axis, all := range along {
		centre[axis], size[axis] = (slices.Min(all)+slices.Max(all))/2, slices.Max(all)-slices.Min(all)
	}
	const tiniest = 1e-3 // below which the size is the rounding of clip space
	longest, thinnest := slices.Max(size[:]), slices.Index(size[:], slices.Min(size[:]))
	if longest < tiniest {
		return nil
	}
	turn := matrix{15: 1}
	for row := range 3 {
		axis := (thinnest + 1 + row) % 3
		if turn[4*row+axis] = 0.9 / longest; row < 2 && size[axis] >= tiniest {
			turn[4*row+axis] = 0.9 / size[axis]
		}
	}
	return d.placed(turn.times(translation(-centre[0], -centre[1], -centre[2])))
}

func (d Draw) placed(within matrix) map[string][]float64 {
	model, _, _ := d.transforms()
	model = model.times(within)
	inverse := model.inverse()
	return map[string][]float64{ir.ObjectToWorld: model[:], ir.WorldToObject: inverse[:]}
}
