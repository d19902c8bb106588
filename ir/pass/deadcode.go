package pass

import (
	"maps"
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// RemoveDeadCode drops the variables, parameters and results that the outputs do not depend on.
// Run DiscardInMain and ThreadStatics first.
func (p *Program) RemoveDeadCode() {
	p.Usage().Rewrite(dropUnreachedSteps)
	for removed := true; removed; {
		funcs := p.Usage().Funcs
		l := liveness{vars: map[*ir.Var]bool{}, returned: map[*ir.Var]bool{}, results: map[*ir.Func]bool{}}
		var open []openStmt
		for _, f := range funcs {
			f.Body.Walk(func(s ir.Stmt) { open = append(open, openStmt{f, s}) })
		}
		slices.Reverse(open) // what uses a value comes before what gives it
		for known := -1; known != l.size(); {
			known = l.size()
			open = slices.DeleteFunc(open, l.settle)
		}
		for _, f := range funcs {
			calls := f.Has(ir.Call)
			if f.Body = prune(f.Body, func(s ir.Stmt) bool { return l.sweep(f, s) }); calls {
				f.Body.Map(l.trimArguments)
			}
		}
		for _, f := range funcs {
			params, result := slices.Clone(f.Params), f.Result
			l.trimSignature(f)
			if f.Result != result || !slices.Equal(f.Params, params) {
				maps.DeleteFunc(p.helpers, func(_ helperKey, helper *ir.Func) bool { return helper == f }) // a later use needs it whole
			}
		}
		removed = l.lostCondition
	}
}

type liveness struct {
	vars          map[*ir.Var]bool
	returned      map[*ir.Var]bool // out parameters that some caller reads
	results       map[*ir.Func]bool
	lostCondition bool // so what it read may now be dead
}

func (l *liveness) size() int { return len(l.vars) + len(l.returned) + len(l.results) }

func (l *liveness) isLive(v *ir.Var) bool { return v != nil && (l.vars[v] || v.Class == ir.Output) }

// expr notes what e reads, and reports whether that may still grow, as what a call needs of its arguments does.
func (l *liveness) expr(e *ir.Expr) (open bool) {
	if e.Op == ir.Call {
		l.results[e.Func()] = true
		l.arguments(e)
		return true
	}
	if e.Op == ir.Load {
		l.vars[e.Var()] = true
	}
	for _, a := range e.Args {
		open = l.expr(a) || open
	}
	return open
}

func (l *liveness) arguments(call *ir.Expr) {
	for i, param := range call.Func().Params {
		if param.Class.IsOut() && l.vars[call.Args[i].Var()] {
			l.vars[param], l.returned[param] = true, true
		}
		if param.Class != ir.OutParam && l.vars[param] {
			l.expr(call.Args[i])
		}
	}
}

// needed reports whether a statement does anything that matters. One that holds others always may.
func (l *liveness) needed(s ir.Stmt) bool {
	switch s := s.(type) {
	case *ir.Declare:
		return l.isLive(s.Var)
	case *ir.Assign:
		return l.isLive(s.Target.Root())
	case *ir.Invoke:
		for i, param := range s.Call.Func().Params {
			if param.Class.IsOut() && l.vars[s.Call.Args[i].Var()] {
				return true
			}
		}
		return l.isLive(s.Result)
	}
	return true
}

// openStmt is a statement that may yet make something live.
type openStmt struct {
	f *ir.Func
	ir.Stmt
}

// settle notes what a statement reads, if it is needed, and reports whether there is no more to learn from it.
func (l *liveness) settle(s openStmt) (settled bool) {
	call, invokes := s.Stmt.(*ir.Invoke)
	_, returns := s.Stmt.(*ir.Return)
	switch {
	case !l.needed(s.Stmt) || returns && !l.results[s.f]:
	case invokes && !l.isLive(call.Result):
		l.arguments(call.Call)
	default:
		settled = true
		ir.Operands(s.Stmt, func(e **ir.Expr) { settled = !l.expr(*e) && settled })
	}
	return settled
}

// sweep trims a statement, and reports whether anything is left of it.
func (l *liveness) sweep(f *ir.Func, s ir.Stmt) bool {
	if !l.needed(s) {
		return false
	}
	switch s := s.(type) {
	case *ir.Return:
		if !l.results[f] {
			s.Value = nil
		}
	case *ir.Invoke:
		if !l.isLive(s.Result) {
			s.Result = nil
		}
	case *ir.If:
		if s.Then.Last() == nil && s.Else.Last() == nil {
			l.lostCondition = true
			return false
		}
	}
	return true
}

// keeps reports whether a parameter is still passed or returned.
func (l *liveness) keeps(param *ir.Var) bool {
	return l.returned[param] || l.vars[param] && param.Class != ir.OutParam
}

func (l *liveness) trimArguments(e *ir.Expr) *ir.Expr {
	if e.Op != ir.Call {
		return e
	}
	var args []*ir.Expr
	for i, param := range e.Func().Params {
		switch a := e.Args[i]; {
		case !l.keeps(param):
		case param.Class == ir.OutParam && !l.vars[a.Var()]:
			args = append(args, ir.Read(&ir.Var{Name: "_", Type: a.Type, Class: ir.Ignored}))
		default:
			args = append(args, a)
		}
	}
	if !l.results[e.Func()] {
		return e.With(ir.Void, args...)
	} else if slices.Equal(args, e.Args) {
		return e
	}
	return e.With(e.Type, args...)
}

func (l *liveness) trimSignature(f *ir.Func) {
	if !l.results[f] {
		f.Result = ir.Void
	}
	demoted := map[*ir.Var]*ir.Var{}
	for _, param := range f.Params {
		switch {
		case !l.vars[param] || l.returned[param]:
		case param.Class == ir.InOutParam:
			demoted[param] = as(ir.Param, param)
		case param.Class == ir.OutParam:
			demoted[param] = as(ir.Local, param)
			f.Body = slices.Insert(f.Body, 0, ir.Stmt(&ir.Declare{Var: demoted[param]}))
		}
	}
	f.Params = slices.DeleteFunc(f.Params, func(param *ir.Var) bool { return !l.keeps(param) })
	redirect(f, demoted)
}
