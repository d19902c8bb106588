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

const (
	noiseBits   = 12
	noiseLength = 1 << noiseBits
)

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

// drawNoise gives an instruction the random numbers of its next run.
func (m *Machine) drawNoise(in *instruction) {
	table := m.Mix.table(uint32(in.target))
	if in.MaskC = lanes.Varying; m.Mix != Coherent && m.Mix != Narrow || &table[0] == &silence[0] {
		in.C = (*lanes.Vector)(table[m.random.Uint64()%noiseLength:])
		return
	}
	in.C = &m.drawn
	for i := range m.drawn {
		a, b := in.A[uint8(i)&in.MaskA], in.B[uint8(i)&in.MaskB]
		// A sum, so that the order of the operands is of no account.
		m.drawn[i] = table[(m.scramble(a)+m.scramble(b))*0x85ebca6b>>(32-noiseBits)]
		if in.op == lanes.Jitter && in.target == steady {
			if m.salt&1 == 0 { // one way of rounding for all values
				m.drawn[i] = table[m.salt>>(32-noiseBits)]
			}
			m.drawn[i] = math.Float32bits(ontoGrid(math.Float32frombits(a), math.Float32frombits(b), math.Float32frombits(m.drawn[i])))
		}
	}
}

func (m *Machine) scramble(x uint32) uint32 {
	x = (x&^signBit ^ m.salt) * 0x9e3779b1
	return x ^ x>>15
}

// ontoGrid returns the share of a step that takes x to a whole number of steps, up or down as a random number says.
// For a step of 0 it is NaN, which moves nothing.
func ontoGrid(x, step, random float32) float32 {
	steps := float64(x) / float64(step)
	return float32(math.Floor(steps+0.5+float64(0.49*random)) - steps)
}
