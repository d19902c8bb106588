package random

import "math"

// bound says of a value that each number is at most size, and has at most so many bits after the point.
type bound struct {
	size     float64
	fraction int
}

var (
	unit     = bound{1, 0}
	storable = bound{16, 2} // what a float variable is given. Small steps may then take it a little further.
	wrapping = bound{math.Inf(1), 0}
)

// exactBits is less than a float's 24, which leaves room for those steps.
const exactBits = 21

func stored(t typ) bound {
	return [...]bound{unit, wrapping, wrapping, storable}[t.kind]
}

func (b bound) exact() bool            { return math.Ldexp(b.size, b.fraction) <= 1<<exactBits }
func (b bound) within(o bound) bool    { return b.size <= o.size && b.fraction <= o.fraction }
func (b bound) plus(o bound) bound     { return bound{b.size + o.size, max(b.fraction, o.fraction)} }
func (b bound) times(o bound) bound    { return bound{b.size * o.size, b.fraction + o.fraction} }
func (b bound) either(o bound) bound   { return bound{max(b.size, o.size), max(b.fraction, o.fraction)} }
func (b bound) scaled(n float64) bound { return bound{b.size * n, b.fraction} }

// expr is an expression that needs no brackets around it.
type expr struct {
	*node
	typ typ
	bound
}

// shrinkable lets a one, or an operand that is no larger, stand in for an expression.
func shrinkable(e expr, operands ...expr) expr {
	e.standIns = []*node{spell("(($)1)", e.typ)}
	if e.typ == scalar(signed) {
		e.standIns[0] = spell("1")
	}
	for _, operand := range operands {
		if operand.typ == e.typ && operand.within(e.bound) {
			e.standIns = append(e.standIns, operand.node)
		}
	}
	return e
}

// small makes a number fit in a float variable.
func (g *generator) small(e expr) expr {
	if e.fraction > storable.fraction {
		e = shrinkable(expr{spell(pick(g, "floor($)", "ceil($)", "round($)", "trunc($)"), e), e.typ, bound{e.size + 1, 0}})
	}
	if e.size > storable.size {
		forms := [...][]string{
			signed:   {"($ % 13)", "($ & 15)", "($ >> 28)", "clamp($, -9, 9)", "($ % -7)"},
			unsigned: {"($ % 13)", "($ & 15)", "($ >> 28)", "min($, 9)", "($ / 0x10000001)"},
			float:    {"fmod($, 16)", "($ % 8)", "clamp($, -16, 16)", "(frac($ / 16) * 16)"},
		}
		e = shrinkable(expr{spell(pick(g, forms[e.typ.kind]...), e), e.typ, bound{storable.size, e.fraction}})
	}
	return e
}

// towards returns e ready to be converted to another kind, with the bound that it will then have.
func (g *generator) towards(k kind, e expr) expr {
	switch {
	case k == e.typ.kind:
	case k != float:
		e.bound = stored(scalar(k))
	case e.size > storable.size:
		e = g.small(e)
	}
	return e
}
