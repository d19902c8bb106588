package pass

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// MergeDeclarations joins each declaration that has no value to the assignment that first mentions its variable.
// Where calls is not nil, a call that is the first to mention all its out arguments is put there, to declare them.
// A return mentions the variables of class OutParam.
func (p *Program) MergeDeclarations(calls map[*ir.Invoke]bool) {
	for _, f := range p.Usage().Funcs {
		m := merger{f: f, calls: calls, waiting: map[*ir.Var]waiting{}}
		f.Body.Walk(func(s ir.Stmt) {
			if loop, ok := s.(*ir.Loop); ok && m.mentions == nil {
				if _, assigns := loop.Init.Last().(*ir.Assign); assigns {
					m.mentions = loaded(f.Body)
				}
			}
		})
		m.block(&f.Body)
	}
}

type merger struct {
	f        *ir.Func
	calls    map[*ir.Invoke]bool
	waiting  map[*ir.Var]waiting // declared, and not yet mentioned
	mentions map[*ir.Var]int     // in the whole function, if a loop needs them
}

type waiting struct {
	block *ir.Block
	index int
}

func (m *merger) mention(e *ir.Expr) {
	if len(m.waiting) > 0 {
		e.Visit(func(e *ir.Expr) {
			if e.Op == ir.Load {
				delete(m.waiting, e.Var())
			}
		})
	}
}

func (m *merger) waitsIn(b *ir.Block, e *ir.Expr) bool {
	return e.Op == ir.Load && m.waiting[e.Var()].block == b
}

// take removes a variable's declaration.
func (m *merger) take(v *ir.Var) {
	w := m.waiting[v]
	(*w.block)[w.index] = nil
	delete(m.waiting, v)
}

func (m *merger) block(b *ir.Block) {
	for i, s := range *b {
		switch s := s.(type) {
		case *ir.Declare:
			if next, ok := (*b)[min(i+1, len(*b)-1)].(*ir.Comment); s.Value == nil && !(ok && next.Trailing) {
				m.waiting[s.Var] = waiting{b, i}
			}
		case *ir.Assign:
			if d := m.merged(b, s); d != nil {
				(*b)[i] = d
			}
		case *ir.Invoke:
			m.invoke(b, s)
		case *ir.Loop:
			m.counter(b, s)
		case *ir.Return:
			for _, v := range m.f.Params {
				delete(m.waiting, v)
			}
		}
		ir.Operands(s, func(e **ir.Expr) { m.mention(*e) })
		ir.Children(s, m.block)
	}
	*b = slices.DeleteFunc(*b, func(s ir.Stmt) bool { return s == nil })
}

func (m *merger) merged(b *ir.Block, a *ir.Assign) *ir.Declare {
	m.mention(a.Value)
	if !m.waitsIn(b, a.Target) {
		return nil
	}
	m.take(a.Target.Var())
	return &ir.Declare{At: a.At, Var: a.Target.Var(), Value: a.Value}
}

// counter moves into a loop's header the declaration of a counter that only the loop uses.
func (m *merger) counter(b *ir.Block, loop *ir.Loop) {
	start, ok := loop.Init.Last().(*ir.Assign)
	if !ok || len(loop.Init) > 1 || !m.waitsIn(b, start.Target) || start.Target.Var().Class != ir.Local {
		return
	}
	if v := start.Target.Var(); loaded(ir.Block{loop})[v] == m.mentions[v] {
		if d := m.merged(b, start); d != nil {
			loop.Init[0] = d
		}
	}
}

func (m *merger) invoke(b *ir.Block, s *ir.Invoke) {
	if m.calls == nil {
		return
	}
	var outs []*ir.Expr
	for i, param := range s.Call.Func().Params {
		switch a := s.Call.Args[i]; {
		case param.Class == ir.InOutParam:
			return
		case param.Class == ir.Param:
			m.mention(a)
		case a.Var().Class != ir.Ignored:
			outs = append(outs, a)
		}
	}
	if (outs != nil || s.Result != nil) && !slices.ContainsFunc(outs, func(a *ir.Expr) bool { return !m.waitsIn(b, a) }) {
		for _, a := range outs {
			m.take(a.Var())
		}
		m.calls[s] = true
	}
}
