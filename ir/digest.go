package ir

import "slices"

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

// part is a statement's operand, or the type of the variable that it declares.
type part struct {
	operand  *Expr
	declared *Type
}

type opSet [(opCount + 63) / 64]uint64

func (s *opSet) add(op Op)      { s[op/64] |= 1 << (op % 64) }
func (s *opSet) has(op Op) bool { return s[op/64]>>(op%64)&1 != 0 }

func (b Block) parts(f func(part)) {
	for _, s := range b {
		switch s := s.(type) { // the common statements go first, since every pass comes through here
		case *Comment:
			continue
		case *Declare:
			f(part{s.Value, s.Var.Type})
			continue
		}
		Operands(s, func(e **Expr) { f(part{operand: *e}) })
		Children(s, func(inner *Block) { inner.parts(f) })
	}
}

// digest returns that of the body as it is now.
func (f *Func) digest() *digest {
	known, _ := f.digested.Load().(*digest)
	count, same := 0, known != nil
	f.Body.parts(func(p part) {
		same = same && count < len(known.parts) && known.parts[count] == p
		count++
	})
	if same && count == len(known.parts) {
		return known
	}
	d := &digest{parts: make([]part, 0, count)}
	f.Body.parts(d.part)
	f.digested.Store(d)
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
	if d.parts = append(d.parts, p); p.declared != nil {
		d.types.add(p.declared)
		if !p.declared.IsNumeric() {
			d.uses.add(p.declared)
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
	d.types.add(e.Type)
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
