package gohost

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
)

// scalarType is the Go type of a uniform's numbers. Kage holds a vector of bools as floats.
func scalarType(u backends.Uniform) string {
	switch {
	case u.Scalar != "bool":
		return u.Scalar + "32"
	case u.Columns > 1:
		return "float32"
	}
	return "bool"
}

func goType(u backends.Uniform) string {
	t := scalarType(u)
	if width := u.Rows * u.Columns; width > 1 {
		t = fmt.Sprintf("[%d]%s", width, t)
	}
	if u.Length > 0 {
		t = fmt.Sprintf("[%d]%s", u.Length, t)
	}
	return t
}

// isDecoded reports whether Draw takes the parameter from sRGB to linear.
func isDecoded(u backends.Uniform) bool {
	return u.SRGB && u.Scalar == "float" && u.First == 0 && u.Length == 0
}

// defaultValue returns a uniform's default as a Go literal, or "" if it is zero.
func defaultValue(m *backends.Manifest, u backends.Uniform) string {
	numbers := u.Default
	if isDecoded(u) {
		numbers = property(m, u.Setting).Default
	}
	u.First = 0 // the default is the uniform's own
	bits := u.Bits(numbers)
	if slices.Max(bits) == 0 {
		return ""
	}
	var literals []string
	for _, b := range bits {
		literals = append(literals, literal(u, b))
	}
	width := u.Rows * u.Columns
	switch {
	case u.Length == 0 && width == 1:
		return literals[0]
	case u.Length > 0 && width > 1:
		var elements strings.Builder
		for element := range slices.Chunk(literals, width) {
			elements.WriteString("{" + strings.Join(element, ", ") + "},\n")
		}
		return goType(u) + "{\n" + elements.String() + "}"
	}
	return goType(u) + "{" + strings.Join(literals, ", ") + "}"
}

func literal(u backends.Uniform, bits uint32) string {
	switch {
	case u.Scalar == "float":
		return number(float64(math.Float32frombits(bits)))
	case u.Scalar == "int":
		return fmt.Sprint(int32(bits))
	case scalarType(u) == "bool":
		return fmt.Sprint(bits != 0)
	}
	return fmt.Sprint(bits)
}

// number stays within a float32's range, since Go has no constant for infinity.
func number(x float64) string {
	return strconv.FormatFloat(min(max(x, -math.MaxFloat32), math.MaxFloat32), 'g', -1, 32)
}

// title is how a comment names a setting. Quoting keeps a label on its line.
func title(setting, label string) string {
	if label = strings.TrimSpace(label); label == "" || label == setting {
		return setting
	}
	return fmt.Sprintf("%s, %q", setting, label)
}

func describeUniform(m *backends.Manifest, u backends.Uniform, part bool) string {
	doc, p := "is "+title(u.Setting, u.Label), property(m, u.Setting)
	texture, tiles := strings.CutSuffix(u.Setting, "_ST")
	switch {
	case part:
		doc = "is a part of " + u.Setting
	case len(u.Range) == 2:
		doc += ", from " + number(u.Range[0]) + " to " + number(u.Range[1])
	case p != nil && p.Type == "color":
		doc += ", a colour with straight alpha"
	case tiles && u.Columns == 4:
		doc = "is the tiling (x, y) and the offset (z, w) of " + texture
	}
	switch {
	case u.Rows > 1:
		doc += ", row after row"
	case u.Scalar == "bool" && u.Columns > 1:
		doc += ", with 1 for true and 0 for false"
	}
	return doc + "."
}

func describeTexture(t *backends.Texture) string {
	name := title(t.Setting, t.Label)
	switch t.Role {
	case ir.SceneColor:
		return "is " + name + ", what lies behind the quad over the whole of dst. If it is nil, Draw copies dst."
	case ir.SceneDepth:
		return "is " + name + ", the scene's depth over the whole of dst: see LoadDepth and Camera.DepthColor. If it is nil, everything is at the far plane."
	case ir.SceneNormals:
		return "is " + name + ", the scene's normals over the whole of dst, from LoadTexture. If it is nil, everything faces the camera."
	}
	shape := map[ir.Dimension]string{ir.TextureCube: "cube ", ir.Texture3D: "3D ", ir.TextureArray: "array "}[t.Dimension]
	loader := "LoadTexture"
	if t.Encoding == backends.Premultiplied {
		loader = "LoadSprite"
	}
	return fmt.Sprintf("is the %stexture %s, from %s. %s", shape, name, loader, ifNil(t))
}

func ifNil(t *backends.Texture) string {
	if t.Default == "" {
		return `If it is nil, it is "gray".`
	}
	return fmt.Sprintf("If it is nil, it is %q.", t.Default)
}
