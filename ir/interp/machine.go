package interp

import (
	"math"
	"math/rand/v2"
	"sync"
	"unsafe"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// Machine runs a Program on one batch of pixels at a time. It allocates nothing while it runs.
type Machine struct {
	program *Program
	code    []instruction
	memory  []uint32
	random  rand.PCG
}

type instruction struct {
	lanes.Operands
	kernel lanes.Kernel // nil for a jump
	op     lanes.Op
	target int32
}

// NewMachine gives the program memory to run in.
func (p *Program) NewMachine() *Machine {
	const cacheLine = 16 // in lanes
	// The spare vector lets the last constant be addressed as a whole one.
	memory := make([]uint32, (p.registers+1)*lanes.Count+len(p.constants)*lanes.Span+cacheLine)
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))/4%cacheLine:]
	m := &Machine{program: p, memory: memory, code: make([]instruction, len(p.code))}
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

// Output returns where each run leaves one of the program's outputs. Mask a lane's number before using it.
func (m *Machine) Output(output Value) (v *lanes.Vector, mask uint8) {
	return m.at(m.program.homes[output])
}

// Seed chooses the noise of the next run.
func (m *Machine) Seed(a, b uint64) { m.random.Seed(a, b) }

// Run runs the program once. It fails only if a loop goes on too long.
func (m *Machine) Run() *diag.Diagnostic {
	work := 0
	for pc := 0; pc < len(m.code); pc++ {
		in := &m.code[pc]
		switch {
		case in.kernel != nil:
			if in.op.IsNoisy() {
				in.C, in.MaskC = (*lanes.Vector)(noise()[m.random.Uint64()%noiseLength:]), lanes.Varying
			}
			in.kernel(&in.Operands)
		case in.op == opRepeat:
			if work += pc - int(in.target); work > maxWork {
				return m.program.files.New(diag.Limit, m.program.code[pc].loop, "this loop runs more than %d operations for one pixel", maxWork).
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

const noiseLength = 1 << 12

// noise is random floats between -1 and 1. Each noisy instruction reads from a random place in it.
var noise = sync.OnceValue(func() []uint32 {
	source := rand.New(rand.NewPCG(1, 2))
	table := make([]uint32, noiseLength+lanes.Count)
	for i := range table {
		table[i] = math.Float32bits(2*source.Float32() - 1)
	}
	return table
})
