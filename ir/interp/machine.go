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

	program  *Program
	memory   []uint32
	random   rand.PCG
	bindings [Silent + 1]*binding // those of the mixes that have run
}

// NewMachine gives the program memory to run in.
func (p *Program) NewMachine() *Machine {
	const cacheLine = 16 // in lanes
	// One more register is for coherent noise. A spare vector lets the last constant be addressed as a whole one.
	memory := make([]uint32, (p.registers+2)*lanes.Count+(len(p.constants)+noiseSettings)*lanes.Span+cacheLine)
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))/4%cacheLine:]
	m := &Machine{MaxWork: MaxWork, program: p, memory: memory}
	for i, bits := range p.constants {
		m.fill(home{index: int32(i), uniform: true}, bits)
	}
	return m
}

func (m *Machine) at(h home) (*lanes.Vector, uint8) {
	if h.uniform {
		return (*lanes.Vector)(m.memory[(m.program.registers+1)*lanes.Count+int(h.index)*lanes.Span:]), 0
	}
	return (*lanes.Vector)(m.memory[int(h.index)*lanes.Count:]), lanes.Varying
}

func (m *Machine) fill(h home, bits uint32) {
	v, _ := m.at(h)
	for i := range lanes.Span {
		v[i] = bits
	}
}

// Set gives a setting its value.
func (m *Machine) Set(setting Value, bits uint32) {
	if h := m.program.homes[setting]; h.placed {
		m.fill(h, bits)
	}
}

// Input returns the lanes to fill for an input, or nil if the program does not read it.
func (m *Machine) Input(input Value) *lanes.Vector {
	h := m.program.homes[input]
	if !h.placed {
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

// Run runs the program once. It fails only if a loop goes on too long.
func (m *Machine) Run() *diag.Diagnostic {
	m.Work = 0
	b := m.bound()
	for at := b.Run(0); at < len(b.Steps)-1; at = b.Run(at) {
		in, origin := &b.Steps[at], b.origins[at]
		switch s := &m.program.code[origin.step]; s.op {
		case opDraw:
			m.draw(b, b.noisy[origin.firstNoisy:][:s.turn])
		case opProbe:
			if !m.report(&m.program.probes[s.imm], View{in.A, in.MaskA}, View{in.B, in.MaskB}) {
				b.Mute(at)
			}
		case opRepeat:
			if m.Work += int(s.imm); m.Work > m.MaxWork {
				return m.program.files.New(diag.Limit, s.loop, "this loop runs more than %d operations for one pixel", m.MaxWork).
					WithHint("if its end depends on a value that a script sets, give that value with --set")
			}
			at += int(in.Jump) - 1
		}
		at++
	}
	return nil
}
