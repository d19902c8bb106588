package lower

import (
	"cmp"
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// static is how a static variable gets its first value.
type static struct {
	order int
	init  ir.Block
}

// withStatics puts the initialisation of each static that main needs at its start, in the order of their declarations.
func (m *module) withStatics(main *ir.Func) {
	if len(m.statics) == 0 {
		return
	}
	needed := m.staticsOf(main)
	slices.SortStableFunc(needed, func(a, b *ir.Var) int {
		return cmp.Or(m.statics[a].order-m.statics[b].order, cmp.Compare(m.Files.Use(a.Pos), m.Files.Use(b.Pos)), cmp.Compare(a.Pos, b.Pos))
	})
	var start ir.Block
	for _, v := range needed {
		start.Add(m.statics[v].init.Clone()...)
	}
	if main.Body = append(start, main.Body...); len(m.copies) > 0 {
		m.readCopies(ir.Reach(main))
	}
}

// staticsOf lists the statics that main uses, and those that their first values use.
func (m *module) staticsOf(main *ir.Func) (needed []*ir.Var) {
	seen, waiting := map[any]bool{}, []ir.Block{main.Body}
	note := func(e *ir.Expr) {
		if e.Op == ir.Call && !seen[e.Func()] {
			seen[e.Func()], waiting = true, append(waiting, e.Func().Body)
		} else if e.Op == ir.Load && e.Var().Class.IsGlobal() {
			if v := cmp.Or(m.copies[e.Var()], e.Var()); v.Class == ir.Static && !seen[v] {
				seen[v], needed, waiting = true, append(needed, v), append(waiting, m.statics[v].init)
			}
		}
	}
	for i := 0; i < len(waiting); i++ {
		waiting[i].Visit(note)
	}
	return needed
}

// readCopies makes the code read the writable copy of each uniform that has one.
func (m *module) readCopies(usage *ir.Usage) {
	replace := func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Load && m.copies[e.Var()] != nil {
			return ir.Read(m.copies[e.Var()]).At(e.Pos)
		}
		return e
	}
	for _, f := range usage.Funcs {
		f.Body.Walk(func(s ir.Stmt) {
			if a, ok := s.(*ir.Assign); ok && a.Value.Op == ir.Load && a.Target.Op == ir.Load && m.copies[a.Value.Var()] == a.Target.Var() {
				return // this is what fills the copy
			}
			ir.Operands(s, func(e **ir.Expr) {
				if mapped := (*e).Map(replace); mapped != *e { // support functions are shared, and never change
					*e = mapped
				}
			})
		})
	}
}
