package ir

import (
	"cmp"
	"slices"
	"sync"
)

// Usage is everything that some functions need. Each list has what is used before what uses it.
type Usage struct {
	Funcs    []*Func
	Globals  []*Var
	Structs  []*Type
	Samplers []*Sampler
}

// Reach finds what the roots use, directly or not.
func Reach(roots ...*Func) *Usage { return reach(nil, roots...) }

func reach(wanted func(*digest) bool, roots ...*Func) *Usage {
	r := reachers.Get().(*reacher)
	defer reachers.Put(r)
	defer func() { clear(r.funcs); clear(r.vars); clear(r.others) }()
	r.Usage, r.wanted = Usage{r.Funcs[:0], r.Globals[:0], r.Structs[:0], r.Samplers[:0]}, wanted
	for _, f := range roots {
		r.function(f)
	}
	// Uniforms depend on nothing, so they can stand in the author's order.
	slices.SortStableFunc(r.Globals, func(a, b *Var) int {
		if a.Class == Uniform && b.Class == Uniform {
			return cmp.Compare(a.Pos, b.Pos)
		}
		return cmp.Compare(a.Class, b.Class)
	})
	slices.SortStableFunc(r.Samplers, func(a, b *Sampler) int { return cmp.Compare(a.Texture.Pos, b.Texture.Pos) })
	return &Usage{exact(r.Funcs), exact(r.Globals), exact(r.Structs), exact(r.Samplers)}
}

func exact[T any](list []T) []T { return append([]T(nil), list...) }

// reacher is used again and again, since its map and lists cost more to grow than to fill.
type reacher struct {
	Usage
	wanted func(*digest) bool // picks the functions to list; nil for all
	funcs  set[*Func]
	vars   set[*Var]
	others set[any]
}

var reachers = sync.Pool{New: func() any { return &reacher{funcs: set[*Func]{}, vars: set[*Var]{}, others: set[any]{}} }}

type set[T comparable] map[T]struct{}

// first adds x, and reports whether it is new.
func (s set[T]) first(x T) bool {
	before := len(s)
	s[x] = struct{}{}
	return len(s) > before
}

func (r *reacher) function(f *Func) {
	if !r.funcs.first(f) {
		return
	}
	for _, p := range f.Params {
		r.typ(p.Type)
	}
	r.typ(f.Result)
	d := f.digest()
	for _, used := range d.uses.list {
		r.use(used)
	}
	if r.wanted == nil || r.wanted(d) {
		r.Funcs = append(r.Funcs, f)
	}
}

func (r *reacher) use(used any) {
	switch used := used.(type) {
	case *Var:
		r.global(used)
	case *Func:
		r.function(used)
	case *Type:
		r.typ(used)
	case *Sampler:
		if r.others.first(used) {
			r.Samplers = append(r.Samplers, used)
		}
	}
}

func (r *reacher) global(v *Var) {
	if !r.vars.first(v) {
		return
	}
	r.typ(v.Type)
	if v.Value != nil {
		v.Value.Visit(func(e *Expr) { r.use(e.needs()) })
	}
	r.Globals = append(r.Globals, v)
}

func (r *reacher) typ(t *Type) {
	for t.Kind == ArrayKind {
		t = t.Elem
	}
	if t.Kind == StructKind && r.others.first(t) {
		for _, f := range t.Fields {
			r.typ(f.Type)
		}
		r.Structs = append(r.Structs, t)
	}
}

// Of returns the globals of one class.
func (u *Usage) Of(class Class) []*Var {
	var all []*Var
	for _, v := range u.Globals {
		if v.Class == class {
			all = append(all, v)
		}
	}
	return all
}

// Only returns the usage with only the functions that match.
func (u *Usage) Only(match func(*Func) bool) *Usage {
	c := *u
	c.Funcs = slices.DeleteFunc(slices.Clone(u.Funcs), func(f *Func) bool { return !match(f) })
	return &c
}

// Uniform returns the uniform of that name, or nil.
func (u *Usage) Uniform(name string) *Var {
	for _, v := range u.Globals {
		if v.Class == Uniform && v.Name == name {
			return v
		}
	}
	return nil
}

// Visit calls f on every expression in the functions and constants.
func (u *Usage) Visit(f func(*Expr)) {
	for _, v := range u.Of(Constant) {
		v.Value.Visit(f)
	}
	for _, fn := range u.Funcs {
		fn.Body.Visit(f)
	}
}

// Replace puts f's answer in place of each constant's value and each statement's operands.
func (u *Usage) Replace(f func(*Expr) *Expr) {
	for _, v := range u.Of(Constant) {
		v.Value = f(v.Value)
	}
	for _, fn := range u.Funcs {
		fn.Body.Replace(f)
	}
}

// Map applies Expr.Map to every expression in the functions and constants, in place.
func (u *Usage) Map(f func(*Expr) *Expr) { u.Replace(func(e *Expr) *Expr { return e.Map(f) }) }

// Rewrite applies Block.Rewrite to every function, in place.
func (u *Usage) Rewrite(f func(s Stmt, out *Block)) {
	for _, fn := range u.Funcs {
		fn.Body = fn.Body.Rewrite(f)
	}
}

// clone copies the statements, which hold the same expressions, and so have the same digest.
func (f *Func) clone() *Func {
	c := &Func{Name: f.Name, Params: slices.Clone(f.Params), Result: f.Result, Body: f.Body.Clone(), Effects: f.Effects, Pos: f.Pos, Order: f.Order, Doc: f.Doc}
	c.digested.Store(f.digest())
	return c
}

// Clone copies the roots with every function and constant that they reach.
func Clone(roots ...*Func) []*Func {
	u := Reach(roots...)
	funcs, constants := make(map[*Func]*Func, len(u.Funcs)), map[*Var]*Var{}
	for i, f := range u.Funcs {
		funcs[f] = f.clone()
		u.Funcs[i] = funcs[f]
	}
	for i, v := range u.Globals {
		if v.Class == Constant {
			u.Globals[i] = new(*v)
			constants[v] = u.Globals[i]
		}
	}
	isCopied := func(used any) bool {
		v, isVar := used.(*Var)
		_, isFunc := used.(*Func)
		return isFunc || isVar && v.Class == Constant
	}
	u.Only(func(f *Func) bool { return slices.ContainsFunc(f.digest().uses.list, isCopied) }).Map(func(e *Expr) *Expr {
		switch {
		case e.Op == Call:
			return &Expr{Op: Call, Type: e.Func().Result, Args: e.Args, Pos: e.Pos, ref: funcs[e.Func()]}
		case e.Op == Load && e.Var().Class == Constant:
			return &Expr{Op: Load, Type: e.Var().Type, Pos: e.Pos, ref: constants[e.Var()]}
		}
		return e
	})
	copies := make([]*Func, len(roots))
	for i, f := range roots {
		copies[i] = funcs[f]
	}
	return copies
}

// Discards reports whether any of the functions can discard its pixel.
func (u *Usage) Discards() (found bool) {
	for _, f := range u.Funcs {
		f.Body.Walk(func(s Stmt) {
			_, is := s.(*Discard)
			found = found || is
		})
	}
	return found
}
