package interp

import (
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// A loop is unrolled for as long as every lane is known to go on and the code stays small.
const (
	maxUnrolledRounds = 1024
	maxUnrolledNodes  = 3000
)

func (b *Builder) loop(s *ir.Loop, x exits) {
	top := len(b.slots)
	for _, init := range s.Init {
		b.stmt(init, x)
	}
	x.broke, x.continued = b.push(Zero), b.push(Zero)
	x = x.with(x.broke, x.continued)

	goesOn := True
	if !s.TestLast {
		goesOn = b.test(s, x)
	}
	start := len(b.nodes)
	for n := 0; goesOn == True && n < maxUnrolledRounds && len(b.nodes)-start < maxUnrolledNodes; n++ {
		goesOn = b.round(s, x)
	}
	if goesOn != Zero {
		b.repeat(s, x, goesOn)
	}
	b.slots = b.slots[:top]
}

// test returns the lanes that start another round.
func (b *Builder) test(s *ir.Loop, x exits) Value {
	goesOn := b.not(b.jumped(x))
	if s.Cond != nil {
		goesOn = b.and(goesOn, b.expr(s.Cond)[0])
	}
	return goesOn
}

func (b *Builder) round(s *ir.Loop, x exits) (goesOn Value) {
	b.probe(Rounds, Probe{Pos: s.Pos}, True, Zero)
	b.block(s.Body, x)
	b.slots[x.continued] = Zero
	b.block(s.Post, x)
	return b.test(s, x)
}

// repeat emits a real loop for the remaining rounds.
func (b *Builder) repeat(s *ir.Loop, x exits, goesOn Value) {
	outer, region := b.active, b.region
	goesOn = b.and(outer, goesOn)
	changed := b.changedSlots(s, x)
	before := append([]Value(nil), b.slots...)
	carried := make([]Value, len(changed), len(changed)+1)
	for i, slot := range changed {
		carried[i] = b.append(node{op: opCarried, a: b.slots[slot]})
		b.slots[slot] = carried[i]
	}
	running := b.append(node{op: opCarried, a: goesOn})

	mark := len(b.learned)
	first := b.append(node{op: opLoop, imm: uint32(len(carried) + 1)})
	b.loops[first] = s.Pos
	b.region = b.append(node{op: opWhile, a: running, b: first})
	b.active = running
	for _, flag := range x.all {
		b.slots[flag] = Zero
	}
	goesOn = b.and(running, b.round(s, x))
	if !b.flatten {
		goesOn = b.and(goesOn, b.not(b.Discarded())) // discarding may be the only way out
	}
	next := make([]Value, len(changed), len(changed)+1)
	for i, slot := range changed {
		next[i] = b.choose(running, b.slots[slot], carried[i])
	}
	b.carry(append(carried, running), append(next, goesOn))
	b.append(node{op: opRepeat, a: b.region})
	b.forget(mark)

	b.active, b.region, b.slots = outer, region, before
	for i, slot := range changed {
		b.slots[slot] = carried[i]
	}
}

// carry says what each carried value is in the next round. None may be read after another is overwritten.
func (b *Builder) carry(carried, next []Value) {
	for i, v := range next {
		if b.nodes[v].op == opCarried && v != carried[i] {
			v = b.append(node{op: lanes.Move, a: v})
		}
		b.nodes[carried[i]].b = v
	}
}

// changedSlots lists the live slots that a round of the loop may write.
func (b *Builder) changedSlots(s *ir.Loop, x exits) []int {
	changed := make([]bool, len(b.slots))
	mark := func(first, n int) {
		for slot := first; slot < first+n; slot++ {
			changed[slot] = true
		}
	}
	mark(discardedSlot, 1)
	rounds := &ir.Func{Result: ir.Void, Body: append(append(ir.Block{}, s.Body...), s.Post...)}
	inner := map[*ir.Var]bool{}
	rounds.Body.Walk(func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.Declare:
			inner[s.Var] = true
		case *ir.Invoke:
			inner[s.Result] = true
		case *ir.Return:
			mark(x.result, x.returned-x.result+1)
		}
	})
	for _, f := range ir.Reach(rounds).Funcs {
		f.Body.Writes(func(v *ir.Var) {
			if v.Class.IsGlobal() || f == rounds && !inner[v] {
				mark(b.base[v], v.Type.Size())
			}
		})
	}
	var slots []int
	for slot, is := range changed {
		if is {
			slots = append(slots, slot)
		}
	}
	return slots
}
