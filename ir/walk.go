package ir

import "slices"

// Visit calls f on e and everything under it, operands first.
func (e *Expr) Visit(f func(*Expr)) {
	for _, a := range e.Args {
		a.Visit(f)
	}
	f(e)
}

// Contains reports whether match holds for e or anything under it.
func (e *Expr) Contains(match func(*Expr) bool) bool {
	return match(e) || slices.ContainsFunc(e.Args, func(a *Expr) bool { return a.Contains(match) })
}

// Map rebuilds e from the operands up, with f's answer in place of each node. Untouched subtrees are shared.
func (e *Expr) Map(f func(*Expr) *Expr) *Expr {
	original := e
	for i, a := range original.Args {
		if mapped := a.Map(f); mapped != a {
			e = e.withArg(original, i, mapped)
		}
	}
	return f(e)
}

// MapArgs returns e with f's answer in place of each operand.
func (e *Expr) MapArgs(f func(*Expr) *Expr) *Expr {
	original := e
	for i, a := range original.Args {
		if mapped := f(a); mapped != a {
			e = e.withArg(original, i, mapped)
		}
	}
	return e
}

// withArg changes an operand of e, or of a copy if e is still the original.
func (e *Expr) withArg(original *Expr, i int, arg *Expr) *Expr {
	if e == original {
		e = withArgs(*e, e.Args)
	}
	e.Args[i] = arg
	return e
}

// Operands calls f with the address of each expression that s itself holds.
func Operands(s Stmt, f func(**Expr)) {
	var first, second **Expr
	switch s := s.(type) {
	case *Declare:
		first = &s.Value
	case *Assign:
		first, second = &s.Value, &s.Target
	case *Invoke:
		first = &s.Call
	case *If:
		first = &s.Cond
	case *Loop:
		first = &s.Cond
	case *Switch:
		first = &s.Value
	case *Return:
		first = &s.Value
	}
	if first != nil && *first != nil {
		f(first)
	}
	if second != nil {
		f(second)
	}
}

// Children calls f with the address of each block directly inside s.
func Children(s Stmt, f func(*Block)) {
	switch s := s.(type) {
	case *Scope:
		f(&s.Body)
	case *If:
		f(&s.Then)
		f(&s.Else)
	case *Loop:
		f(&s.Init)
		f(&s.Body)
		f(&s.Post)
	case *Switch:
		for i := range s.Cases {
			f(&s.Cases[i].Body)
		}
	}
}

// Walk calls f on every statement in the block, outer ones first.
func (b Block) Walk(f func(Stmt)) {
	for _, s := range b {
		f(s)
		Children(s, func(inner *Block) { inner.Walk(f) })
	}
}

// Visit calls f on every expression in the block.
func (b Block) Visit(f func(*Expr)) {
	b.Walk(func(s Stmt) { Operands(s, func(e **Expr) { (*e).Visit(f) }) })
}

// Replace puts f's answer in place of each statement's operands.
func (b Block) Replace(f func(*Expr) *Expr) {
	b.Walk(func(s Stmt) { Operands(s, func(e **Expr) { *e = f(*e) }) })
}

// Map applies Expr.Map to every expression in the block, in place.
func (b Block) Map(f func(*Expr) *Expr) { b.Replace(func(e *Expr) *Expr { return e.Map(f) }) }

// Rewrite calls f on every statement, inner ones first. F appends what takes the statement's place to out.
func (b Block) Rewrite(f func(s Stmt, out *Block)) Block {
	if len(b) == 0 {
		return nil
	}
	out := make(Block, 0, len(b))
	for _, s := range b {
		Children(s, func(inner *Block) { *inner = inner.Rewrite(f) })
		f(s, &out)
	}
	return out
}

// Add appends statements to the block.
func (b *Block) Add(s ...Stmt) { *b = append(*b, s...) }

// Hold appends a variable that holds e's present value, and returns a Load of it.
func (b *Block) Hold(name string, e *Expr) *Expr {
	v := &Var{Name: name, Type: e.Type, Pos: e.Pos}
	b.Add(&Declare{At{e.Pos}, v, e})
	return Read(v).At(e.Pos)
}

// Share returns e in a form that can be written several times, holding it first if need be.
func (b *Block) Share(name string, e *Expr) *Expr {
	if e.IsCheap() {
		return e
	}
	return b.Hold(name, e)
}

// Writes calls f on the variable of each assignment and out argument in the block. It does not enter callees.
func (b Block) Writes(f func(*Var)) {
	b.Walk(func(s Stmt) {
		switch s := s.(type) {
		case *Assign:
			f(s.Target.Root())
		case *Invoke:
			for i, p := range s.Call.Func().Params {
				if p.Class.IsOut() {
					f(s.Call.Args[i].Root())
				}
			}
		}
	})
}

// Written returns the set of variables that Writes visits.
func (b Block) Written() map[*Var]bool {
	written := map[*Var]bool{}
	b.Writes(func(v *Var) { written[v] = true })
	return written
}

// Clone copies the statements. The copies declare the same variables.
func (b Block) Clone() Block {
	out := slices.Clone(b)
	for i, s := range out {
		switch s := s.(type) {
		case *Declare:
			out[i] = new(*s)
		case *Assign:
			out[i] = new(*s)
		case *Invoke:
			out[i] = new(*s)
		case *Scope:
			out[i] = new(*s)
		case *If:
			out[i] = new(*s)
		case *Loop:
			out[i] = new(*s)
		case *Return:
			out[i] = new(*s)
		case *Switch:
			out[i] = &Switch{s.At, s.Value, slices.Clone(s.Cases)}
		}
		Children(out[i], func(inner *Block) { *inner = inner.Clone() })
	}
	return out
}
