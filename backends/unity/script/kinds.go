package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// kind is how C# holds a setting, and hands it to a material.
type kind struct {
	Type    string
	Length  int    // of an array
	method  string // what follows Set and Get
	give    string // turns the field into the method's argument; "" if it is that already
	take    string // and the reverse
	size    int    // how many numbers it has
	literal func(numbers []float64) string
}

var (
	floatKind   = kind{Type: "float", method: "Float", size: 1, literal: func(x []float64) string { return floatLiteral(x[0]) }}
	integerKind = kind{Type: "int", method: "Integer", size: 1, literal: func(x []float64) string { return intLiteral(x[0]) }}
	// wholeKind is an int that the material keeps as a float, as it does an Int property.
	wholeKind   = kind{Type: "int", method: "Float", take: "(int)%s", size: 1, literal: integerKind.literal}
	boolKind    = kind{Type: "bool", method: "Float", give: "%s ? 1 : 0", take: "%s != 0", size: 1, literal: func(x []float64) string { return fmt.Sprint(x[0] != 0) }}
	textureKind = kind{Type: "Texture", method: "Texture"}
)

func construct(typ string, numbers []float64) string {
	args := make([]string, len(numbers))
	for i, x := range numbers {
		args[i] = floatLiteral(x)
	}
	return "new " + typ + "(" + strings.Join(args, ", ") + ")"
}

// vectorKind holds a vector of the width in a struct of that many floats or more.
func vectorKind(typ, method string, width, floats int) kind {
	return kind{Type: typ, method: method, size: width, literal: func(x []float64) string {
		return construct(typ, overlay(floats, x))
	}}
}

func plainVector(width int) kind {
	return vectorKind(fmt.Sprint("Vector", width), "Vector", width, width)
}

// matrixKind takes numbers by rows. Matrix4x4's constructor takes columns.
func matrixKind(t *ir.Type) kind {
	return kind{Type: "Matrix4x4", method: "Matrix", size: t.Size(), literal: func(x []float64) string {
		if allZero(x) {
			return "Matrix4x4.zero"
		}
		columns := make([]string, 4)
		for c := range columns {
			column := make([]float64, 4)
			for r := 0; r < t.Rows && c < t.Cols; r++ {
				column[r] = x[r*t.Cols+c]
			}
			columns[c] = construct("Vector4", column)
		}
		return "new Matrix4x4(" + strings.Join(columns, ", ") + ")"
	}}
}

func arrayKind(element kind, length int) kind {
	return kind{Type: element.Type + "[]", Length: length, method: element.method + "Array", size: length * element.size, literal: func(x []float64) string {
		if allZero(x) {
			return fmt.Sprintf("new %s[%d]", element.Type, length)
		}
		var elements []string
		for numbers := range slices.Chunk(x, element.size) {
			elements = append(elements, element.literal(numbers))
		}
		return "{ " + strings.Join(elements, ", ") + " }"
	}}
}

// uniformKind fails for what no method of Material can set: a struct, or an array of arrays.
func uniformKind(t *ir.Type) (k kind, ok bool) {
	switch {
	case t.Kind == ir.MatrixKind:
		return matrixKind(t), true
	case t.Width() > 1:
		return plainVector(t.Width()), true
	case t.Width() == 1 && t.Scalar == ir.Bool:
		return boolKind, true
	case t.Width() == 1 && t.Scalar.IsInteger():
		return integerKind, true
	case t.Width() == 1:
		return floatKind, true
	case t.Kind != ir.ArrayKind || !t.Elem.IsNumeric():
		return k, false
	case t.Elem.Kind == ir.MatrixKind:
		return arrayKind(matrixKind(t.Elem), t.Len), true
	case t.Elem.Width() > 1:
		return arrayKind(vectorKind("Vector4", "Vector", t.Elem.Width(), 4), t.Len), true
	}
	return arrayKind(floatKind, t.Len), true
}

// overlay returns size numbers, with each layer over those before it.
func overlay(size int, layers ...[]float64) []float64 {
	numbers := make([]float64, size)
	for _, layer := range layers {
		copy(numbers, layer)
	}
	return numbers
}

func allZero(numbers []float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return x != 0 })
}
