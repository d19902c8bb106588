package pass

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// loaded returns the variables that the statements mention.
func loaded(b ir.Block) map[*ir.Var]int {
	counts := map[*ir.Var]int{}
	b.Visit(func(e *ir.Expr) {
		if e.Op == ir.Load {
			counts[e.Var()]++
		}
	})
	return counts
}

// TrimEntryParams drops the inputs that an entry point declares and never mentions.
func (p *Program) TrimEntryParams() {
	unused := map[*ir.Func][]bool{}
	for _, main := range []*ir.Func{p.Vertex.Main, p.Fragment.Main} {
		main.Body.Visit(func(e *ir.Expr) {
			if e.Op != ir.Call || unused[e.Func()] != nil {
				return
			}
			f := e.Func()
			mentions, dropped := loaded(f.Body), make([]bool, len(f.Params))
			for i, v := range f.Params {
				dropped[i] = v.Class == ir.Param && mentions[v] == 0
			}
			if slices.Contains(dropped, true) {
				unused[f], f.Params = dropped, without(f.Params, dropped)
			}
		})
	}
	if len(unused) == 0 {
		return
	}
	p.Using(ir.Call).Map(func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Call && unused[e.Func()] != nil {
			return e.With(e.Type, without(e.Args, unused[e.Func()])...)
		}
		return e
	})
}

func without[T any](all []T, dropped []bool) (kept []T) {
	for i, x := range all {
		if !dropped[i] {
			kept = append(kept, x)
		}
	}
	return kept
}

// TrimStructs drops the fields that the stages never read, the writes to them, and the attributes that only they needed.
// The stages get functions of their own.
func (p *Program) TrimStructs(stages ...*ir.Stage) {
	// A dropped write may have held the only read of another field. Real chains are short: varying, then attribute.
	const rounds = 3
	var mains []*ir.Func
	for _, stage := range stages {
		mains = append(mains, stage.Main)
	}
	for round := range rounds {
		t := trimmer{read: map[*ir.Var]bool{}, types: map[*ir.Type]*ir.Type{}}
		usage := withStructs(mains)
		if !t.findUnread(usage) {
			break
		}
		if round == 0 && len(stages) == 1 {
			mains = ir.Clone(mains...)
			stages[0].Main, usage = mains[0], withStructs(mains)
		}
		for _, f := range usage.Funcs {
			f.Body = prune(f.Body, t.keeps)
		}
		retype(usage, t.typ, t.rebuild)
	}
	if stages[0] == &p.Vertex {
		mentions := loaded(p.Vertex.Main.Body)
		p.Vertex.Inputs = slices.DeleteFunc(slices.Clone(p.Vertex.Inputs), func(v *ir.Var) bool { return mentions[v] == 0 })
	}
}

func withStructs(mains []*ir.Func) *ir.Usage {
	return ir.Reach(mains...).Only(func(f *ir.Func) bool {
		return f.HasType(func(t *ir.Type) bool { return t.Kind == ir.StructKind || t.Kind == ir.ArrayKind })
	})
}

type trimmer struct {
	read  map[*ir.Var]bool
	types map[*ir.Type]*ir.Type
}

func fieldOf(e *ir.Expr) *ir.Var { return e.Args[0].Type.Fields[e.Imm] }

func (t trimmer) findUnread(usage *ir.Usage) (found bool) {
	if len(usage.Structs) == 0 {
		return false
	}
	note := func(e *ir.Expr) {
		if e.Op == ir.Field {
			t.read[fieldOf(e)] = true
		}
	}
	for _, v := range usage.Of(ir.Constant) {
		v.Value.Visit(note)
	}
	for _, f := range usage.Funcs {
		f.Body.Walk(func(s ir.Stmt) {
			a, assigns := s.(*ir.Assign)
			if !assigns {
				ir.Operands(s, func(e **ir.Expr) { (*e).Visit(note) })
				return
			}
			a.Value.Visit(note)
			for step := a.Target; step.Op != ir.Load; step = step.Args[0] {
				if step.Op == ir.Index {
					step.Args[1].Visit(note)
				}
			}
		})
	}
	for _, s := range usage.Structs {
		if !slices.ContainsFunc(s.Fields, func(f *ir.Var) bool { return t.read[f] }) {
			t.read[s.Fields[0]] = true // no target has empty structs
		}
		found = found || slices.Contains(t.unread(s), true)
	}
	return found
}

func (t trimmer) unread(s *ir.Type) []bool {
	dropped := make([]bool, len(s.Fields))
	for i, f := range s.Fields {
		dropped[i] = !t.read[f]
	}
	return dropped
}

func (t trimmer) keeps(s ir.Stmt) bool {
	if a, ok := s.(*ir.Assign); ok {
		for step := a.Target; step.Op != ir.Load; step = step.Args[0] {
			if step.Op == ir.Field && !t.read[fieldOf(step)] {
				return false
			}
		}
	}
	return true
}

func (t trimmer) typ(s *ir.Type) *ir.Type {
	if s.Kind != ir.StructKind {
		return s
	}
	if t.types[s] == nil {
		trimmed := *s
		trimmed.Fields = without(s.Fields, t.unread(s))
		for i, f := range trimmed.Fields {
			trimmed.Fields[i] = new(*f)
			trimmed.Fields[i].Type = changedType(f.Type, t.typ)
		}
		t.types[s] = &trimmed
	}
	return t.types[s]
}

func (t trimmer) rebuild(old, e *ir.Expr) *ir.Expr {
	switch {
	case old.Op == ir.Construct && old.Type.Kind == ir.StructKind:
		return e.With(e.Type, without(e.Args, t.unread(old.Type))...)
	case old.Op == ir.Field:
		e = e.With(e.Type, e.Args...)
		for _, earlier := range old.Args[0].Type.Fields[:old.Imm] {
			if !t.read[earlier] {
				e.Imm--
			}
		}
	}
	return e
}

// prune drops the statements that keep refuses, inner ones first, with their remarks.
// A comment of one line goes too if all the statements under it do. A longer one may well be about more than those.
func prune(b ir.Block, keep func(ir.Stmt) bool) (out ir.Block) {
	out = slices.Grow(out, len(b))
	heading := 0 // where the comments above the statements at hand start in out
	kept, dropped, justDropped := false, false, false
	endGroup := func() {
		if dropped && !kept && len(out) == heading+1 {
			out = out[:heading]
		}
		heading, kept, dropped = len(out), false, false
	}
	for _, s := range b {
		c, isComment := s.(*ir.Comment)
		switch {
		case !isComment:
			ir.Children(s, func(inner *ir.Block) { *inner = prune(*inner, keep) })
			justDropped = !keep(s)
			kept, dropped = kept || !justDropped, dropped || justDropped
		case !c.Trailing:
			if justDropped = false; kept || dropped || c.Text == "" {
				endGroup()
			}
		}
		if !justDropped {
			out.Add(s)
		}
		if isComment && c.Text == "" {
			heading = len(out)
		}
	}
	endGroup()
	return out
}
