package interp

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// variables is the symbolic state: which Value each scalar of each live variable holds.
type variables struct {
	slots    []Value         // a stack
	base     map[*ir.Var]int // a variable's first slot; nothing is recursive, so one at a time will do
	readOnly map[*ir.Var][]Value
}

const discardedSlot = 0

func newVariables() variables {
	return variables{slots: []Value{discardedSlot: Zero}, base: map[*ir.Var]int{}, readOnly: map[*ir.Var][]Value{}}
}

func (s *variables) push(values ...Value) int {
	s.slots = append(s.slots, values...)
	return len(s.slots) - len(values)
}

// declare gives v slots that start with the values, or with zero.
func (s *variables) declare(v *ir.Var, values []Value) {
	if values == nil {
		values = make([]Value, v.Type.Size())
	}
	s.base[v] = s.push(values...)
}

// Bind gives a stage's input its scalars.
func (b *Builder) Bind(input *ir.Var, values []Value) { b.readOnly[input] = values }

// Read returns the scalars that a variable holds now.
func (b *Builder) Read(v *ir.Var) []Value { return slices.Clone(b.view(v)) }

// Discarded returns the lanes that have discarded their pixel.
func (b *Builder) Discarded() Value { return b.slots[discardedSlot] }

// view is Read without the copy.
func (b *Builder) view(v *ir.Var) []Value {
	switch v.Class {
	case ir.Uniform, ir.Input, ir.Constant:
	default:
		return b.slots[b.base[v]:][:v.Type.Size()]
	}
	values, ok := b.readOnly[v]
	switch {
	case ok:
	case v.Class == ir.Constant:
		// What is left to compute may be in a region that gets skipped, so only known values are kept.
		if values = b.expr(v.Value); slices.ContainsFunc(values, func(v Value) bool { return !b.isConstant(v) }) {
			return values
		}
	case b.Uniform == nil:
		for range v.Type.Size() {
			values = append(values, b.Setting())
		}
	default:
		values = b.Constants(b.Uniform(v))
	}
	b.readOnly[v] = values
	return values
}

// part evaluates a field, an element or a swizzle without copying the variable that it is part of.
func (b *Builder) part(e *ir.Expr) []Value {
	switch e.Op {
	case ir.Load:
		return b.view(e.Var())
	case ir.Field:
		return b.part(e.Args[0])[e.Args[0].Type.Offset(int(e.Imm)):][:e.Type.Size()]
	case ir.Swizzle:
		whole, picked := b.part(e.Args[0]), make([]Value, e.Type.Cols)
		for i := range picked {
			picked[i] = whole[e.Lane(i)]
		}
		return picked
	case ir.Index:
		index, outside := b.index(e)
		element := b.element(b.part(e.Args[0]), e.Type.Size(), index)
		if outside != Zero && b.noisy() && e.Type.IsNumeric() && e.Type.Scalar.IsFloat() {
			element = slices.Clone(element)
			for i, v := range element {
				element[i] = b.choose(outside, b.anything(), v)
			}
		}
		return element
	}
	return b.expr(e)
}

// index evaluates the index of e, kept in range, and says in which lanes it was not.
func (b *Builder) index(e *ir.Expr) (index, outside Value) {
	given, last := b.expr(e.Args[1])[0], b.Bits(uint32(e.Args[0].Type.Parts()-1))
	index = b.op2(lanes.IntMin, b.op2(lanes.IntMax, given, Zero), last)
	outside = b.not(b.op2(lanes.IntEqual, index, given))
	b.probe(OutOfRange, Probe{Pos: b.pos}, outside, Zero)
	return index, outside
}

func (b *Builder) element(whole []Value, size int, index Value) []Value {
	if i, ok := b.Constant(index); ok {
		return whole[int(i)*size:][:size]
	}
	picked := slices.Clone(whole[:size])
	for c := range picked {
		if table, ok := b.column(whole[c:], size); ok {
			picked[c] = b.gather(table, index)
			continue
		}
		for i := 1; i*size < len(whole); i++ {
			picked[c] = b.choose(b.isIndex(index, i), whole[i*size+c], picked[c])
		}
	}
	return picked
}

// column returns every stride-th value, if all are constants.
func (b *Builder) column(values []Value, stride int) (table []uint32, ok bool) {
	for i := 0; i < len(values); i += stride {
		if !b.isConstant(values[i]) {
			return nil, false
		}
		table = append(table, b.nodes[values[i]].imm)
	}
	return table, true
}

func (b *Builder) isIndex(index Value, i int) Value {
	return b.op2(lanes.IntEqual, index, b.Bits(uint32(i)))
}

// place is where a path leads in the lanes in which a condition holds.
type place struct {
	slot int
	when Value
}

func (b *Builder) places(path *ir.Expr) []place {
	if path.Op == ir.Load {
		return []place{{b.base[path.Var()], True}}
	}
	outer, whole := b.places(path.Args[0]), path.Args[0].Type
	if path.Op == ir.Field {
		for i := range outer {
			outer[i].slot += whole.Offset(int(path.Imm))
		}
		return outer
	}
	var inner []place
	index, _ := b.index(path)
	first, last := 0, whole.Parts()-1
	if i, ok := b.Constant(index); ok {
		first, last = int(i), int(i)
	}
	for _, p := range outer {
		for i := first; i <= last; i++ {
			inner = append(inner, place{p.slot + whole.Offset(i), b.and(p.when, b.isIndex(index, i))})
		}
	}
	return inner
}

func (b *Builder) store(target *ir.Expr, values []Value) {
	path := target
	if target.Op == ir.Swizzle {
		path = target.Args[0]
	}
	for _, p := range b.places(path) {
		for i, v := range values {
			if target.Op == ir.Swizzle {
				i = target.Lane(i)
			}
			b.slots[p.slot+i] = b.choose(p.when, v, b.slots[p.slot+i])
		}
	}
}
