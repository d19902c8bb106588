package lanes

import (
	"sync"

	"golang.org/x/sys/cpu"
)

// instructionSets returns those that this processor runs, the fastest first.
var instructionSets = sync.OnceValue(func() (sets []*instructionSet) {
	add := func(name string, list func(*instructionSet)) {
		sets = append(sets, &instructionSet{name: name})
		list(sets[len(sets)-1])
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL {
		add("AVX-512", listAVX512)
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		add("AVX2", listAVX2)
	}
	return append(sets, &instructionSet{name: "portable"})
})
