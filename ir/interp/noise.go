package interp

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// The sources of noise.
const (
	rounding = iota
	steady   // its bound is known, so no gain applies
	quotient
	narrow // a colour that is read in 16 bits, as Ebitengine's are on OpenGL ES
	tie    // two numbers that come very near each other
	sources
)

// Mix is the strength of each source of noise in one run.
type Mix int

const (
	Plain Mix = iota
	// Loud and Louder have 4 and 16 times the error of arithmetic, as a compiler that reorders sums makes.
	Loud
	Louder
	// Calm has perfect filters, whose noise drowns a difference that is only rounding.
	Calm
	// Tied has errors in quotients alone, so that equal values stay equal.
	Tied
	// Coherent gives the same operands the same error everywhere, as one GPU does. Errors that a loop or a
	// neighbour repeats then add up or cancel, where others average out. Its filters work in fixed point,
	// so that near values become equal. Narrow is coherent too, with perfect filters of colours that have 16 bits.
	Coherent
	Narrow
	Silent
)

const noiseLength = 1 << lanes.HashBits

var silence [noiseLength + lanes.Count]uint32

// noise has random floats for each gain, the first between -1 and 1. Each noisy instruction reads from a random place.
var noise = sync.OnceValue(func() *[Louder + 1][]uint32 {
	source, tables := rand.New(rand.NewPCG(1, 2)), new([Louder + 1][]uint32)
	for range len(silence) {
		x := 2*source.Float32() - 1
		for gain := range tables {
			tables[gain] = append(tables[gain], math.Float32bits(x*float32(int(1)<<(2*gain))))
		}
	}
	return tables
})

func (m Mix) table(source uint32) []uint32 {
	switch {
	case m == Silent, (m == Calm || m == Narrow) && source == steady, m == Tied && source != quotient, m != Narrow && source == narrow, source == tie && m != Loud && m != Louder && m != Coherent:
		return silence[:]
	case m > Louder || source == steady:
		return noise()[Plain]
	}
	return noise()[m]
}

func (m Mix) isCoherent() bool { return m == Coherent || m == Narrow }

func isSilent(table []uint32) bool { return &table[0] == &silence[0] }

// noisy is a step that takes its random numbers from a place in its source's table.
type noisy struct {
	step   int32
	source uint32
}

// draw gives some steps the random numbers of their next run.
func (m *Machine) draw(b *binding, steps []noisy) {
	for _, n := range steps {
		b.Steps[n.step].C = (*lanes.Vector)(b.tables[n.source][m.random.Uint64()%noiseLength:])
	}
}

// coherently returns a noisy step, after those that make its random numbers from its operands.
func (m *Machine) coherently(s lanes.Step, source uint32) []lanes.Step {
	table := m.Mix.table(source)
	if s.C, s.MaskC = (*lanes.Vector)(table), lanes.Varying; isSilent(table) {
		return []lanes.Step{s}
	}
	drawn := home{index: int32(m.program.registers)}
	step := func(op lanes.Op, a, b, c home) lanes.Step {
		s := m.step(op, drawn, a, b, c)
		s.Table, s.Last, s.Fleeting = &table[0], noiseLength-1, true
		return s
	}
	onOperands := func(op lanes.Op, c home) lanes.Step {
		made := step(op, c, c, c)
		made.A, made.MaskA, made.B, made.MaskB = s.A, s.MaskA, s.B, s.MaskB
		return made
	}
	salt := m.spare(saltSetting)
	steps := []lanes.Step{onOperands(lanes.Hash, salt), step(lanes.Gather, drawn, salt, salt)}
	if s.Op == lanes.Jitter && source == steady {
		steps = append(steps[:1], step(lanes.Select, m.spare(oneWaySetting), m.spare(waySetting), drawn), steps[1], onOperands(lanes.OntoGrid, drawn))
	}
	s.C, _ = m.at(drawn)
	return append(steps, s)
}

// The settings of coherent noise, which follow the program's constants.
const (
	saltSetting   = iota
	oneWaySetting // true if filters round all values one way
	waySetting    // the place in the table that says which
	noiseSettings
)

func (m *Machine) spare(setting int) home {
	return home{index: int32(len(m.program.constants) + setting), uniform: true}
}

// Seed chooses the noise of the next run, once Mix is set. Coherent noise is the same in all the batches of a picture.
func (m *Machine) Seed(picture, batch uint64) {
	m.random.Seed(picture, batch)
	if salt := uint32(picture * 0x9e3779b97f4a7c15 >> 32); m.Mix.isCoherent() {
		m.fill(m.spare(saltSetting), salt)
		m.fill(m.spare(oneWaySetting), salt&1-1)
		m.fill(m.spare(waySetting), salt>>(32-lanes.HashBits))
	}
}
