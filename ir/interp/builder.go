// Package interp runs IR on batches of pixels.
//
// A Builder executes the IR symbolically. It inlines every call, splits every value into scalars, takes uniforms
// as constants, folds what it can, and turns branches into masks. What is left is flat code over the primitives
// of package lanes, which a Machine runs. Folding a constant expression is the case in which nothing is left.
package interp

import (
	"math"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// The limits that docs/limits.md states.
const (
	maxNodes = 1 << 20 // operations in a pass, with every call inlined
	MaxWork  = 1 << 25 // operations that one pixel runs
)

// Value is one scalar in every lane.
type Value int32

// These constants are in every Builder.
const (
	Zero Value = iota // also false
	True
	unset // a result that is not returned yet, so any value will do
)

// Kinds of node, beside the primitives.
const (
	opConstant = lanes.StepKinds + iota
	opInput    // the caller fills every lane
	opSetting  // the caller gives one value for all lanes
	opCarried  // a variable that a loop changes: a before it, b after each round
	opEnter    // a region starts: skip it if mask a is empty
	opLeave    // it ends
	opLoop     // a loop's first node, right after its imm carried values
	opWhile    // leave the loop if mask a is empty
	opProbe    // tell the observer of value b in the lanes of mask a
	opRepeat   // go back to the loop's first node
	opDraw     // draw the noise of the steps up to the next jump or landing
)

type node struct {
	op      lanes.Op
	a, b, c Value
	imm     uint32 // a constant's bits, a Gather's table, a probe's index, a source of noise, or the work of a loop's round
}

// Options say what the code is specialised for.
type Options struct {
	Support ir.Compiler
	Files   *diag.Files
	// Uniform gives a uniform's scalars. If it is nil, uniforms are settings.
	Uniform func(*ir.Var) []uint32
	// Texture gives a texture's pixels. If it is nil, all textures are blank.
	Texture func(*ir.Texture) *Texture
	// Noise adds a GPU's error to every inexact operation.
	Noise bool
	// Foreign noise is for a picture from another compiler, in which a variable that was never set may hold anything.
	Foreign bool
	// Grain spares the operations on uniforms alone, whose error shifts the whole picture and does not roughen it.
	Grain bool
	// Half reports whether half and fixed have 16 bits at a position. If it is nil, they never do.
	Half func(diag.Pos) bool
	// Probes are the things to tell a Machine's observer of.
	Probes ProbeKind
}

// Builder turns IR into lane code. Its methods panic with a *diag.Diagnostic past a limit.
type Builder struct {
	Options
	nodes   []node
	within  []Value // each node's innermost opEnter or opWhile, or Zero
	region  Value
	known   map[node]Value // what can be reused at this point of the code
	learned []node         // its keys, oldest first
	tables  [][]uint32
	loops   map[Value]diag.Pos
	scratch [4]lanes.Vector

	variables
	active      Value // the lanes that run the code at hand
	flatten     bool  // derivatives need every lane's values, so no region is skipped
	quiet       int   // inside code whose error is accounted for as a whole
	defining    int   // inside the definition of an intrinsic
	probes      []Probe
	unsetIn     map[Value]Value // the lanes in which a value comes from a variable that was never set
	steps       int
	pos         diag.Pos
	definitions map[definition]*ir.Func
}

// NewBuilder starts an empty program.
func NewBuilder(options Options) *Builder {
	b := &Builder{Options: options, known: map[node]Value{}, loops: map[Value]diag.Pos{}, unsetIn: map[Value]Value{}, active: True}
	b.variables = newVariables()
	b.definitions = map[definition]*ir.Func{}
	b.Bits(0)
	b.Bits(math.MaxUint32)
	b.append(node{op: opConstant})
	return b
}

func (b *Builder) append(n node) Value {
	if len(b.nodes) >= maxNodes {
		panic(b.tooLarge())
	}
	b.nodes, b.within = append(b.nodes, n), append(b.within, b.region)
	return Value(len(b.nodes) - 1)
}

func (b *Builder) tooLarge() *diag.Diagnostic {
	return b.Files.New(diag.Limit, b.pos, "with every call inlined, the pass has more than %d operations", maxNodes)
}

func (b *Builder) intern(n node) Value {
	v, ok := b.known[n]
	if !ok {
		v = b.append(n)
		if b.known[n] = v; n.op != opConstant {
			b.learned = append(b.learned, n)
		}
	}
	return v
}

// forget makes what was computed since a mark unavailable, because that code may not have run.
func (b *Builder) forget(mark int) {
	for _, n := range b.learned[mark:] {
		delete(b.known, n)
	}
	b.learned = b.learned[:mark]
}

// Bits returns a constant.
func (b *Builder) Bits(bits uint32) Value { return b.intern(node{op: opConstant, imm: bits}) }

// Float returns a float constant.
func (b *Builder) Float(x float32) Value { return b.Bits(math.Float32bits(x)) }

// Input returns a value whose lanes the caller fills before each run.
func (b *Builder) Input() Value { return b.append(node{op: opInput}) }

// Setting returns a value that the caller sets, the same in all lanes.
func (b *Builder) Setting() Value { return b.append(node{op: opSetting}) }

// Constant returns v's bits if they are known now.
func (b *Builder) Constant(v Value) (bits uint32, ok bool) {
	return b.nodes[v].imm, b.nodes[v].op == opConstant
}

func (b *Builder) isConstant(v Value) bool { return b.nodes[v].op == opConstant }

// emit applies a primitive. Operands that it does not take are Zero.
func (b *Builder) emit(op lanes.Op, x, y, z Value) Value {
	if b.isConstant(x) && b.isConstant(y) && b.isConstant(z) {
		if bits, ok := b.fold(op, b.nodes[x].imm, b.nodes[y].imm, b.nodes[z].imm); ok {
			return b.Bits(bits)
		}
	}
	if commutes(op) && b.isConstant(x) {
		x, y = y, x
	}
	if v, ok := b.simplify(op, x, y, z); ok {
		return v
	}
	return b.intern(node{op: op, a: x, b: y, c: z})
}

func (b *Builder) fold(op lanes.Op, x, y, z uint32) (bits uint32, ok bool) {
	if !op.IsNoisy() {
		return op.Apply(&b.scratch, x, y, z), true
	}
	bits = op.Apply(&b.scratch, x, y, math.Float32bits(1))
	return bits, bits == op.Apply(&b.scratch, x, y, math.Float32bits(-1))
}

func commutes(op lanes.Op) bool {
	switch op {
	case lanes.Add, lanes.Mul, lanes.NoisyAdd, lanes.NoisyMul, lanes.IntAdd, lanes.IntMul, lanes.And, lanes.Or, lanes.Xor:
		return true
	}
	return false
}

// simplify applies identities. A constant operand of a commutative primitive is y.
func (b *Builder) simplify(op lanes.Op, x, y, z Value) (Value, bool) {
	bits, constant := b.Constant(y)
	switch op {
	case lanes.Add, lanes.Sub, lanes.NoisyAdd, lanes.Jitter, lanes.IntAdd, lanes.IntSub, lanes.ShiftLeft, lanes.ShiftRight, lanes.ShiftSigned:
		return x, y == Zero
	case lanes.Mul, lanes.NoisyMul, lanes.Div:
		return x, constant && bits == math.Float32bits(1)
	case lanes.IntMul:
		return x, constant && bits == 1
	case lanes.Xor:
		if inner := b.nodes[x]; inner.op == lanes.Xor && inner.b == y {
			return inner.a, true
		}
		return x, y == Zero
	case lanes.And, lanes.Or:
		absorbing, neutral := Zero, True
		if op == lanes.Or {
			absorbing, neutral = True, Zero
		}
		if y == absorbing || b.opposite(x, y) || b.opposite(y, x) {
			return absorbing, true
		}
		if test := b.nodes[y]; op == lanes.And && test.op == lanes.Beyond && test.a == True && x != y {
			return b.emit(lanes.Beyond, x, test.b, test.c), true
		}
		return x, y == neutral || x == y
	case lanes.Select:
		return b.simplifySelect(x, y, z)
	}
	return 0, false
}

func (b *Builder) opposite(x, y Value) bool { return b.nodes[x] == node{op: lanes.Xor, a: y, b: True} }

func (b *Builder) simplifySelect(cond, yes, no Value) (Value, bool) {
	switch {
	case cond == True || yes == no || no == unset:
		return yes, true
	case cond == Zero || yes == unset:
		return no, true
	case b.nodes[cond].op == lanes.Xor && b.nodes[cond].b == True:
		return b.choose(b.nodes[cond].a, no, yes), true
	case no == Zero || no == cond:
		return b.and(cond, yes), true
	case yes == True || yes == cond:
		return b.or(cond, no), true
	}
	return 0, false
}

func (b *Builder) op1(op lanes.Op, x Value) Value    { return b.emit(op, x, Zero, Zero) }
func (b *Builder) op2(op lanes.Op, x, y Value) Value { return b.emit(op, x, y, Zero) }
func (b *Builder) and(x, y Value) Value              { return b.op2(lanes.And, x, y) }
func (b *Builder) or(x, y Value) Value               { return b.op2(lanes.Or, x, y) }
func (b *Builder) not(x Value) Value                 { return b.op2(lanes.Xor, x, True) }

func (b *Builder) choose(cond, yes, no Value) Value {
	v := b.emit(lanes.Select, cond, yes, no)
	if len(b.unsetIn) > 0 && b.unsetIn[yes]|b.unsetIn[no] != Zero && v != yes && v != no {
		b.unsetIn[v] = b.emit(lanes.Select, cond, b.unsetIn[yes], b.unsetIn[no])
	}
	return v
}

// gather looks an int up in a table.
func (b *Builder) gather(table []uint32, index Value) Value {
	if i, ok := b.Constant(index); ok {
		return b.Bits(table[min(int(i), len(table)-1)])
	}
	id := 0
	for id < len(b.tables) && &b.tables[id][0] != &table[0] {
		id++
	}
	if id == len(b.tables) {
		b.tables = append(b.tables, table)
	}
	return b.intern(node{op: lanes.Gather, a: index, imm: uint32(id)})
}

// Fold evaluates an expression that depends on no variable. It reports false for any other.
func Fold(e *ir.Expr, support ir.Compiler) (bits []uint32, ok bool) {
	if e.Op == ir.Const {
		return []uint32{e.Imm}, true
	}
	if !IsConstant(e) {
		return nil, false
	}
	b := NewBuilder(Options{Support: support, Files: new(diag.Files)})
	for _, v := range b.expr(e) {
		if bits = append(bits, b.nodes[v].imm); !b.isConstant(v) {
			return nil, false
		}
	}
	return bits, true
}

// IsConstant reports whether e is made of literals, operators and intrinsics alone.
func IsConstant(e *ir.Expr) bool {
	return !e.Contains(func(e *ir.Expr) bool {
		if e.Op == ir.Load {
			return e.Var().Class != ir.Constant || !e.Var().Folds
		}
		return e.Op == ir.Call || e.Op.IsTexture() || e.Op.IsDerivative()
	})
}

// Constants returns a constant for each of the bit patterns.
func (b *Builder) Constants(bits []uint32) []Value {
	values := make([]Value, len(bits))
	for i, x := range bits {
		values[i] = b.Bits(x)
	}
	return values
}
