package pass

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// InlineResults writes a call with effects straight into the statement that takes its result.
// Only a printer can take what it leaves.
func (p *Program) InlineResults() {
	for _, f := range p.Using(ir.Call).Funcs {
		var mentions map[*ir.Var]int
		var block func(*ir.Block)
		block = func(b *ir.Block) {
			for i, s := range *b {
				ir.Children(s, block)
				call, ok := (*b)[max(i-1, 0)].(*ir.Invoke)
				value := passedOn(s)
				if !ok || value == nil || (*value).Op != ir.Load || (*value).Var() != call.Result || call.Result.Pos != 0 {
					continue
				}
				if mentions == nil {
					mentions = loaded(f.Body)
				}
				if mentions[call.Result] == 1 {
					*value, (*b)[i-1] = call.Call, nil
				}
			}
			*b = slices.DeleteFunc(*b, func(s ir.Stmt) bool { return s == nil })
		}
		block(&f.Body)
	}
}

// passedOn returns the address of the value of a return, a declaration, or an assignment to a whole variable.
func passedOn(s ir.Stmt) **ir.Expr {
	if r, ok := s.(*ir.Return); ok && r.Value != nil {
		return &r.Value
	}
	if d, ok := s.(*ir.Declare); ok && d.Value != nil {
		return &d.Value
	}
	if a, ok := s.(*ir.Assign); ok && a.Target.Op == ir.Load {
		return &a.Value
	}
	return nil
}

// PassOutputs gives a stage's outputs straight to the entry point's out parameters, with no local between.
func (p *Program) PassOutputs() {
	for _, main := range []*ir.Func{p.Vertex.Main, p.Fragment.Main} {
		mentions, unset, outputs := loaded(main.Body), map[*ir.Var]bool{}, map[*ir.Var]*ir.Var{}
		for _, s := range main.Body {
			switch s := s.(type) {
			case *ir.Declare:
				unset[s.Var] = s.Value == nil
			case *ir.Assign:
				if v := s.Value.Root(); s.Value.Op == ir.Load && unset[v] && mentions[v] == 2 && s.Target.Op == ir.Load &&
					s.Target.Var().Class == ir.Output && mentions[s.Target.Var()] == 1 {
					outputs[v] = s.Target.Root()
				}
			}
		}
		main.Body = slices.DeleteFunc(main.Body, func(s ir.Stmt) bool {
			d, declares := s.(*ir.Declare)
			a, assigns := s.(*ir.Assign)
			return declares && outputs[d.Var] != nil || assigns && outputs[a.Value.Root()] != nil
		})
		redirect(main, outputs)
	}
}

// PassParts gives a part of a local variable, such as p.xz, straight to a function's only out parameter, with no copy between.
// Only a printer can take what it leaves.
func (p *Program) PassParts() {
	var block func(*ir.Block)
	block = func(b *ir.Block) {
		for i, s := range *b {
			ir.Children(s, block)
			if call, ok := s.(*ir.Invoke); ok && i > 0 && i+1 < len(*b) && passPart((*b)[i-1], call, (*b)[i+1]) {
				(*b)[i-1], (*b)[i+1] = nil, nil
			}
		}
		*b = slices.DeleteFunc(*b, func(s ir.Stmt) bool { return s == nil })
	}
	for _, f := range p.Using(ir.Call).Funcs {
		block(&f.Body)
	}
}

func passPart(before ir.Stmt, call *ir.Invoke, after ir.Stmt) bool {
	held, declares := before.(*ir.Declare)
	back, assigns := after.(*ir.Assign)
	if !declares || !assigns || held.Var.Pos != 0 || held.Pos != call.Pos || back.Pos != call.Pos || !ir.Equal(back.Value, ir.Read(held.Var)) {
		return false
	}
	part, params := back.Target, call.Call.Func().Params
	isOut := func(v *ir.Var) bool { return v.Class.IsOut() }
	i := slices.IndexFunc(params, isOut)
	if i < 0 || slices.ContainsFunc(params[i+1:], isOut) || call.Call.Args[i].Root() != held.Var || part.Root().Class.IsGlobal() ||
		part.Contains(func(e *ir.Expr) bool { return e.Op == ir.Index }) || held.Value != nil && !ir.Equal(held.Value, part) {
		return false
	}
	call.Call = call.Call.With(call.Call.Type, slices.Concat(call.Call.Args[:i], []*ir.Expr{part}, call.Call.Args[i+1:])...)
	return true
}
