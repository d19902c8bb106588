package random

import (
	"fmt"
	"slices"
)

// kind is in the order in which HLSL promotes.
type kind int

const (
	boolean kind = iota
	signed
	unsigned
	float
)

// typ is comparable. Scalars and vectors have no rows.
type typ struct {
	kind       kind
	rows, cols int
	*aggregate
}

// aggregate is a struct, or an array, which also has a typedef.
type aggregate struct {
	name   string
	fields []*variable
	elem   typ
	length int
}

func vector(k kind, n int) typ { return typ{kind: k, cols: n} }
func scalar(k kind) typ        { return vector(k, 1) }

func (t typ) with(k kind) typ { return typ{kind: k, rows: t.rows, cols: t.cols} }
func (t typ) isVector() bool  { return t.aggregate == nil && t.rows == 0 } // or a scalar
func (t typ) isMatrix() bool  { return t.rows > 0 }

func (t typ) String() string {
	name := [...]string{"bool", "int", "uint", "float"}[t.kind]
	switch {
	case t.aggregate != nil:
		return t.name
	case t.isMatrix():
		return fmt.Sprintf("%s%dx%d", name, t.rows, t.cols)
	case t.cols > 1:
		return fmt.Sprint(name, t.cols)
	}
	return name
}

// parts lists the fields, elements or rows.
func (t typ) parts() (parts []typ) {
	switch {
	case t.aggregate == nil:
		return slices.Repeat([]typ{vector(t.kind, t.cols)}, t.rows)
	case t.length > 0:
		return slices.Repeat([]typ{t.elem}, t.length)
	}
	for _, f := range t.fields {
		parts = append(parts, f.typ)
	}
	return parts
}

// kinds lists the kind of each number.
func (t typ) kinds() (kinds []kind) {
	if t.isVector() {
		return slices.Repeat([]kind{t.kind}, t.cols)
	}
	for _, part := range t.parts() {
		kinds = append(kinds, part.kinds()...)
	}
	return kinds
}

func (t typ) holds(wanted typ) bool {
	if t.isVector() {
		return wanted.isVector() && t.kind == wanted.kind && t.cols >= wanted.cols
	}
	return t == wanted || slices.ContainsFunc(t.parts(), func(part typ) bool { return part.holds(wanted) })
}

func (g *generator) anyKind() kind {
	return pick(g, boolean, signed, signed, unsigned, float, float, float)
}

func (g *generator) anyVector() typ { return vector(g.anyKind(), pick(g, 1, 1, 2, 3, 4)) }

func (g *generator) anyType() typ {
	if g.oneIn(3) {
		return g.anyVector()
	}
	return pick(g, g.palette...)
}

// types fills the palette, and returns the declarations that it needs.
func (g *generator) types() (declarations []*node) {
	g.palette = []typ{g.anyVector(), g.anyVector()}
	if side := 2 + g.IntN(3); g.oneIn(4) {
		g.palette = append(g.palette, typ{kind: float, rows: side, cols: side})
	} else if g.oneIn(3) {
		g.palette = append(g.palette, typ{kind: g.anyKind(), rows: 1 + g.IntN(4), cols: 1 + g.IntN(4)})
	}
	for range g.IntN(4) {
		t := typ{aggregate: &aggregate{name: g.globalName()}}
		declaration := g.arrayOrStruct(t)
		if mostNumbers := 20; len(t.kinds()) <= mostNumbers {
			g.palette, declarations = append(g.palette, t), append(declarations, removable(declaration))
		}
	}
	return declarations
}

func (g *generator) arrayOrStruct(t typ) *node {
	if g.oneIn(2) {
		t.elem, t.length = g.anyType(), 1+g.IntN(3)
		return spell("typedef $ $[$];", t.elem, t, t.length)
	}
	var fields []*node
	g.within(func() {
		for range 1 + g.IntN(3) {
			f := g.newVariable(g.anyType())
			t.fields, fields = append(t.fields, f), append(fields, removable(spell("$;", g.declare(f))))
		}
	})
	return spell("struct $ { $ };", t, joined(fields, " "))
}
