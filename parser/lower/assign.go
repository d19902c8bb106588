package lower

import (
	"math/bits"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// place lowers an expression that is written to. The result is a path, or a Construct of paths.
func (l *lowerer) place(e *hlsl.Expr) *ir.Expr {
	p := l.path(e)
	if !distinctPaths(p) {
		panic(l.errorf(diag.NotAssignable, e.Pos, "this cannot be written to: it repeats a component or indexes a swizzle"))
	}
	return p
}

func (l *lowerer) path(e *hlsl.Expr) *ir.Expr {
	l.spend(1, e.Pos)
	switch e.Kind {
	case hlsl.Name:
		s := l.lookup(e)
		if s.readOnly {
			panic(l.errorf(diag.NotAssignable, e.Pos, "%s is const", diag.Quote(e.Text)))
		}
		load := ir.Read(l.writable(s.v))
		load.Pos = e.Pos
		return load
	case hlsl.Member:
		return l.member(l.path(e.Args[0]), e)
	case hlsl.Index:
		if l.resourceOf(e.Args[0]) == nil {
			return l.element(l.path(e.Args[0]), l.value(e.Args[1]), e.Pos)
		}
	case hlsl.Cast: // one that only takes a part of the variable
		inner, t := l.path(e.Args[0]), l.typ(e.Type)
		if n := t.Size(); n <= inner.Type.Size() && inner.IsCheap() && slices.Equal(leaves(inner.Type)[:n], leaves(t)) {
			return l.cast(inner, t)
		}
	case hlsl.Assign, hlsl.Prefix:
		if e.Kind == hlsl.Assign || len(e.Text) == 2 {
			return l.value(e)
		}
	}
	panic(l.errorf(diag.NotAssignable, e.Pos, "this cannot be written to"))
}

func distinctPaths(p *ir.Expr) bool {
	switch p.Op {
	case ir.Construct:
		for i, part := range p.Args {
			if !distinctPaths(part) || slices.ContainsFunc(p.Args[:i], func(e *ir.Expr) bool { return ir.Equal(e, part) }) {
				return false
			}
		}
		return true
	case ir.Swizzle:
		var seen uint8
		for i := range p.Type.Cols {
			seen |= 1 << p.Lane(i)
		}
		return bits.OnesCount8(seen) == p.Type.Cols && distinctPaths(p.Args[0])
	case ir.Index:
		return p.Args[0].Op != ir.Swizzle && p.IsPath()
	}
	return p.IsPath()
}

// store writes a value to a place.
func (l *lowerer) store(target, value *ir.Expr, pos diag.Pos) {
	value = l.convert(value, target.Type)
	switch {
	case target.Op == ir.Convert:
		l.store(target.Args[0], value, pos)
	case target.Op == ir.Construct:
		value = l.out.Hold("value", value)
		for i, part := range target.Args {
			l.store(part, ir.Member(value, i), pos)
		}
	case target.Op == ir.Swizzle && target.Args[0].Op == ir.Construct:
		l.store(byRows(target.Type, func(i int) *ir.Expr { return target.Args[0].Args[target.Lane(i)] }), value, pos)
	default:
		l.fn.Effects = l.fn.Effects || target.Root().Class.IsGlobal()
		l.out.Add(&ir.Assign{At: ir.At{Pos: pos}, Target: target, Value: value})
	}
}

func (l *lowerer) assignment(e *hlsl.Expr) *ir.Expr {
	target := l.place(e.Args[0])
	var value *ir.Expr
	if effects := l.collect(func() { value = l.value(e.Args[1]) }); len(effects) > 0 {
		target = l.fixIndices(target, effects)
		l.out.Add(effects...)
	}
	target = l.steadied(target, target)
	if target.IsInColorLetters() && value.Type.Width() > target.Type.Cols {
		value = ir.Slice(value, 0, target.Type.Cols).InColorLetters()
	}
	if e.Text != "" {
		value = l.binary(e.Text, e.Pos, target, value)
	}
	l.store(target, value, e.Pos)
	return target
}

// fixIndices holds each index of a path that the statements could change.
func (l *lowerer) fixIndices(path *ir.Expr, statements ir.Block) *ir.Expr {
	if len(path.Args) == 0 {
		return path
	}
	args := slices.Clone(path.Args)
	if args[0] = l.fixIndices(args[0], statements); path.Op == ir.Index && disturbs(statements, args[1]) {
		args[1] = l.out.Hold("index", args[1])
	}
	return path.With(path.Type, args...)
}

// steadied holds each index of a path that a store to one of the places could change.
func (l *lowerer) steadied(path *ir.Expr, places ...*ir.Expr) *ir.Expr {
	if !path.Contains(func(e *ir.Expr) bool { return e.Op == ir.Index }) {
		return path
	}
	return l.fixIndices(path, storesTo(places))
}

// storesTo returns statements that write what stores to the places do, and are only for disturbs to look at.
func storesTo(places []*ir.Expr) (stores ir.Block) {
	for _, place := range places {
		for len(place.Args) > 0 { // the parts of a Construct are all of one variable
			place = place.Args[0]
		}
		stores.Add(&ir.Assign{Target: place, Value: place})
	}
	return stores
}

// increment lowers ++ and --, and returns the old value or the new one.
func (l *lowerer) increment(e *hlsl.Expr, old bool) *ir.Expr {
	target := l.place(e.Args[0])
	target = l.steadied(target, target)
	result := target
	if old {
		result = l.out.Hold("before", target)
	}
	l.store(target, l.binary(e.Text[:1], e.Pos, target, ir.Number(ir.IntType, 1)), e.Pos)
	return result
}
