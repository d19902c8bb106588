package pass

import (
	"github.com/shaderport/shaderport/ir"
)

// retype changes the type of every variable, result and expression. Rebuild gets each old node,
// and a copy with new operands and the new type, and returns what takes its place.
// Run FlattenStructs first.
func (p *Program) retype(change func(*ir.Type) *ir.Type, rebuild func(old, e *ir.Expr) *ir.Expr) {
	var changed func(t *ir.Type) *ir.Type
	changed = func(t *ir.Type) *ir.Type {
		if t.IsList() && changed(t.Part(0)) != t.Part(0) {
			return ir.Array(changed(t.Part(0)), t.Parts())
		} else if t.Width() > 0 {
			return change(t)
		}
		return t
	}
	vars := map[*ir.Var]*ir.Var{}
	variable := func(v *ir.Var) *ir.Var {
		if vars[v] == nil && changed(v.Type) != v.Type {
			vars[v] = new(*v)
			vars[v].Type = changed(v.Type)
		}
		if vars[v] != nil {
			return vars[v]
		}
		return v
	}
	var expr func(*ir.Expr) *ir.Expr
	expr = func(old *ir.Expr) *ir.Expr {
		e := old.MapArgs(expr)
		if t := changed(old.Type); t != old.Type {
			e = e.With(t, e.Args...)
		}
		return rebuild(old, e)
	}
	for _, f := range p.Usage().Funcs {
		f.Result = changed(f.Result)
		f.Body.Replace(expr)
		replaceVars(f, variable)
	}
}

// UintsAsInts keeps the bits of each uint in an int. Run BoolVectorsAsFloats after it.
func (p *Program) UintsAsInts() {
	p.retype(func(t *ir.Type) *ir.Type {
		if t.Scalar == ir.Uint {
			return t.With(ir.Int)
		}
		return t
	}, func(old, e *ir.Expr) *ir.Expr {
		switch {
		case old.Op == ir.Const && old.Type.Scalar == ir.Uint && int32(old.Imm) < 0:
			return ir.Literal(ir.Int, old.Imm, "", old.Pos)
		case old.Op == ir.Convert && old.Type.Scalar == ir.Uint && old.Args[0].Type.Scalar.IsFloat():
			return p.Generic(e.Type, "T toUnsigned@(F x) { return x < 2147483648.0 ? T(max(x, 0)) : T(x - 4294967296.0); }", e.Args...)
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
	switch e.Op {
	case ir.Less, ir.LessEquals, ir.Greater, ir.GreaterEquals:
		return e.MapArgs(flipped)
	case ir.Min, ir.Max, ir.Clamp:
		return flipped(e.MapArgs(flipped))
	case ir.Convert:
		return p.Generic(t, "F fromUnsigned@(T x) { return F(x >> 16 & 0xffff) * 65536 + F(x & 0xffff); }", e.Args...)
	case ir.Div:
		return p.Generic(t, "T divideUnsigned@(T a, T b) {"+divide+"return quotient; }", e.Args...)
	case ir.Rem:
		return p.Generic(t, "T remainderUnsigned@(T a, T b) {"+divide+"return a - quotient * b; }", e.Args...)
	case ir.ShiftRight:
		return p.Generic(t, "T shiftUnsigned@(T a, T n) { return a >> n & ~(1 << 31 >> n << 1); }", e.Args...)
	}
	return e
}

// BoolVectorsAsFloats keeps each vector of bools as zeros and ones. Run SplitSelects first.
func (p *Program) BoolVectorsAsFloats() {
	isMask := func(t *ir.Type) bool { return t.Width() > 1 && t.Scalar == ir.Bool }
	isComponent := func(e *ir.Expr) bool {
		return (e.Op == ir.Swizzle || e.Op == ir.Index) && e.Type.Width() == 1 && isMask(e.Args[0].Type)
	}
	p.Usage().Rewrite(func(s ir.Stmt, out *ir.Block) {
		if a, ok := s.(*ir.Assign); ok && isComponent(a.Target) {
			a.Target, a.Value = a.Target.With(ir.FloatType, a.Target.Args...), ir.Cast(a.Value, ir.Float)
		}
		out.Add(s)
	})
	p.retype(func(t *ir.Type) *ir.Type {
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
	name := [...]string{"equal", "notEqual", "less", "lessOrEqual", "greater", "greaterOrEqual"}[e.Op-ir.Equals]
	return p.Generic(e.Args[0].Type, "F "+name+"@(T a, T b) { return "+byComponent("F", e.Type.Cols, "a# "+e.Op.String()+" b#")+"; }", e.Args...)
}
