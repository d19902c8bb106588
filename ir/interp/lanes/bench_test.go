package lanes

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

// BenchmarkKernels times a step that takes one operand from the step before.
func BenchmarkKernels(b *testing.B) {
	const length = 64
	source, memory := rand.New(rand.NewPCG(1, 1)), make([]uint32, 4*Count)
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))/4%16:]
	for i := range memory {
		memory[i] = bits(1 + source.Float32()/1024)
	}
	vector := func(n int) *Vector { return (*Vector)(memory[n*Count:]) }
	for _, set := range instructionSets() {
		for op := range OpCount {
			b.Run(fmt.Sprint(set.name, "/", op), func(b *testing.B) {
				o := Operands{Dst: vector(0), A: vector(0), B: vector(1), C: vector(2), MaskA: Varying, MaskB: Varying, MaskC: Varying, Lanes: Count, Table: &memory[0], Last: Count}
				code := link(append(slices.Repeat([]Step{{Op: op, Operands: o, Fleeting: true}}, length), Step{Op: Stop}), set)
				for b.Loop() {
					code.Run(0)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*length), "ns/step")
			})
		}
	}
}
