package lanes

import (
	"slices"
	"unsafe"
)

// These steps steer Code, and compute nothing.
const (
	Nothing = OpCount + iota
	Skip    // jumps if the condition A holds in no lane
	Watch   // returns to the caller if it holds in any
	Stop    // returns to the caller

	StepKinds
)

// Step is one instruction.
type Step struct {
	entry, kernel uintptr // machine code: where the step starts, and what follows the loading of A if that comes first
	Operands
	// Jump is how many steps away a Skip lands, or the caller goes on after a Stop. It is 0 for the next.
	Jump int32
	Op   Op
	// Fleeting says that no step but the next reads the result, so that it need never reach Dst.
	Fleeting bool
	stores   bool
}

// Code is steps that end with a Stop. A vector kernel jumps straight to the next, so Go runs only where it is needed.
type Code struct {
	Steps []Step
	set   *instructionSet
}

// instructionSet is the kernels for one kind of processor.
type instructionSet struct {
	name string
	// kernels has addresses, by which operand a kernel takes from the registers in which the last left its result.
	kernels [StepKinds][3]uintptr
	// load fills those registers from A. It is 0 if they cannot hold a Vector, and then every operand is in memory.
	load uintptr
}

// Link prepares steps for this processor. Afterwards only their Table, and a C that is random, may be changed.
func Link(steps []Step) Code { return link(steps, instructionSets()[0]) }

func link(steps []Step, set *instructionSet) Code {
	landing := make([]bool, len(steps))
	for i, s := range steps {
		if s.Jump != 0 {
			landing[i+int(s.Jump)] = true
		}
	}
	for i := range steps {
		s := &steps[i]
		s.entry, s.stores = set.kernels[s.Op][0], true
		switch {
		case s.entry == 0:
			s.entry = set.kernels[Stop][0]
			continue
		case set.load == 0 || s.Op == Nothing || s.Op == Stop || s.Op == Ddy:
			continue
		}
		s.entry, s.kernel = set.load, s.entry
		if i == 0 || landing[i] {
			continue
		}
		before, operands := &steps[i-1], []*Vector{s.A, s.B, s.C}
		held := slices.Index(operands, before.Dst)
		if before.Op < OpCount && set.kernels[before.Op][0] != 0 && held >= 0 && set.kernels[s.Op][held] != 0 {
			s.entry = set.kernels[s.Op][held]
			before.stores = !before.Fleeting || s.Op == Watch || slices.Contains(operands[held+1:], before.Dst)
		}
	}
	return Code{steps, set}
}

// Mute turns a Watch into Nothing.
func (c Code) Mute(at int) { c.Steps[at].Op, c.Steps[at].entry = Nothing, c.set.kernels[Nothing][0] }

// Run starts at the first step, or where one that it returned leads. It returns the next Stop, or Watch that holds.
func (c Code) Run(at int) int {
	for ; ; at++ {
		s := &c.Steps[at]
		if s.entry != 0 {
			at += int((enter(s) - uintptr(unsafe.Pointer(s))) / unsafe.Sizeof(*s))
			if s = &c.Steps[at]; s.Op == Watch {
				return at
			}
		}
		switch {
		case s.Op < OpCount:
			portable[s.Op](&s.Operands)
		case s.Op == Stop || s.Op == Watch && s.holds():
			return at
		case s.Op == Skip && !s.holds():
			at += int(s.Jump) - 1
		}
	}
}

func (s *Step) holds() bool {
	return slices.ContainsFunc(s.A[:int(s.MaskA)+1], func(x uint32) bool { return int32(x) < 0 })
}
