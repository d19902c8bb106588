//go:build !amd64

package lanes

var goAlone = []*instructionSet{{name: "portable"}}

func instructionSets() []*instructionSet { return goAlone }

func enter(*Step) uintptr { panic("no step has machine code") }
