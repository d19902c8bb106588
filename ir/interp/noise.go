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
	Silent
)

const noiseLength = 1 << 12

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
	case m == Silent, m == Calm && source == steady, m == Tied && source != quotient:
		return silence[:]
	case m > Louder || source == steady:
		return noise()[Plain]
	}
	return noise()[m]
}
