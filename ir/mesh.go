package ir

import "strings"

// Mesh is the geometry that a pass's vertex function expects.
type Mesh string

const (
	Quad         Mesh = "quad"          // a unit square around the origin, before a camera
	BlitQuad     Mesh = "blit-quad"     // the unit square from (0, 0) to (1, 1), projected onto the screen
	ClipTriangle Mesh = "clip-triangle" // one triangle over the screen, in clip space
	VertexIDs    Mesh = "vertex-ids"    // three vertices with no position
)

// FullScreen reports whether the mesh covers the screen, as a post effect's does.
func (m Mesh) FullScreen() bool { return m != Quad }

// Shape returns the uv of each vertex, and the vertices of each triangle. All triangles start at vertex 0.
func (m Mesh) Shape() (uv [][2]float64, indices []uint16) {
	switch m {
	case ClipTriangle:
		return [][2]float64{{0, 0}, {0, 2}, {2, 0}}, []uint16{0, 1, 2}
	case VertexIDs:
		return [][2]float64{{0, 0}, {2, 0}, {0, 2}}, []uint16{0, 1, 2}
	}
	return [][2]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, []uint16{0, 3, 1, 0, 2, 3}
}

// Attribute describes a vertex attribute: its value at uv (0, 0), and how much of the uv is added to its x and y.
func (m Mesh) Attribute(semantic string) (base [4]float64, perUV float64) {
	switch {
	case semantic == MeshPosition && m == Quad:
		return [4]float64{-0.5, -0.5, 0, 1}, 1
	case semantic == MeshPosition && m != BlitQuad:
		return [4]float64{-1, -1, 0, 1}, 2
	case semantic == MeshPosition || strings.HasPrefix(semantic, "TEXCOORD"):
		return [4]float64{0, 0, 0, 1}, 1
	case semantic == MeshColor:
		return [4]float64{1, 1, 1, 1}, 0
	case semantic == "NORMAL0":
		return [4]float64{0, 0, -1, 1}, 0
	case semantic == "TANGENT0":
		return [4]float64{1, 0, 0, -1}, 0
	}
	return [4]float64{0, 0, 0, 1}, 0
}

// At returns an attribute's value at a vertex.
func (m Mesh) At(semantic string, vertex int) [4]float64 {
	if semantic == VertexID {
		return [4]float64{float64(vertex)}
	}
	uv, _ := m.Shape()
	value, perUV := m.Attribute(semantic)
	value[0] += perUV * uv[vertex][0]
	value[1] += perUV * uv[vertex][1]
	return value
}
