// Package pass has the small rewrites that back ends pick from. Each keeps the picture the same,
// and removes something that some target lacks, or that a reader would rather not see.
package pass

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// Program is a private copy of a program, which the passes change in place.
type Program struct {
	*ir.Program
	helpers     map[helperKey]*ir.Func
	definitions map[definitionKey]*ir.Func
	added       map[string]*ir.Var // what EngineUniform has given
}

type helperKey struct {
	source  string
	sampler *ir.Sampler
}

// Start copies a program.
func Start(p *ir.Program) *Program {
	return &Program{p.Clone(), map[helperKey]*ir.Func{}, map[definitionKey]*ir.Func{}, map[string]*ir.Var{}}
}

// Helper returns a function that is written in HLSL. See ir.Compiler.
func (p *Program) Helper(source string, tex *ir.Sampler) *ir.Func {
	key := helperKey{source, tex}
	if p.helpers[key] == nil {
		p.helpers[key] = ir.Clone(p.Support(source, tex))[0]
	}
	return p.helpers[key]
}

// Apply uses a helper on some arguments.
func (p *Program) Apply(source string, args ...*ir.Expr) *ir.Expr {
	return inlined(p.Helper(source, nil), args...)
}

// inlined returns a call of a helper, or its expression if it is a single one that uses no argument twice.
func inlined(f *ir.Func, args ...*ir.Expr) *ir.Expr {
	if body := substituted(f, args, func(*ir.Expr) bool { return false }); body != nil {
		return body
	}
	return ir.CallTo(f, args...)
}

// Generic applies a helper whose source may use the names of ir.Generic, and has @ where its name takes a suffix for t.
func (p *Program) Generic(t *ir.Type, source string, args ...*ir.Expr) *ir.Expr {
	t = plain(t)
	return p.Apply(ir.Generic(t, strings.ReplaceAll(source, "@", suffix(t))), args...)
}

// plain drops what targets ignore in a scalar or vector type.
func plain(t *ir.Type) *ir.Type {
	if t.Scalar == ir.Half {
		return ir.Vec(ir.Float, t.Cols)
	}
	return ir.Vec(t.Scalar, t.Cols)
}

// suffix tells a helper for one type from the same helper for others.
func suffix(t *ir.Type) string {
	name := [...]string{ir.Bool: "Bool", ir.Int: "Int", ir.Uint: "Uint", ir.Half: "", ir.Float: ""}[t.Scalar]
	if t.Cols > 1 {
		name += strconv.Itoa(t.Cols)
	}
	return name
}

// byComponent spells a vector of type T from a formula in which # stands for each component's selector.
func byComponent(typeName string, n int, formula string) string {
	if n == 1 {
		return strings.ReplaceAll(formula, "#", "")
	}
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(formula, "#", "."+"xyzw"[i:i+1])
	}
	return typeName + "(" + strings.Join(parts, ", ") + ")"
}

// Substitute applies f to every expression, operands first, and to the helpers that f brings in.
func (p *Program) Substitute(f func(*ir.Expr) *ir.Expr) {
	p.substitute(ir.Ops(func(ir.Op) bool { return true }), f)
}

// substitute is Substitute for an f that changes only those operations.
func (p *Program) substitute(ops []ir.Op, f func(*ir.Expr) *ir.Expr) {
	for known := -1; known != len(p.helpers); {
		known = len(p.helpers)
		p.Using(ops...).Map(f)
	}
}

// replaceDeclared makes a function declare new variables in the place of old ones.
func replaceDeclared(f *ir.Func, replacement func(*ir.Var) *ir.Var) {
	for i, v := range f.Params {
		f.Params[i] = replacement(v)
	}
	f.Body.Walk(func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.Declare:
			s.Var = replacement(s.Var)
		case *ir.Invoke:
			if s.Result != nil {
				s.Result = replacement(s.Result)
			}
		}
	})
}

// redirect makes a function use other variables for those in the map.
func redirect(f *ir.Func, to map[*ir.Var]*ir.Var) {
	if len(to) == 0 {
		return
	}
	replaceDeclared(f, func(v *ir.Var) *ir.Var { return cmp.Or(to[v], v) })
	f.Body.Map(func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Load && to[e.Var()] != nil {
			return ir.Read(to[e.Var()]).At(e.Pos)
		}
		return e
	})
}

// as returns a copy of v in another class.
func as(class ir.Class, v *ir.Var) *ir.Var {
	return &ir.Var{Name: v.Name, Type: v.Type, Class: class, Pos: v.Pos}
}

func reads(e *ir.Expr, v *ir.Var) bool {
	return e.Contains(func(e *ir.Expr) bool { return e.Op == ir.Load && e.Var() == v })
}
