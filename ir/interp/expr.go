package interp

import (
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

func (b *Builder) operands(e *ir.Expr) [][]Value {
	args := make([][]Value, len(e.Args))
	for i, a := range e.Args {
		args[i] = b.expr(a)
	}
	return args
}

// expr returns the scalars of an expression, in a slice of the caller's own.
func (b *Builder) expr(e *ir.Expr) []Value {
	var args [][]Value
	if !e.Op.IsAccess() {
		args = b.operands(e)
	}
	if b.Probes&Hazards != 0 || b.Half != nil {
		defer func(outer diag.Pos) { b.pos = outer }(b.moveTo(e.Pos))
	}
	result := b.operation(e, args)
	if b.Probes != 0 && b.defining == 0 {
		b.watch(e, args, result)
	}
	if e.Op != ir.Load || e.Var().Class != ir.Local { // a local was narrowed when it was written
		b.narrow(e.Type, result)
	}
	return result
}

// narrow rounds the values of a half type to 16 bits, if that is asked for here.
func (b *Builder) narrow(t *ir.Type, values []Value) []Value {
	if b.Half != nil && t.IsNumeric() && t.Scalar == ir.Half && b.Half(b.pos) {
		for i, v := range values {
			values[i] = b.op1(lanes.ToHalf, v)
		}
	}
	return values
}

func (b *Builder) operation(e *ir.Expr, args [][]Value) []Value {
	switch e.Op {
	case ir.Const:
		return []Value{b.Bits(e.Imm)}
	case ir.Load, ir.Field, ir.Index, ir.Swizzle:
		return slices.Clone(b.part(e))
	}
	if !e.Op.OnlyMoves() && e.Op != ir.Call && e.Op != ir.Select {
		for _, values := range args {
			b.Use(values)
		}
	}
	switch op := e.Op; {
	case op == ir.Construct:
		return slices.Concat(args...)
	case op == ir.Splat:
		return slices.Repeat(args[0], e.Type.Cols)
	case op == ir.Call:
		return b.Call(e.Func(), args...)
	case op == ir.Product:
		return b.product(e, args[0], args[1])
	case op == ir.Transpose:
		return transposed(args[0], e.Type.Cols)
	case op.IsTexture():
		return b.textureOp(e, args)
	case op == ir.Dot:
		return []Value{b.dot(args[0], args[1])}
	case op == ir.All || op == ir.Any:
		return []Value{b.reduce(op, args[0])}
	case op.IsIntrinsic() && op.Intrinsic().Shape != ir.ByComponent:
		return b.callDefinition(definition{op: op, typ: ir.Vec(ir.Float, e.Args[0].Type.Cols)}, args...)
	}
	result := make([]Value, e.Type.Size())
	for i := range result {
		var x [3]Value
		for n, a := range args {
			x[n] = a[min(i, len(a)-1)]
		}
		result[i] = b.scalar(e, x)
	}
	return result
}

func (b *Builder) reduce(op ir.Op, conditions []Value) Value {
	result := conditions[0]
	for _, v := range conditions[1:] {
		if op == ir.All {
			result = b.and(result, v)
		} else {
			result = b.or(result, v)
		}
	}
	return result
}

func (b *Builder) dot(x, y []Value) Value {
	sum := Zero
	for i := range x {
		sum = b.add(sum, b.mul(x[i], y[i]))
	}
	return sum
}

func transposed(m []Value, n int) []Value {
	t := make([]Value, len(m))
	for i := range t {
		t[i] = m[i%n*n+i/n]
	}
	return t
}

func (b *Builder) product(e *ir.Expr, left, right []Value) (result []Value) {
	if len(right) == 1 {
		for _, v := range left {
			result = append(result, b.mul(v, right[0]))
		}
		return result
	}
	n := e.Args[0].Type.Cols
	if e.Args[1].Type.Kind == ir.MatrixKind {
		right = transposed(right, n)
	}
	for row := range slices.Chunk(left, n) {
		for column := range slices.Chunk(right, n) {
			result = append(result, b.dot(row, column))
		}
	}
	return result
}

// scalar computes one component of an operation that works by component.
func (b *Builder) scalar(e *ir.Expr, x [3]Value) Value {
	s := e.Args[0].Type.Scalar
	switch e.Op {
	case ir.Select:
		return b.choose(x[0], x[1], x[2])
	case ir.Convert:
		return b.convert(x[0], s, e.Type.Scalar)
	case ir.AsFloat, ir.AsUint:
		return x[0]
	case ir.Not, ir.Complement:
		return b.not(x[0])
	case ir.And, ir.BitAnd:
		return b.and(x[0], x[1])
	case ir.Or, ir.BitOr:
		return b.or(x[0], x[1])
	case ir.BitXor:
		return b.op2(lanes.Xor, x[0], x[1])
	case ir.Inexact:
		return b.bounded(x[0], x[1])
	}
	if e.Op.IsComparison() {
		if s.IsFloat() && x[0] != x[1] { // x != x is how authors ask for NaN
			x[0], x[1] = b.Decide(x[0]), b.Decide(x[1])
		}
		if s.IsFloat() && b.noisy() && b.Files.Authored(e.Pos) {
			x[1] = b.drawnTo(x[0], x[1], e.Op)
		}
		return b.compare(e.Op, s, x[0], x[1])
	}
	primitive := b.integerOp
	if s.IsFloat() {
		primitive = b.floatOp
	}
	if v, ok := primitive(e.Op, s, x[0], x[1]); ok {
		return v
	}
	if s.IsFloat() {
		s = ir.Float
	}
	return b.defined(e.Op, ir.Vec(s, 1), x[:len(e.Args)])
}

// definition names a function that the interpreter gets from HLSL.
type definition struct {
	op      ir.Op
	typ     *ir.Type
	slack   bool
	sampler *ir.Sampler
}

func (b *Builder) callDefinition(d definition, args ...[]Value) []Value {
	b.defining++
	defer func() { b.defining-- }()
	return b.Call(b.define(d), args...)
}

func (b *Builder) define(d definition) *ir.Func {
	f := b.definitions[d]
	switch {
	case f != nil:
		return f
	case d.sampler != nil:
		f = b.Support(ir.SamplingDefinition(d.op, d.sampler, b.texture(d.sampler.Texture).Levels > 1), d.sampler)
	case d.slack:
		f = b.Support(d.op.Intrinsic().SlackDefinition(d.typ), nil)
	default:
		f = b.Support(d.op.Intrinsic().Definition(d.typ), nil)
	}
	b.definitions[d] = f
	return f
}

// defined computes a scalar intrinsic from its definition.
func (b *Builder) defined(op ir.Op, t *ir.Type, x []Value) Value {
	args := slices.Collect(slices.Chunk(x, 1))
	in, d := op.Intrinsic(), definition{op: op, typ: t}
	if in.Slack == "" && in.Gives != ir.GivesBool {
		return b.callDefinition(d, args...)[0]
	}
	result, slack := Zero, Zero
	b.Exactly(func() {
		if result = b.callDefinition(d, args...)[0]; b.Noise && in.Slack != "" {
			d.slack = true
			slack = b.callDefinition(d, append(args, []Value{result})...)[0]
		}
	})
	return b.Jitter(result, slack)
}
