// Package ir is the typed, structured form that every shader takes between the parser and the back ends.
//
// Expressions are pure and immutable; statements own every side effect, so the order of evaluation is the
// order of statements. Every conversion is a node. Names, comments, positions, literal spellings and loops
// are the author's.
package ir

import "strconv"

// Scalar is the kind of a number. The order is that of HLSL's promotions.
type Scalar uint8

const (
	Bool Scalar = iota
	Int
	Uint
	Half // computed in 32 bits, like Float; it marks where a phone may use 16
	Float
)

func (s Scalar) IsFloat() bool   { return s >= Half }
func (s Scalar) IsInteger() bool { return s == Int || s == Uint }
func (s Scalar) String() string  { return [...]string{"bool", "int", "uint", "half", "float"}[s] }

// Kind is the shape of a type.
type Kind uint8

const (
	VoidKind Kind = iota
	ScalarKind
	VectorKind // float1 is a vector to HLSL's rules, and a scalar to everything else: see Width
	MatrixKind
	ArrayKind
	StructKind
)

// Type describes a value. Compare types with Same.
//
// A matrix is a list of rows, as in HLSL. Targets store each row as one of their columns, so that constructors
// and indices carry over and only the operands of a product change places.
type Type struct {
	Kind       Kind
	Scalar     Scalar // of a scalar, vector or matrix
	Rows, Cols int    // a scalar is 1x1 and a vector 1xN
	Elem       *Type  // of an array
	Len        int    // of an array
	Name       string // of a struct
	Fields     []*Var
	Doc        []string
}

var numeric = func() (all [3][Float + 1][4][4]Type) {
	for k := range all {
		for s := range all[k] {
			for i := range 16 {
				all[k][s][i/4][i%4] = Type{Kind: ScalarKind + Kind(k), Scalar: Scalar(s), Rows: i/4 + 1, Cols: i%4 + 1}
			}
		}
	}
	return all
}()

var (
	Void      = &Type{}
	BoolType  = Vec(Bool, 1)
	IntType   = Vec(Int, 1)
	UintType  = Vec(Uint, 1)
	FloatType = Vec(Float, 1)
	Float2    = Vec(Float, 2)
	Float3    = Vec(Float, 3)
	Float4    = Vec(Float, 4)
	Float4x4  = Mat(Float, 4, 4)
)

// Numeric returns the scalar, vector or matrix type of the given size.
func Numeric(k Kind, s Scalar, rows, cols int) *Type {
	return &numeric[k-ScalarKind][s][rows-1][cols-1]
}

// Vec returns a vector of n components, or a scalar if n is 1.
func Vec(s Scalar, n int) *Type {
	if n == 1 {
		return Numeric(ScalarKind, s, 1, 1)
	}
	return Numeric(VectorKind, s, 1, n)
}

func Mat(s Scalar, rows, cols int) *Type { return Numeric(MatrixKind, s, rows, cols) }
func Array(elem *Type, n int) *Type      { return &Type{Kind: ArrayKind, Elem: elem, Len: n} }

// IsNumeric reports whether t is a scalar, a vector or a matrix.
func (t *Type) IsNumeric() bool { return t.Kind >= ScalarKind && t.Kind <= MatrixKind }

// Width is 1 for a scalar, the length of a vector, and 0 for anything else.
func (t *Type) Width() int {
	if t.Kind == ScalarKind || t.Kind == VectorKind {
		return t.Cols
	}
	return 0
}

// IsSquare reports whether t is a matrix that every target has. All others are stored as arrays of rows,
// and can only be built, indexed and copied.
func (t *Type) IsSquare() bool {
	return t.Kind == MatrixKind && t.Scalar.IsFloat() && t.Rows == t.Cols && t.Rows > 1
}

// IsList reports whether targets store t as an array.
func (t *Type) IsList() bool { return t.Kind == ArrayKind || t.Kind == MatrixKind && !t.IsSquare() }

// With returns a numeric type of t's shape and another kind of number.
func (t *Type) With(s Scalar) *Type { return Numeric(t.Kind, s, t.Rows, t.Cols) }

// Parts counts t's direct members: components, rows, elements or fields.
func (t *Type) Parts() int {
	switch t.Kind {
	case MatrixKind:
		return t.Rows
	case ArrayKind:
		return t.Len
	case StructKind:
		return len(t.Fields)
	}
	return t.Cols
}

// Part returns the type of member i.
func (t *Type) Part(i int) *Type {
	switch t.Kind {
	case MatrixKind:
		return Numeric(VectorKind, t.Scalar, 1, t.Cols)
	case ArrayKind:
		return t.Elem
	case StructKind:
		return t.Fields[i].Type
	}
	return Vec(t.Scalar, 1)
}

// Size counts the scalars in a value of type t.
func (t *Type) Size() int {
	switch t.Kind {
	case ArrayKind:
		return t.Len * t.Elem.Size()
	case StructKind:
		return t.Offset(len(t.Fields))
	}
	return t.Rows * t.Cols
}

// Offset counts the scalars before member i.
func (t *Type) Offset(i int) int {
	if t.Kind != StructKind {
		return i * t.Part(0).Size()
	}
	n := 0
	for _, f := range t.Fields[:i] {
		n += f.Type.Size()
	}
	return n
}

// Leaf returns the kind of number in a numeric type or in an array of them.
func (t *Type) Leaf() Scalar {
	for t.Kind == ArrayKind {
		t = t.Elem
	}
	return t.Scalar
}

// Same reports whether targets store a and b alike: half is float, and float1 is a scalar.
func Same(a, b *Type) bool {
	switch {
	case a == b:
		return true
	case a.Kind == ArrayKind:
		return b.Kind == ArrayKind && a.Len == b.Len && Same(a.Elem, b.Elem)
	}
	return a.IsNumeric() && b.IsNumeric() && (a.Kind == MatrixKind) == (b.Kind == MatrixKind) &&
		a.Rows == b.Rows && a.Cols == b.Cols && min(a.Scalar, Half) == min(b.Scalar, Half)
}

// String spells t in HLSL.
func (t *Type) String() string {
	switch t.Kind {
	case ScalarKind:
		return t.Scalar.String()
	case VectorKind:
		return t.Scalar.String() + strconv.Itoa(t.Cols)
	case MatrixKind:
		return t.Scalar.String() + strconv.Itoa(t.Rows) + "x" + strconv.Itoa(t.Cols)
	case ArrayKind:
		sizes := ""
		for ; t.Kind == ArrayKind; t = t.Elem {
			sizes += "[" + strconv.Itoa(t.Len) + "]"
		}
		return t.String() + sizes
	case StructKind:
		return t.Name
	}
	return "void"
}
