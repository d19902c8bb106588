package interp

import (
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// Program is finished lane code. It is immutable: each goroutine runs it on a Machine of its own.
type Program struct {
	code      []step
	homes     []home // by Value
	registers int
	constants []uint32 // settings have a place among them too
	tables    [][]uint32
	probes    []Probe
	files     *diag.Files
}

// Loops reports whether any loop is left that was not unrolled.
func (p *Program) Loops() bool {
	return slices.ContainsFunc(p.code, func(s step) bool { return s.op == opRepeat })
}

// workOf counts operations. Processors divide integers one at a time, so that counts as several.
func workOf(code []step) (work uint32) {
	const division = 16
	for _, s := range code {
		if work++; s.op == lanes.IntDiv || s.op == lanes.UintDiv {
			work += division - 1
		}
	}
	return work
}

// step is one instruction, before it is bound to a Machine's memory.
type step struct {
	node
	dst    Value
	target int      // where a jump goes
	loop   diag.Pos // of an opRepeat
	turn   int32    // of a noisy step, among those that an opDraw serves; of that, how many they are
	// fleeting means that only the next step reads dst.
	fleeting bool
}

// home is where a value is kept: in a register, or among the constants.
type home struct {
	index   int32
	uniform bool
	placed  bool
}

// A region is skipped only if testing its mask is cheaper than running it.
const shortestSkipped = 4

// Finish drops the code that the outputs do not need, and gives the rest its registers.
func (b *Builder) Finish(outputs ...Value) *Program {
	roots := slices.Clone(outputs)
	for v, n := range b.nodes {
		if n.op == opProbe {
			roots = append(roots, Value(v))
		}
	}
	live := b.needed(roots, true)
	b.fuse(live, outputs)
	p := &Program{code: chain(b.schedule(live), len(b.nodes)), homes: make([]home, len(b.nodes)), tables: b.tables, files: b.Files, probes: b.probes}
	b.allocate(p, outputs)
	return p
}

// fuse turns a product that only one sum uses into part of that sum, which saves a trip through memory.
func (b *Builder) fuse(live []bool, outputs []Value) {
	uses := make([]int32, len(b.nodes))
	for _, v := range outputs {
		uses[v]++
	}
	for v, n := range b.nodes {
		if live[v] {
			uses[n.a]++
			uses[n.b]++
			uses[n.c]++
		}
	}
	for v, n := range b.nodes {
		if !live[v] || n.op != lanes.Add {
			continue
		}
		for _, pair := range [][2]Value{{n.b, n.a}, {n.a, n.b}} {
			if product := b.nodes[pair[0]]; product.op == lanes.Mul && uses[pair[0]] == 1 && b.within[pair[0]] == b.within[v] {
				b.nodes[v], live[pair[0]] = node{op: lanes.MulAdd, a: product.a, b: product.b, c: pair[1]}, false
				break
			}
		}
	}
}

func (b *Builder) schedule(live []bool) []step {
	var code []step
	opened := map[Value]int{}
	for i, n := range b.nodes {
		switch v := Value(i); {
		case n.op == opLeave && live[n.a]:
			start := opened[n.a]
			code[start].target = len(code)
			if len(code)-start <= shortestSkipped && code[len(code)-1].op < lanes.OpCount {
				code[start].op = opLeave // does nothing
			}
		case n.op == opRepeat && live[n.a]:
			first := b.nodes[n.a].b
			for carried := first - Value(b.nodes[first].imm); carried < first; carried++ {
				if live[carried] && b.nodes[carried].b != carried {
					code = append(code, step{node: node{op: lanes.Move, a: b.nodes[carried].b}, dst: carried})
				}
			}
			code = append(code, step{node: node{op: opRepeat, imm: workOf(code[opened[n.a]:])}, target: opened[n.a], loop: b.loops[first]})
			code[opened[n.a]].target = len(code)
		case !live[v] || n.isLeaf() || n.op == opLoop:
		case n.op == opEnter || n.op == opWhile:
			opened[v] = len(code)
			code = append(code, step{node: node{op: n.op, a: n.a}})
		case n.op == opCarried:
			code = append(code, step{node: node{op: lanes.Move, a: n.a}, dst: v})
		default:
			code = append(code, step{node: n, dst: v})
		}
	}
	return code
}

// lastUses finds the step after which each value's register is free.
func lastUses(code []step, values int, outputs []Value) []int {
	defined, last := make([]int, values), make([]int, values)
	var loops []int // the opWhile of each open loop
	for i, s := range code {
		if s.op == opWhile {
			loops = append(loops, i)
		}
		if defined[s.dst] == 0 {
			defined[s.dst] = i + 1
		}
		for _, v := range [...]Value{s.a, s.b, s.c, s.dst} {
			last[v] = max(last[v], i)
			for _, start := range loops {
				if defined[v] <= start { // made before the loop, so every round needs it
					last[v] = max(last[v], code[start].target-1)
					break
				}
			}
		}
		if s.op == opRepeat {
			loops = loops[:len(loops)-1]
		}
	}
	for _, v := range outputs {
		last[v] = len(code)
	}
	return last
}

func (b *Builder) allocate(p *Program, outputs []Value) {
	last := lastUses(p.code, len(b.nodes), outputs)
	place := func(v Value) {
		switch {
		case p.homes[v].placed || !b.nodes[v].isLeaf():
		case b.nodes[v].op == opInput:
			p.homes[v] = home{int32(p.registers), false, true}
			p.registers++
		default:
			p.homes[v] = home{int32(len(p.constants)), true, true}
			p.constants = append(p.constants, b.nodes[v].imm)
		}
	}
	for _, v := range outputs {
		place(v)
	}
	for _, s := range p.code {
		place(s.a)
		place(s.b)
		place(s.c)
	}
	var free []int // the most recently freed is likeliest to be in the cache
	freedAt := make([][]int, len(p.code)+1)
	for i, s := range p.code {
		inPlace := s.op != lanes.Ddx && s.op != lanes.Ddy
		if inPlace {
			free = append(free, freedAt[i]...)
			freedAt[i] = nil
		}
		if s.op < lanes.OpCount && !p.homes[s.dst].placed {
			if len(free) == 0 {
				free = append(free, p.registers)
				p.registers++
			}
			register := free[len(free)-1]
			p.homes[s.dst], free = home{int32(register), false, true}, free[:len(free)-1]
			freedAt[last[s.dst]] = append(freedAt[last[s.dst]], register)
			p.code[i].fleeting = last[s.dst] == i+1 && s.op != lanes.Move
		}
		free = append(free, freedAt[i]...)
	}
}
