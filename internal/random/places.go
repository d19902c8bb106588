package random

import (
	"fmt"
	"slices"
	"strings"
)

// choose returns a variable that suits, and most often a recent one.
func (g *generator) choose(suits func(*variable) bool) *variable {
	all := slices.DeleteFunc(g.visible(), func(v *variable) bool { return !suits(v) })
	if len(all) == 0 {
		return nil
	}
	return all[min(g.IntN(len(all)), g.IntN(len(all)+2))]
}

func (g *generator) read(t typ) (expr, bool) {
	if e, ok := g.expand(t); ok {
		return e, true
	}
	v := g.choose(func(v *variable) bool { return v.holds(t) || t.isVector() && v.holds(scalar(t.kind)) })
	if v == nil {
		return expr{}, false
	}
	e := expr{typ: t, bound: v.bound}
	if v.aggregate != nil {
		e.bound = stored(t)
	}
	if v.holds(t) {
		e.node = g.part(spell(v.name), v.typ, t, false)
	} else {
		e.node = spell("$.$", g.part(spell(v.name), v.typ, scalar(t.kind), false), strings.Repeat("x", t.cols))
	}
	return shrinkable(e), true
}

func (g *generator) writable(v *variable) bool {
	return g.fn != nil && !v.readOnly && !(v.global && g.fn.pure)
}

// place returns something of type t that can be written to, or nil.
func (g *generator) place(t typ) *node {
	v := g.choose(func(v *variable) bool { return g.writable(v) && v.holds(t) })
	if v == nil {
		return nil
	}
	return g.part(spell(v.name), v.typ, t, true)
}

// someType returns the type of a variable that suits, or of a part of it.
func (g *generator) someType(suits func(*variable) bool) typ {
	v := g.choose(suits)
	if v == nil {
		return scalar(signed)
	}
	t := v.typ
	for !t.isVector() && !g.oneIn(3) {
		t = pick(g, t.parts()...)
	}
	if t.isVector() && g.oneIn(2) {
		t.cols = 1 + g.IntN(t.cols)
	}
	return t
}

// part selects a wanted from a value of a type that holds one.
func (g *generator) part(of *node, t, wanted typ, written bool) *node {
	switch {
	case t == wanted && (!t.isVector() || !g.oneIn(4)):
		return of
	case t.isVector() && wanted.cols == 1 && t.cols > 1 && g.oneIn(4):
		return spell("$[$]", of, g.index(t.cols))
	case t.isVector():
		return spell("$.$", of, g.selectors(wanted.cols, strings.Split(pick(g, "xyzw", "rgba")[:t.cols], ""), written))
	case t.isMatrix() && g.oneIn(3):
		var cells []string
		first := g.IntN(2)
		for i := range t.rows * t.cols {
			cells = append(cells, fmt.Sprintf("_%s%d%d", "m"[first:], i/t.cols+first, i%t.cols+first))
		}
		return spell("$.$", of, g.selectors(wanted.cols, cells, written))
	case t.isMatrix() || t.length > 0:
		return g.part(spell("$[$]", of, g.index(len(t.parts()))), t.parts()[0], wanted, written)
	}
	f := pick(g, slices.DeleteFunc(slices.Clone(t.fields), func(f *variable) bool { return !f.holds(wanted) })...)
	return g.part(spell("$.$", of, f.name), f.typ, wanted, written)
}

func (g *generator) selectors(n int, all []string, distinct bool) (text string) {
	for _, i := range g.Perm(len(all))[:n] {
		if !distinct && g.oneIn(4) {
			i = g.IntN(len(all))
		}
		text += all[i]
	}
	return text
}

// index is never outside its range.
func (g *generator) index(length int) *node {
	constant := spell("$", g.IntN(length))
	if g.depth < 0 || g.oneIn(2) {
		return constant
	}
	defer g.shallower(1)()
	n := spell("(uint)$ % $", g.value(scalar(pick(g, signed, unsigned))), length)
	if g.oneIn(3) {
		n = spell("clamp($, 0, $).x", g.value(scalar(pick(g, signed, float))), length-1) // the value may be a row of one, which is no index
	}
	n.standIns = []*node{constant}
	return n
}

// sideEffect returns an expression that writes to something.
func (g *generator) sideEffect(t typ) (expr, bool) {
	if g.oneIn(5) {
		first, ok := g.sideEffect(g.someType(g.writable))
		if !ok {
			return first, false
		}
		e := g.value(t)
		return shrinkable(expr{spell("($, $)", first, e), t, e.bound}, e), true
	}
	n := g.write(t)
	if n == nil {
		return expr{}, false
	}
	return shrinkable(expr{spell("($)", n), t, stored(t)}), true
}

// write returns an assignment or an increment, or nil.
func (g *generator) write(t typ) *node {
	target := g.place(t)
	switch n := g.IntN(8); {
	case target == nil:
		return nil
	case n < 4 || t.aggregate != nil || t.kind == boolean:
		return spell("$ = $", target, g.storable(t))
	case n == 4:
		return spell(pick(g, "$++", "$--", "++$", "--$"), target)
	case t.kind == float && n == 5:
		return spell(pick(g, "$ %= 4", "$ *= -1", "$ /= -1"), target)
	case t.kind == float:
		return spell(pick(g, "$ += $ % 2", "$ -= $ % 2", "$ *= sign($)"), target, g.small(g.weaker(t)))
	}
	return spell(pick(g, "$ += $", "$ -= $", "$ *= $", "$ &= $", "$ |= $", "$ ^= $", "$ <<= +$", "$ >>= +$", "$ /= $ & 7 | 2", "$ %= $ & 7 | 2"), target, g.weaker(t))
}
