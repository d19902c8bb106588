package random

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// value returns an expression of just that type.
func (g *generator) value(t typ) expr {
	if g.depth <= 0 {
		return g.leaf(t)
	}
	g.depth--
	defer func() { g.depth++ }()
	for {
		if e, ok := g.compound(t); ok {
			return e
		}
	}
}

func (g *generator) compound(t typ) (expr, bool) {
	switch n := g.IntN(20); {
	case n < 3:
		return g.leaf(t), true
	case n < 6:
		return g.call(t)
	case n < 8:
		return g.sideEffect(t)
	case t.aggregate != nil:
		return g.apply(t, form{"($c ? $T : $T)", nil}), n < 10
	case n == 8:
		e := g.convertible(t)
		return shrinkable(expr{spell("(($)$)", t, e), t, e.bound}), true
	case n == 9:
		return g.construct(t), true
	case n == 10 && t.kind != boolean:
		return g.matrixProduct(t), true
	case n == 11:
		return g.partOfValue(t)
	case n == 12 && t == scalar(t.kind):
		return g.apply(t, pick(g, reductions[t.kind]...)), true
	case n == 12 && t == vector(float, 3):
		return g.apply(t, cross), true
	}
	return g.apply(t, pick(g, pick(g, byComponent[t.kind]...)...)), true
}

func (g *generator) leaf(t typ) expr {
	if e, ok := g.read(t); ok && !g.oneIn(6) {
		return e
	}
	if t.aggregate != nil {
		return shrinkable(expr{spell("(($)$)", t, g.small(g.leaf(scalar(signed)))), t, stored(t)})
	}
	if other, ok := g.read(t.with(g.anyKind())); ok && !g.oneIn(4) {
		other = g.towards(t.kind, other)
		return shrinkable(expr{spell(pick(g, "(($)$)", "$($)"), t, other), t, other.bound})
	}
	var numbers []*node
	b := unit
	for range t.kinds() {
		e := g.literal(t.kind)
		numbers, b = append(numbers, e.node), b.either(e.bound)
	}
	if t == scalar(t.kind) {
		return expr{numbers[0], t, b}
	}
	return shrinkable(expr{spell("$($)", t, joined(numbers, ", ")), t, b})
}

// number returns what a uniform or a literal may hold.
func (g *generator) number(k kind) float64 {
	switch {
	case k == boolean:
		return float64(g.IntN(2))
	case k == float:
		return float64(g.IntN(41)-16) / pick(g, 2.0, 4, 4)
	case k == signed && g.oneIn(5):
		return pick[float64](g, math.MaxInt32, -math.MaxInt32, math.MinInt32, 65536, -32769, 1<<24+1, 32)
	case k == signed:
		return float64(g.IntN(14) - 4)
	case g.oneIn(4):
		return pick[float64](g, math.MaxUint32, 1<<31, math.MaxInt32, 0xfffffff0, 0x9e3779b9, 32)
	}
	return float64(g.IntN(10))
}

func (g *generator) literal(k kind) expr {
	x, text := g.number(k), ""
	switch {
	case k == boolean:
		text = strconv.FormatBool(x != 0)
	case k == float:
		text = fmt.Sprintf(pick(g, "%.2f", "%.2ff", "%.3e"), x)
	case k == unsigned:
		text = fmt.Sprintf(pick(g, "%du", "%#xu"), uint32(x))
	case x == math.MinInt32:
		text = "-2147483647 - 1"
	default:
		text = fmt.Sprint(int32(x))
	}
	if x < 0 {
		text = "(" + text + ")"
	}
	return shrinkable(expr{spell(text), scalar(k), bound{max(math.Abs(x), 1), stored(scalar(k)).fraction}})
}

// weaker returns an expression that takes type t when it meets one in an operator.
func (g *generator) weaker(t typ) expr {
	return g.reshaped(t, pick(g, t.kind, t.kind, t.kind, min(t.kind, g.anyKind())), t != scalar(t.kind))
}

// convertible returns an expression that converts to t without a cast.
func (g *generator) convertible(t typ) expr {
	if t.aggregate != nil {
		return g.value(t)
	}
	return g.reshaped(t, pick(g, t.kind, t.kind, g.anyKind()), true)
}

func (g *generator) reshaped(t typ, k kind, mayBeLarger bool) expr {
	from := t.with(k)
	switch n := g.IntN(8); {
	case n < 2:
		from = scalar(k)
	case n == 2 && mayBeLarger && len(t.kinds()) > 1 || n == 2 && mayBeLarger && t.isVector():
		from.cols += g.IntN(5 - t.cols)
		if t.isMatrix() {
			from.rows += g.IntN(5 - t.rows)
		}
	}
	if from == scalar(k) && t.isMatrix() && len(t.kinds()) == 1 {
		from = t.with(k) // a scalar and a matrix of one have no common type
	}
	return g.towards(t.kind, g.value(from))
}

// storable returns what a variable of type t may be given.
func (g *generator) storable(t typ) expr {
	e := g.convertible(t)
	if t.kind == float {
		return g.small(e)
	}
	return e
}

func (g *generator) condition() expr {
	return g.towards(boolean, g.value(scalar(pick(g, boolean, boolean, boolean, boolean, signed, float))))
}

func (g *generator) operand(letter byte, t typ, length int) expr {
	switch letter {
	case 'T':
		return g.value(t)
	case 't':
		return g.weaker(t)
	case 'S':
		return g.value(scalar(t.kind))
	case 'c':
		return g.condition()
	case 'N':
		return g.value(vector(t.kind, length))
	case 'n':
		return expr{spell("fmod(floor($), 4)", g.value(t)), t, bound{4, 0}}
	}
	return g.value(t.with(kind(strings.IndexByte("BIUF", letter))))
}

func (g *generator) apply(t typ, f form) expr {
	var operands []expr
	pieces, length := strings.Split(f.text, "$"), 2+g.IntN(3)
	for i := 1; i < len(pieces); i++ {
		operands, pieces[i] = append(operands, g.operand(pieces[i][0], t, length)), pieces[i][1:]
	}
	return g.combine(t, form{strings.Join(pieces, "$"), f.bound}, operands...)
}

// combine fills a form whose operands have no letters, and makes them smaller if the result would not be exact.
func (g *generator) combine(t typ, f form, operands ...expr) expr {
	e := expr{&node{text: f.text}, t, stored(t)}
	if t.kind == float {
		if !f.bound(operands).exact() {
			for i := range operands {
				operands[i] = g.small(operands[i])
			}
		}
		e.bound = f.bound(operands)
	}
	for _, operand := range operands {
		e.parts = append(e.parts, operand.node)
	}
	return shrinkable(e, operands...)
}

// pieces returns values that together have the numbers of t, cut at other places than its own parts are.
func (g *generator) pieces(t typ, prepare func(expr) expr) (pieces []expr) {
	for kinds := t.kinds(); len(kinds) > 0; {
		n := 1 + g.IntN(min(len(kinds), 4))
		for slices.ContainsFunc(kinds[:n], func(k kind) bool { return k != kinds[0] }) {
			n--
		}
		e := g.towards(kinds[0], g.value(vector(pick(g, kinds[0], kinds[0], g.anyKind()), n)))
		if kinds[0] == float {
			e = prepare(e)
		}
		pieces, kinds = append(pieces, e), kinds[n:]
	}
	return pieces
}

func holes(n int) string { return strings.TrimSuffix(strings.Repeat("$, ", n), ", ") }

func (g *generator) construct(t typ) expr {
	defer g.shallower(len(t.kinds()) / 4)()
	pieces := g.pieces(t, func(e expr) expr { return e })
	return g.combine(t, form{t.String() + "(" + holes(len(pieces)) + ")", largest}, pieces...)
}

// shallower keeps large values from making large programs, until its result is called.
func (g *generator) shallower(levels int) func() {
	g.depth -= levels
	return func() { g.depth += levels }
}

func (g *generator) matrixProduct(t typ) expr {
	inner := pick(g, max(t.cols, 2), max(t.cols, 2), 2+g.IntN(3))
	matrix := func(rows, cols int) expr { return g.value(typ{kind: t.kind, rows: rows, cols: cols}) }
	multiply := form{"mul($, $)", dotted}
	defer g.shallower(1)()
	switch {
	case t.isMatrix() && g.oneIn(2):
		return g.combine(t, form{"transpose($)", largest}, matrix(t.cols, t.rows))
	case t.isMatrix():
		return g.combine(t, multiply, matrix(t.rows, inner), matrix(inner, t.cols))
	case t == scalar(float):
		side := 2 + g.IntN(3)
		return g.combine(t, form{"determinant(clamp($, -2, 2))", always(bound{24 * 16, 8})}, g.small(matrix(side, side)))
	case t.cols == 1:
		return g.apply(t, form{"mul($T, $T)", nil})
	case g.oneIn(2):
		return g.combine(t, multiply, matrix(t.cols, inner), g.value(vector(t.kind, inner)))
	}
	return g.combine(t, multiply, g.value(vector(t.kind, inner)), matrix(inner, t.cols))
}

// partOfValue selects from something that is no variable.
func (g *generator) partOfValue(t typ) (expr, bool) {
	outer := pick(g, g.anyType(), vector(t.kind, 4))
	if !outer.holds(t) {
		return expr{}, false
	}
	e := g.value(outer)
	if e.node = spell("($)", e); outer.aggregate != nil {
		e.bound = stored(t)
	}
	return shrinkable(expr{g.part(e.node, outer, t, false), t, e.bound}), true
}
