package interp

import (
	"math"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// ProbeKind is something that a run can report.
type ProbeKind uint16

const (
	Reached   ProbeKind = 1 << iota // one of the author's statements
	Steps                           // a component of the value that such a statement gives
	Rounds                          // a round of a loop
	Magnitude                       // the largest size yet of a component of a periodic function's argument, as a value that is the same in all lanes

	MakesNaN      // an operation, from operands that are numbers
	MakesInfinity // likewise, from finite ones
	DecidesOnNaN  // a comparison, a conversion, a lookup, min or max, on which GPUs then differ
	UsesUnset     // a variable that was never set
	Diverges      // a derivative, in a quad of which only a part runs the code
	OutOfRange    // an index, or texture coordinates

	Hazards = MakesNaN | MakesInfinity | DecidesOnNaN | UsesUnset | Diverges | OutOfRange
)

// Probe is a place in the code that reports to a Machine's observer.
type Probe struct {
	Kind      ProbeKind
	Pos       diag.Pos // in the author's code
	Stmt      ir.Stmt
	Op        ir.Op
	Component int

	record Value // the setting that holds what a Magnitude has reported
}

// probe reports a value in those of the active lanes in which cond holds.
func (b *Builder) probe(kind ProbeKind, p Probe, cond, value Value) {
	if b.Probes&kind == 0 || b.quiet > 0 {
		return
	}
	if mask := b.and(b.active, cond); mask != Zero {
		p.Kind = kind
		b.append(node{op: opProbe, a: mask, b: value, imm: uint32(len(b.probes))})
		b.probes = append(b.probes, p)
	}
}

// moveTo makes pos the place at hand if it is the author's, and returns the place before.
func (b *Builder) moveTo(pos diag.Pos) (before diag.Pos) {
	if before = b.pos; pos != 0 && b.Files.Authored(pos) {
		b.pos = pos
	}
	return before
}

func (b *Builder) isAuthored(s ir.Stmt) bool { return s.Position() != 0 && s.Position() == b.pos }

func (b *Builder) reach(s ir.Stmt) {
	if b.isAuthored(s) {
		b.probe(Reached, Probe{Pos: b.pos, Stmt: s}, True, Zero)
	}
}

// step reports the value of a statement, and returns it.
func (b *Builder) step(s ir.Stmt, values []Value) []Value {
	const longest = 16 // a matrix
	for i := 0; b.Probes&Steps != 0 && b.isAuthored(s) && i < min(len(values), longest); i++ {
		b.probe(Steps, Probe{Pos: b.pos, Stmt: s, Component: i}, True, values[i])
	}
	return values
}

func (b *Builder) anyOf(test func(Value) Value, lists ...[]Value) Value {
	found := Zero
	for _, values := range lists {
		for _, v := range values {
			found = b.or(found, test(v))
		}
	}
	return found
}

// beyond returns the lanes in which a float is larger in size than a limit, or NaN.
func (b *Builder) beyond(v, limit Value) Value { return b.emit(lanes.Beyond, True, v, limit) }

func (b *Builder) isNaN(v Value) Value { return b.beyond(v, b.Float(float32(math.Inf(1)))) }

// AnyNotFinite returns the lanes in which one of some floats is NaN or infinite.
func (b *Builder) AnyNotFinite(values []Value) Value { return b.anyOf(b.notFinite, values) }

func (b *Builder) notFinite(v Value) Value {
	return b.beyond(v, b.Float(math.MaxFloat32))
}

// watch reports what an operation does that later questions ask about.
func (b *Builder) watch(e *ir.Expr, args [][]Value, result []Value) {
	if len(args) == 0 || !e.Type.IsNumeric() || !e.Type.Scalar.IsFloat() {
		return
	}
	if e.Op.IsPeriodic() && b.Files.Authored(e.Pos) {
		for i, v := range args[0] {
			if e.Op == ir.Fmod {
				v = b.op2(lanes.Div, v, args[1][i])
			}
			b.measure(Probe{Pos: e.Pos, Op: e.Op}, v)
		}
	}
	switch e.Op {
	case ir.Div, ir.Fmod, ir.Rcp, ir.Sqrt, ir.Rsqrt, ir.Pow, ir.Exp, ir.Exp2, ir.Log, ir.Log2, ir.Log10, ir.Asin, ir.Acos, ir.Normalize, ir.SmoothStep:
		if b.Probes&Hazards != 0 {
			b.seldom(b.AnyNotFinite(result), func() {
				p, fresh := Probe{Pos: b.pos, Op: e.Op}, b.not(b.anyOf(b.notFinite, args...))
				b.probe(MakesInfinity, p, fresh, Zero)
				b.probe(MakesNaN, p, b.and(fresh, b.anyOf(b.isNaN, result)), Zero)
			})
		}
	}
}

// seldom emits probes that only the lanes of cond can set off, so that one test skips them all.
func (b *Builder) seldom(cond Value, probes func()) {
	if b.quiet == 0 && b.and(b.active, cond) != Zero {
		flatten := b.flatten
		b.flatten = false // they give no value that a derivative needs
		b.masked(cond, probes)
		b.flatten = flatten
	}
}

// measure reports only the batches that set a record, which soon are few.
func (b *Builder) measure(p Probe, v Value) {
	if b.Probes&Magnitude == 0 {
		return
	}
	p.record = b.append(node{op: opSetting, imm: math.MaxUint32})
	b.probe(Magnitude, p, b.beyond(v, p.record), v)
}

// report tells the observer of a probe.
func (m *Machine) report(p *Probe, mask, value View) (again bool) {
	if p.Kind == Magnitude {
		largest := uint32(max(int32(m.Output(p.record).At(0)), 0))
		for lane := range lanes.Count {
			if size := value.At(lane) & mask.At(lane) &^ signBit; size < math.Float32bits(math.MaxFloat32) {
				largest = max(largest, size)
			}
		}
		m.Set(p.record, largest)
		value = m.Output(p.record)
	}
	return m.Observe(p, mask, value)
}

// anything returns a number that differs from run to run, in all of its digits.
func (b *Builder) anything() Value {
	return b.append(node{op: lanes.Wild, a: b.Float(float32(math.NaN())), imm: steady})
}

// Decide is for a float that something is decided by. GPUs differ on what NaN then does, so under noise it is any number.
func (b *Builder) Decide(v Value) Value {
	if bits, known := b.Constant(v); known && !math.IsNaN(ir.Float.Decode(bits)) || b.quiet > 0 {
		return v
	}
	if b.Probes&DecidesOnNaN != 0 {
		b.probe(DecidesOnNaN, Probe{Pos: b.pos}, b.isNaN(v), Zero)
	}
	if !b.Noise {
		return v
	}
	return b.intern(node{op: lanes.Wild, a: v, imm: steady})
}

// derivative returns d, which is undefined where only some pixels of a quad run the code.
func (b *Builder) derivative(d Value) Value {
	if !b.noisy() && b.Probes&Diverges == 0 || b.isConstant(d) {
		return d
	}
	split := func(mask Value) Value {
		one := b.and(mask, b.Float(1))
		across := b.or(b.op1(lanes.Ddx, one), b.op1(lanes.Ddy, one))
		return b.not(b.op2(lanes.IntEqual, b.or(across, b.op1(lanes.Ddx, b.op1(lanes.Ddy, one))), Zero))
	}
	b.probe(Diverges, Probe{Pos: b.pos}, split(b.active), Zero)
	if !b.noisy() {
		return d
	}
	// OpenGL need not keep a discarded pixel running either.
	return b.choose(split(b.and(b.active, b.not(b.Discarded()))), b.anything(), d)
}

// neverSet returns what a new variable holds: zeros, on every target. Unity promises nothing, so their use is watched.
func (b *Builder) neverSet(t *ir.Type) []Value {
	if b.Probes&UsesUnset == 0 && !(b.Foreign && b.noisy()) || b.defining > 0 {
		return nil
	}
	values := make([]Value, t.Size())
	for i := range values {
		if b.Noise && t.IsNumeric() && t.Scalar.IsFloat() {
			values[i] = b.anything()
		} else if !b.Noise {
			values[i] = b.append(node{op: opConstant})
			b.unsetIn[values[i]] = True
		}
	}
	return values
}

// Use marks values as computed with, and not just copied. It replaces those that were never set by plain zeros.
func (b *Builder) Use(values []Value) {
	for i := 0; len(b.unsetIn) > 0 && i < len(values); i++ {
		if unset := b.unsetIn[values[i]]; unset != Zero {
			b.probe(UsesUnset, Probe{Pos: b.pos}, unset, Zero)
			if b.isConstant(values[i]) {
				values[i] = Zero
			}
		}
	}
}
