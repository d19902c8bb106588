package ir

import (
	"slices"
	"sync"
)

// digest is what a function's body holds. Most passes have nothing to do in most functions, and it tells them so.
//
// Nobody has to say when a body changes. Expressions are immutable, so a digest is right for as long as the statements
// hold the same ones, and comparing those costs far less than walking them.
type digest struct {
	parts []part
	uses  smallSet[any] // functions, globals, samplers and compound types, in the order of first use
	types smallSet[*Type]
	ops   opSet
}

// part is a statement's operand, with the variable that it declares, if any.
type part struct {
	operand  *Expr
	declared *Var
}

type opSet [(opCount + 63) / 64]uint64

func (s *opSet) add(op Op)      { s[op/64] |= 1 << (op % 64) }
func (s *opSet) has(op Op) bool { return s[op/64]>>(op%64)&1 != 0 }

// appendParts is on the way of every pass, so it spells out the common statements.
func (b Block) appendParts(parts []part) []part {
	for _, s := range b {
		switch s := s.(type) {
		case *Comment:
		case *Declare:
			parts = append(parts, part{s.Value, s.Var})
		case *Assign:
			parts = append(parts, part{operand: s.Value}, part{operand: s.Target})
		case *If:
			parts = s.Else.appendParts(s.Then.appendParts(append(parts, part{operand: s.Cond})))
		default:
			Operands(s, func(e **Expr) { parts = append(parts, part{operand: *e}) })
			Children(s, func(inner *Block) { parts = inner.appendParts(parts) })
		}
	}
	return parts
}

var spareParts = sync.Pool{New: func() any { return new([]part) }}

// digest returns that of the body as it is now.
func (f *Func) digest() *digest {
	parts := spareParts.Get().(*[]part)
	*parts = f.Body.appendParts((*parts)[:0])
	d, _ := f.digested.Load().(*digest)
	if d == nil || !slices.Equal(d.parts, *parts) {
		d = &digest{parts: slices.Clone(*parts)}
		for _, p := range d.parts {
			d.part(p)
		}
		f.digested.Store(d)
	}
	spareParts.Put(parts)
	return d
}

// smallSet is a list, and a map too once that is quicker.
type smallSet[T comparable] struct {
	list []T
	has  set[T]
}

func (s *smallSet[T]) add(x T) {
	const longestSearch = 16
	if s.has == nil && slices.Contains(s.list, x) || s.has != nil && !s.has.first(x) {
		return
	}
	if s.list == nil {
		s.list = make([]T, 0, longestSearch/2)
	}
	if s.list = append(s.list, x); s.has == nil && len(s.list) > longestSearch {
		s.has = set[T]{}
		for _, x := range s.list {
			s.has.first(x)
		}
	}
}

func (d *digest) part(p part) {
	if p.declared != nil {
		d.types.add(p.declared.Type)
		if !p.declared.Type.IsNumeric() {
			d.uses.add(p.declared.Type)
		}
	}
	if p.operand != nil {
		d.expr(p.operand)
	}
}

func (d *digest) expr(e *Expr) {
	for _, a := range e.Args {
		d.expr(a)
	}
	d.ops.add(e.Op)
	if len(e.Args) == 0 || e.Type != e.Args[0].Type {
		d.types.add(e.Type)
	}
	if needed := e.needs(); needed != nil {
		d.uses.add(needed)
	}
}

// needs returns the function, the global, the sampler or the compound type that e itself names, or nil.
func (e *Expr) needs() any {
	switch {
	case e.Op == Load && e.Var().Class.IsGlobal(), e.Op == Call, e.Op.IsTexture():
		return e.ref
	case e.Op == Construct && !e.Type.IsNumeric():
		return e.Type
	}
	return nil
}

// Has reports whether the body holds any of the operations.
func (f *Func) Has(ops ...Op) bool { return f.digest().has(ops) }

func (d *digest) has(ops []Op) bool { return slices.ContainsFunc(ops, d.ops.has) }

// HasType reports whether the type of the result, a parameter, a declaration or an expression matches.
func (f *Func) HasType(match func(*Type) bool) bool {
	return match(f.Result) || slices.ContainsFunc(f.Params, func(v *Var) bool { return match(v.Type) }) ||
		slices.ContainsFunc(f.digest().types.list, match)
}

// Ops lists the operations that match.
func Ops(match func(Op) bool) (ops []Op) {
	for op := range opCount {
		if match(op) {
			ops = append(ops, op)
		}
	}
	return ops
}
