package interp

import (
	"math/rand/v2"
	"unsafe"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// Machine runs a Program on one batch of pixels at a time. It allocates nothing while it runs.
type Machine struct {
	// Observe is told of each probe whose mask has a lane, until it returns false for that probe.
	Observe func(p *Probe, mask, value View) (again bool)
	// Mix says which noise the next run has.
	Mix Mix
	// MaxWork is how many operations one run may spend in loops.
	MaxWork int
	// Work is how many the last run did.
	Work int

	program *Program
	code    []instruction
	memory  []uint32
	random  rand.PCG
	salt    uint32 // of coherent noise
	drawn   lanes.Vector
}

type instruction struct {
	lanes.Operands
	kernel lanes.Kernel // nil for a jump
	op     lanes.Op
	target int32 // of a jump; for a probe, its index; for noise, its source
}

// NewMachine gives the program memory to run in.
func (p *Program) NewMachine() *Machine {
	const cacheLine = 16 // in lanes
	// The spare vector lets the last constant be addressed as a whole one.
	memory := make([]uint32, (p.registers+1)*lanes.Count+len(p.constants)*lanes.Span+cacheLine)
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))/4%cacheLine:]
	m := &Machine{MaxWork: MaxWork, program: p, memory: memory, code: make([]instruction, len(p.code))}
	for i, bits := range p.constants {
		m.fill(home{i, true}, bits)
	}
	for i, s := range p.code {
		in := &m.code[i]
		in.op, in.target, in.Lanes = s.op, int32(s.target), lanes.Count
		in.Dst, _ = m.at(p.homes[s.dst])
		in.A, in.MaskA = m.at(p.homes[s.a])
		in.B, in.MaskB = m.at(p.homes[s.b])
		in.C, in.MaskC = m.at(p.homes[s.c])
		if s.op == opProbe || s.op.IsNoisy() && s.op < lanes.OpCount {
			in.target = int32(s.imm)
		}
		if s.op == lanes.Gather {
			in.Table, in.Last = &p.tables[s.imm][0], uint32(len(p.tables[s.imm])-1)
		}
		if s.op < lanes.OpCount {
			in.kernel = s.op.Fastest()
		}
	}
	return m
}

func (m *Machine) at(h home) (*lanes.Vector, uint8) {
	if h.uniform {
		return (*lanes.Vector)(m.memory[m.program.registers*lanes.Count+h.index*lanes.Span:]), 0
	}
	return (*lanes.Vector)(m.memory[h.index*lanes.Count:]), lanes.Varying
}

func (m *Machine) fill(h home, bits uint32) {
	v, _ := m.at(h)
	for i := range lanes.Span {
		v[i] = bits
	}
}

// Set gives a setting its value.
func (m *Machine) Set(setting Value, bits uint32) {
	if h, used := m.program.homes[setting]; used {
		m.fill(h, bits)
	}
}

// Input returns the lanes to fill for an input, or nil if the program does not read it.
func (m *Machine) Input(input Value) *lanes.Vector {
	h, used := m.program.homes[input]
	if !used {
		return nil
	}
	v, _ := m.at(h)
	return v
}

// View is a value's lanes.
type View struct {
	vector *lanes.Vector
	mask   uint8
}

// At returns one lane.
func (v View) At(lane int) uint32 { return v.vector[uint8(lane)&v.mask] }

// Row returns one row of lanes.
func (v View) Row(y int) []uint32 { return v.vector[y*lanes.Width&int(v.mask):][:lanes.Width] }

// Output returns where each run leaves one of the program's outputs.
func (m *Machine) Output(output Value) View {
	vector, mask := m.at(m.program.homes[output])
	return View{vector, mask}
}

// Seed chooses the noise of the next run. Coherent noise is the same in all the batches of a picture.
func (m *Machine) Seed(picture, batch uint64) {
	m.random.Seed(picture, batch)
	m.salt = uint32(picture * 0x9e3779b97f4a7c15 >> 32)
}

// Run runs the program once. It fails only if a loop goes on too long.
func (m *Machine) Run() *diag.Diagnostic {
	m.Work = 0
	for pc := 0; pc < len(m.code); pc++ {
		in := &m.code[pc]
		switch {
		case in.kernel != nil:
			if in.op.IsNoisy() {
				m.drawNoise(in)
			}
			in.kernel(&in.Operands)
		case in.op == opProbe:
			if in.anyActive() && !m.Observe(&m.program.probes[in.target], View{in.A, in.MaskA}, View{in.B, in.MaskB}) {
				in.op = opLeave
			}
		case in.op == opRepeat:
			if m.Work += pc - int(in.target); m.Work > m.MaxWork {
				return m.program.files.New(diag.Limit, m.program.code[pc].loop, "this loop runs more than %d operations for one pixel", m.MaxWork).
					WithHint("if its end depends on a value that a script sets, give that value with --set")
			}
			pc = int(in.target) - 1
		case in.op != opLeave && !in.anyActive():
			pc = int(in.target) - 1
		}
	}
	return nil
}

func (in *instruction) anyActive() bool {
	if in.MaskA == 0 {
		return in.A[0] != 0
	}
	return lanes.Any(in.A)
}
