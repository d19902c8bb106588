package interp

import "github.com/shaderport/shaderport/ir/interp/lanes"

// binding is a Program's steps, on one Machine's memory and with one Mix of noise.
type binding struct {
	*linked
	tables [sources][]uint32
}

// linked is shared by the mixes that are not coherent, since they differ only in their tables.
type linked struct {
	lanes.Code
	origins []origin // of each step but the last
	noisy   []noisy  // in the order in which they draw
}

type origin struct{ step, firstNoisy int32 }

func (m *Machine) bound() *binding {
	if b := m.bindings[m.Mix]; b != nil {
		return b
	}
	b := new(binding)
	for mix, other := range m.bindings {
		if other != nil && !Mix(mix).isCoherent() && !m.Mix.isCoherent() {
			b.linked = other.linked
		}
	}
	if b.linked == nil {
		b.linked = m.link()
	}
	for source := 0; b.noisy != nil && source < sources; source++ {
		b.tables[source] = m.Mix.table(uint32(source))
	}
	m.bindings[m.Mix] = b
	return b
}

func (m *Machine) step(op lanes.Op, dst, a, b, c home) lanes.Step {
	s := lanes.Step{Op: op, Operands: lanes.Operands{Lanes: lanes.Count}}
	s.Dst, _ = m.at(dst)
	s.A, s.MaskA = m.at(a)
	s.B, s.MaskB = m.at(b)
	s.C, s.MaskC = m.at(c)
	return s
}

func steering(op lanes.Op) lanes.Op {
	switch op {
	case opEnter, opWhile:
		return lanes.Skip
	case opProbe:
		return lanes.Watch
	case opRepeat, opDraw:
		return lanes.Stop
	}
	return op
}

func (m *Machine) link() *linked {
	p, firstNoisy := m.program, 0
	l := &linked{origins: make([]origin, 0, len(p.code))}
	steps, starts := make([]lanes.Step, 0, len(p.code)+1), make([]int, len(p.code)+1)
	for i, s := range p.code {
		in := m.step(steering(s.op), p.homes[s.dst], p.homes[s.a], p.homes[s.b], p.homes[s.c])
		switch in.Fleeting = s.fleeting; {
		case s.op == opLeave, s.op == opDraw && m.Mix.isCoherent():
		case s.op == opDraw:
			firstNoisy, l.noisy = len(l.noisy), append(l.noisy, make([]noisy, s.turn)...)
			steps = append(steps, in)
		case s.op.IsNoisy() && m.Mix.isCoherent():
			if len(steps) > 0 { // each operand is now read again
				steps[len(steps)-1].Fleeting = false
			}
			steps = append(steps, m.coherently(in, s.imm)...)
		case s.op.IsNoisy():
			l.noisy[firstNoisy+int(s.turn)], in.MaskC = noisy{int32(len(steps)), s.imm}, lanes.Varying
			steps = append(steps, in)
		case s.op == lanes.Gather:
			in.Table, in.Last = &p.tables[s.imm][0], uint32(len(p.tables[s.imm])-1)
			fallthrough
		default:
			steps = append(steps, in)
		}
		for starts[i+1] = len(steps); len(l.origins) < len(steps); {
			l.origins = append(l.origins, origin{int32(i), int32(firstNoisy)})
		}
	}
	for i, s := range p.code {
		if s.jumps() {
			steps[starts[i]].Jump = int32(starts[s.target] - starts[i])
		}
	}
	l.Code = lanes.Link(append(steps, lanes.Step{Op: lanes.Stop}))
	return l
}
