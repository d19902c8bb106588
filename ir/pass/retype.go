package pass

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/shaderport/shaderport/ir"
)

// changedType applies change to a scalar, a vector or a struct, or to those in an array.
func changedType(t *ir.Type, change func(*ir.Type) *ir.Type) *ir.Type {
	if t.IsList() {
		if part := changedType(t.Part(0), change); part != t.Part(0) {
			return ir.Array(part, t.Parts())
		}
	} else if t.Width() > 0 || t.Kind == ir.StructKind {
		return change(t)
	}
	return t
}

// retype changes the type of every variable, result and expression. Rebuild gets each old node,
// and a copy with new operands and the new type, and returns what takes its place. It passes over functions in which no type changes.
func retype(usage *ir.Usage, change func(*ir.Type) *ir.Type, rebuild func(old, e *ir.Expr) *ir.Expr) {
	vars := map[*ir.Var]*ir.Var{}
	variable := func(v *ir.Var) *ir.Var {
		if vars[v] != nil {
			return vars[v]
		}
		if t := changedType(v.Type, change); t != v.Type {
			vars[v] = new(*v)
			vars[v].Type = t
			return vars[v]
		}
		return v
	}
	var expr func(*ir.Expr) *ir.Expr
	expr = func(old *ir.Expr) *ir.Expr {
		e := old.MapArgs(expr)
		if old.Op == ir.Load && variable(old.Var()) != old.Var() {
			e = ir.Read(variable(old.Var())).At(old.Pos)
		} else if t := changedType(old.Type, change); t != old.Type {
			e = e.With(t, e.Args...)
		}
		return rebuild(old, e)
	}
	for _, v := range usage.Of(ir.Constant) {
		variable(v).Value = expr(v.Value)
	}
	changes := func(t *ir.Type) bool { return changedType(t, change) != t }
	for _, f := range usage.Only(func(f *ir.Func) bool { return f.HasType(changes) }).Funcs {
		f.Result = changedType(f.Result, change)
		f.Body.Replace(expr)
		replaceDeclared(f, variable)
	}
}

// UintsAsInts keeps the bits of each uint in an int. Run FlattenStructs first, and BoolVectorsAsFloats after it.
func (p *Program) UintsAsInts() {
	retype(p.Usage(), func(t *ir.Type) *ir.Type {
		if t.Scalar == ir.Uint {
			return t.With(ir.Int)
		}
		return t
	}, func(old, e *ir.Expr) *ir.Expr {
		switch {
		case old.Op == ir.Const && old.Type.Scalar == ir.Uint && int32(old.Imm) < 0:
			return ir.Literal(ir.Int, old.Imm, "", old.Pos)
		case old.Op == ir.Convert && old.Type.Scalar == ir.Uint && old.Args[0].Type.Scalar.IsFloat():
			return p.Generic(e.Type, "T toUnsigned@(F x) { return x < 2147483648.0 ? T(max(x, 0)) : T(min(x - 4294967296.0, -1)); }", e.Args...)
		case old.Op == ir.Convert && ir.Same(e.Type, e.Args[0].Type):
			return e.Args[0]
		case len(old.Args) == 0 || old.Args[0].Type.Width() == 0 || old.Args[0].Type.Scalar != ir.Uint:
			return e
		}
		return p.unsigned(e)
	})
}

// unsigned returns what an operation gives when the bits of its int operands are read as uints.
func (p *Program) unsigned(e *ir.Expr) *ir.Expr {
	// Flipping the sign bit turns the order of uints into that of ints.
	flipped := func(a *ir.Expr) *ir.Expr {
		if a.Op == ir.Const {
			return ir.Literal(ir.Int, a.Imm^1<<31, "", a.Pos)
		}
		return ir.Binary(ir.BitXor, a, ir.Number(a.Type, -1<<31))
	}
	const divide = `
		// Halving the dividend keeps it positive, and leaves the quotient at most one short.
		T quotient = b < 0 ? 0 : (a >> 1 & 0x7fffffff) / b << 1;
		quotient += T((a - quotient * b ^ 1 << 31) >= (b ^ 1 << 31));`
	t := e.Args[0].Type
	if simple := byLiteral(e); simple != nil {
		return simple
	}
	switch e.Op {
	case ir.Less, ir.LessEquals, ir.Greater, ir.GreaterEquals:
		return e.MapArgs(flipped)
	case ir.Min, ir.Max, ir.Clamp:
		return flipped(e.MapArgs(flipped))
	case ir.Convert:
		return p.Generic(t, "// Kage has no uint, so an int holds its bits.\nF fromUnsigned@(T x) { return F(x >> 16 & 0xffff) * 65536 + F(x & 0xffff); }", e.Args...)
	case ir.Div:
		return p.Generic(t, "T divideUnsigned@(T a, T b) {"+divide+"return quotient; }", e.Args...)
	case ir.Rem:
		return p.Generic(t, "T remainderUnsigned@(T a, T b) {"+divide+"return a - quotient * b; }", e.Args...)
	case ir.ShiftRight:
		return p.Generic(t, "T shiftUnsigned@(T a, T n) { return a >> n & ~(1 << 31 >> n << 1); }", e.Args...)
	}
	return e
}

// byLiteral does with a shift and a mask an unsigned shift by a literal, or a division by a power of two. Otherwise it is nil.
func byLiteral(e *ir.Expr) *ir.Expr {
	if e.Op != ir.ShiftRight && e.Op != ir.Div && e.Op != ir.Rem {
		return nil
	}
	a, b := e.Args[0], e.Args[1]
	if b.Op == ir.Splat {
		b = b.Args[0]
	}
	masked := func(x *ir.Expr, mask uint32) *ir.Expr {
		return ir.Binary(ir.BitAnd, x, ir.Spread(ir.Literal(ir.Int, mask, fmt.Sprintf("%#x", mask), 0), x.Type.Cols))
	}
	n := b.Imm
	switch {
	case b.Op != ir.Const || e.Op != ir.ShiftRight && bits.OnesCount32(n) != 1:
		return nil
	case e.Op == ir.Rem:
		return masked(a, n-1)
	case e.Op == ir.Div:
		n = uint32(bits.TrailingZeros32(n))
	}
	if n == 0 {
		return a
	}
	return masked(ir.Binary(ir.ShiftRight, a, ir.Number(a.Type, float64(n))), math.MaxUint32>>n)
}

// BoolVectorsAsFloats keeps each vector of bools as zeros and ones. Run SplitSelects first.
func (p *Program) BoolVectorsAsFloats() {
	isMask := func(t *ir.Type) bool { return t.Width() > 1 && t.Scalar == ir.Bool }
	isComponent := func(e *ir.Expr) bool {
		return (e.Op == ir.Swizzle || e.Op == ir.Index) && e.Type.Width() == 1 && isMask(e.Args[0].Type)
	}
	usage := p.Usage().Only(func(f *ir.Func) bool { return f.HasType(isMask) })
	usage.Rewrite(func(s ir.Stmt, out *ir.Block) {
		if a, ok := s.(*ir.Assign); ok && isComponent(a.Target) {
			a.Target, a.Value = a.Target.With(ir.FloatType, a.Target.Args...), ir.Cast(a.Value, ir.Float)
		}
		out.Add(s)
	})
	retype(p.Usage(), func(t *ir.Type) *ir.Type {
		if isMask(t) {
			return t.With(ir.Float)
		}
		return t
	}, func(old, e *ir.Expr) *ir.Expr {
		switch {
		case isComponent(old) && old.Type.Scalar == ir.Bool:
			return ir.Cast(e.With(ir.FloatType, e.Args...), ir.Bool)
		case old.Op == ir.Any:
			return p.Generic(e.Args[0].Type, "bool any@(T mask) { return dot(mask, 1) > 0; }", e.Args...)
		case old.Op == ir.All:
			return p.Generic(e.Args[0].Type, "bool all@(T mask) { return dot(1 - mask, 1) == 0; }", e.Args...)
		case old.Op == ir.Convert && isMask(old.Args[0].Type):
			return ir.Cast(e.Args[0], e.Type.Scalar)
		case isMask(old.Type):
			return p.mask(e)
		}
		return e
	})
}

// mask computes, in zeros and ones, an operation that gave a vector of bools.
func (p *Program) mask(e *ir.Expr) *ir.Expr {
	switch e.Op {
	case ir.Construct, ir.Splat:
		return e.MapArgs(func(a *ir.Expr) *ir.Expr { return ir.Cast(a, ir.Float) })
	case ir.Not:
		return ir.Binary(ir.Sub, ir.Number(e.Type, 1), e.Args[0])
	case ir.And:
		return ir.Binary(ir.Mul, e.Args[0], e.Args[1])
	case ir.Or:
		return ir.Binary(ir.Max, e.Args[0], e.Args[1])
	}
	if !e.Op.IsComparison() {
		return e
	}
	name := [...]string{
		ir.Equals: "equal", ir.NotEquals: "notEqual", ir.Less: "less", ir.LessEquals: "lessOrEqual", ir.Greater: "greater", ir.GreaterEquals: "greaterOrEqual",
	}[e.Op]
	return p.Generic(e.Args[0].Type, "F "+name+"@(T a, T b) { return "+byComponent("F", e.Type.Cols, "a# "+e.Op.String()+" b#")+"; }", e.Args...)
}
