package ir

import (
	"cmp"
	"slices"
)

// Usage is everything that some functions need. Each list has what is used before what uses it.
type Usage struct {
	Funcs    []*Func
	Globals  []*Var
	Structs  []*Type
	Samplers []*Sampler
}

// Reach finds what the roots use, directly or not.
func Reach(roots ...*Func) *Usage {
	r := reacher{seen: map[any]bool{}}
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
	return &r.Usage
}

type reacher struct {
	Usage
	seen map[any]bool
}

func (r *reacher) first(key any) bool {
	if r.seen[key] {
		return false
	}
	r.seen[key] = true
	return true
}

func (r *reacher) function(f *Func) {
	if !r.first(f) {
		return
	}
	for _, p := range f.Params {
		r.typ(p.Type)
	}
	r.typ(f.Result)
	f.Body.Walk(func(s Stmt) {
		if d, ok := s.(*Declare); ok {
			r.typ(d.Var.Type)
		}
		Operands(s, func(e **Expr) { r.expr(*e) })
	})
	r.Funcs = append(r.Funcs, f)
}

func (r *reacher) expr(e *Expr) {
	for _, a := range e.Args {
		r.expr(a)
	}
	switch {
	case e.Op == Load:
		if v := e.Var(); v.Class.IsGlobal() && r.first(v) {
			r.typ(v.Type)
			if v.Value != nil {
				r.expr(v.Value)
			}
			r.Globals = append(r.Globals, v)
		}
	case e.Op == Call:
		r.function(e.Func())
	case e.Op == Construct:
		r.typ(e.Type)
	case e.Op.IsTexture() && r.first(e.Sampler()):
		r.Samplers = append(r.Samplers, e.Sampler())
	}
}

func (r *reacher) typ(t *Type) {
	for t.Kind == ArrayKind {
		t = t.Elem
	}
	if t.Kind == StructKind && r.first(t) {
		for _, f := range t.Fields {
			r.typ(f.Type)
		}
		r.Structs = append(r.Structs, t)
	}
}

// Of returns the globals of one class.
func (u *Usage) Of(class Class) []*Var {
	return slices.DeleteFunc(slices.Clone(u.Globals), func(v *Var) bool { return v.Class != class })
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

// Clone copies the roots with every function and constant that they reach.
func Clone(roots ...*Func) []*Func {
	u := Reach(roots...)
	funcs, constants := make(map[*Func]*Func, len(u.Funcs)), map[*Var]*Var{}
	for i, f := range u.Funcs {
		c := *f
		c.Params, c.Body = slices.Clone(f.Params), f.Body.Clone()
		funcs[f], u.Funcs[i] = &c, &c
	}
	for i, v := range u.Globals {
		if v.Class == Constant {
			u.Globals[i] = new(*v)
			constants[v] = u.Globals[i]
		}
	}
	u.Map(func(e *Expr) *Expr {
		switch {
		case e.Op == Call:
			return CallTo(funcs[e.Func()], e.Args...).At(e.Pos)
		case e.Op == Load && e.Var().Class == Constant:
			return Read(constants[e.Var()]).At(e.Pos)
		}
		return e
	})
	copies := make([]*Func, len(roots))
	for i, f := range roots {
		copies[i] = funcs[f]
	}
	return copies
}
