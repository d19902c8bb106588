package pass

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// FlattenStructs leaves only scalars, vectors, square matrices and plain arrays of those.
// A struct becomes a variable for each field, and an array of structs or of arrays becomes a long array for each.
// Run TestLoopsFirst first.
func (p *Program) FlattenStructs() {
	p.LocaliseConstants(func(e *ir.Expr) bool { return !isCompound(e.Type) })
	usage := p.Usage().Only(func(fn *ir.Func) bool { return fn.HasType(isCompound) })
	f := flattener{leaves: map[*ir.Var][]*ir.Var{}}
	for _, fn := range usage.Funcs {
		fn.Body = hoistCalls(fn.Body, func(call *ir.Expr) bool { return isCompound(call.Type) }).Rewrite(receiveThroughArgument)
	}
	for _, fn := range usage.Funcs {
		returnThroughParam(fn)
	}
	for _, fn := range usage.Funcs {
		fn.Body = fn.Body.Rewrite(f.stmt)
		var params []*ir.Var
		for _, v := range fn.Params {
			params = append(params, f.leavesOf(v)...)
		}
		fn.Params = params
	}
}

// FlattenArraysOfArrays applies FlattenStructs to a program that has any array of arrays.
func (p *Program) FlattenArraysOfArrays() {
	usage := p.Usage()
	isNested := func(t *ir.Type) bool { return t.IsList() && t.Part(0).IsList() }
	nested := slices.ContainsFunc(usage.Funcs, func(f *ir.Func) bool { return f.HasType(isNested) })
	for _, t := range usage.Structs {
		nested = nested || slices.ContainsFunc(t.Fields, func(field *ir.Var) bool { return isNested(field.Type) })
	}
	for _, v := range usage.Of(ir.Constant) {
		nested = nested || v.Value.Contains(func(e *ir.Expr) bool { return isNested(e.Type) })
	}
	if nested {
		p.TestLoopsFirst()
		p.FlattenStructs()
	}
}

func isPlain(t *ir.Type) bool { return t.Width() > 0 || t.IsSquare() }

func isCompound(t *ir.Type) bool {
	return t.Kind == ir.StructKind || t.IsList() && !isPlain(t.Part(0))
}

// hoistCalls makes an Invoke of each call that matches.
func hoistCalls(body ir.Block, matches func(call *ir.Expr) bool) ir.Block {
	isMatch := func(e *ir.Expr) bool { return e.Op == ir.Call && matches(e) }
	return body.Rewrite(func(s ir.Stmt, out *ir.Block) {
		var hoist func(*ir.Expr) *ir.Expr
		hoist = func(e *ir.Expr) *ir.Expr {
			if e = e.MapArgs(hoist); !isMatch(e) {
				return e
			}
			result := &ir.Var{Name: "result", Type: e.Type}
			out.Add(&ir.Invoke{At: ir.At{Pos: s.Position()}, Call: e, Result: result})
			return ir.Read(result)
		}
		switch s := s.(type) {
		case *ir.Loop:
			if s.Cond != nil && s.Cond.Contains(isMatch) {
				testInBody(s)
				s.Body = append(hoistCalls(s.Body[:1], matches), s.Body[1:]...)
			}
		case *ir.Invoke:
			s.Call = s.Call.MapArgs(hoist)
			out.Add(s)
			return
		case *ir.Declare:
			if s.Value != nil && isMatch(s.Value) {
				out.Add(&ir.Invoke{At: s.At, Call: s.Value.MapArgs(hoist), Result: s.Var})
				return
			}
		}
		ir.Operands(s, func(e **ir.Expr) { *e = hoist(*e) })
		out.Add(s)
	})
}

// receiveThroughArgument passes the variable for a compound result as a last argument.
func receiveThroughArgument(s ir.Stmt, out *ir.Block) {
	if call, ok := s.(*ir.Invoke); ok && isCompound(call.Call.Type) {
		result := cmp.Or(call.Result, &ir.Var{Name: "result", Type: call.Call.Type})
		out.Add(&ir.Declare{At: call.At, Var: result})
		call.Call, call.Result = call.Call.With(ir.Void, append(slices.Clone(call.Call.Args), ir.Read(result))...), nil
	}
	out.Add(s)
}

func returnThroughParam(fn *ir.Func) {
	if !isCompound(fn.Result) {
		return
	}
	result := &ir.Var{Name: "result", Type: fn.Result, Class: ir.OutParam}
	local := returnedLocal(fn)
	if local != nil {
		result.Name = local.Name
	}
	clearing := clearingOf(local, fn.Body)
	fn.Params, fn.Result, fn.Effects = append(fn.Params, result), ir.Void, true
	fn.Body = fn.Body.Rewrite(func(s ir.Stmt, out *ir.Block) {
		switch s := s.(type) {
		case *ir.Declare:
			if s.Var == local {
				if s.Value != nil && !s.Value.IsZero() {
					out.Add(&ir.Assign{At: s.At, Target: ir.Read(local), Value: s.Value})
				}
				return
			}
		case *ir.Assign:
			if s == clearing {
				return
			}
		case *ir.Return:
			if local == nil {
				out.Add(&ir.Assign{At: s.At, Target: ir.Read(result), Value: s.Value})
			}
			s.Value = nil
		}
		out.Add(s)
	})
	if local != nil {
		redirect(fn, map[*ir.Var]*ir.Var{local: result})
	}
}

// clearingOf finds UNITY_INITIALIZE_OUTPUT and its like: a zero for a variable that nothing has touched yet.
func clearingOf(v *ir.Var, body ir.Block) *ir.Assign {
	for _, s := range body {
		if d, ok := s.(*ir.Declare); ok && d.Var == v && d.Value != nil {
			return nil
		}
		if v != nil && loaded(ir.Block{s})[v] > 0 {
			if a, ok := s.(*ir.Assign); ok && a.Target.Op == ir.Load && a.Value.IsZero() {
				return a
			}
			return nil
		}
	}
	return nil
}

// returnedLocal finds the variable that every return gives, if the function's own block declares it.
func returnedLocal(fn *ir.Func) (local *ir.Var) {
	sole := true
	fn.Body.Walk(func(s ir.Stmt) {
		if r, ok := s.(*ir.Return); ok {
			if sole = sole && r.Value.Op == ir.Load && (local == nil || local == r.Value.Var()); sole {
				local = r.Value.Var()
			}
		}
	})
	if !sole || !slices.ContainsFunc(fn.Body, func(s ir.Stmt) bool { d, ok := s.(*ir.Declare); return ok && d.Var == local }) {
		return nil
	}
	return local
}

type flattener struct{ leaves map[*ir.Var][]*ir.Var }

func leafCount(t *ir.Type) (n int) {
	switch {
	case isPlain(t):
		return 1
	case t.IsList():
		return leafCount(t.Part(0))
	}
	for _, field := range t.Fields {
		n += leafCount(field.Type)
	}
	return n
}

func (f *flattener) leavesOf(v *ir.Var) []*ir.Var {
	if !isCompound(v.Type) {
		return []*ir.Var{v}
	}
	var add func(name string, t *ir.Type, length int)
	add = func(name string, t *ir.Type, length int) {
		switch {
		case t.IsList():
			add(name, t.Part(0), max(length, 1)*t.Parts())
		case t.Kind == ir.StructKind:
			for _, field := range t.Fields {
				add(name+"_"+strings.TrimPrefix(field.Name, "_"), field.Type, length)
			}
		default:
			if length > 0 {
				t = ir.Array(t, length)
			}
			f.leaves[v] = append(f.leaves[v], &ir.Var{Name: name, Type: t, Class: v.Class, Pos: v.Pos})
		}
	}
	if f.leaves[v] == nil {
		add(v.Name, v.Type, 0)
	}
	return f.leaves[v]
}

// intoCompound reports whether e is a field or an element of a compound value.
func intoCompound(e *ir.Expr) bool {
	if e.Op != ir.Field && e.Op != ir.Index {
		return false
	}
	of := e.Args[0]
	return isCompound(of.Type) || of.Type.IsList() && intoCompound(of)
}

// locate finds the leaves that a path leads to, and the number of its element in them if it passes through arrays.
func (f *flattener) locate(path *ir.Expr) (leaves []*ir.Var, index *ir.Expr) {
	if path.Op == ir.Load {
		return f.leavesOf(path.Var()), nil
	}
	whole := path.Args[0].Type
	leaves, index = f.locate(path.Args[0])
	if path.Op == ir.Field {
		for _, earlier := range whole.Fields[:path.Imm] {
			leaves = leaves[leafCount(earlier.Type):]
		}
		return leaves[:leafCount(path.Type)], index
	}
	own := ir.Cast(f.expr(path.Args[1]), ir.Int)
	switch {
	case index == nil:
		return leaves, own
	case index.Op == ir.Const && own.Op == ir.Const:
		return leaves, ir.Number(ir.IntType, index.Number()*float64(whole.Parts())+own.Number())
	}
	return leaves, ir.Binary(ir.Add, ir.Binary(ir.Mul, index, ir.Number(ir.IntType, float64(whole.Parts()))), own)
}

// expr rewrites an expression that is not compound.
func (f *flattener) expr(e *ir.Expr) *ir.Expr {
	if intoCompound(e) {
		return f.values(e)[0]
	}
	if e.Op != ir.Call {
		return e.MapArgs(f.expr)
	}
	var args []*ir.Expr
	for _, a := range e.Args {
		args = append(args, f.values(a)...)
	}
	return e.With(e.Type, args...)
}

// values returns an expression for each leaf of e.
func (f *flattener) values(e *ir.Expr) (values []*ir.Expr) {
	if !isCompound(e.Type) && !intoCompound(e) {
		return []*ir.Expr{f.expr(e)}
	}
	if e.IsPath() {
		if leaves, index := f.locate(e); index == nil {
			for _, leaf := range leaves {
				values = append(values, ir.Read(leaf).At(e.Pos))
			}
			return values
		} else if isPlain(e.Type) {
			return []*ir.Expr{ir.Element(ir.Read(leaves[0]).At(e.Pos), index)}
		}
	}
	if e.Type.Kind == ir.StructKind {
		for _, field := range ir.Members(e) {
			values = append(values, f.values(field)...)
		}
		return values
	}
	elements := make([][]*ir.Expr, leafCount(e.Type))
	for _, element := range ir.Members(e) {
		for i, v := range f.values(element) {
			if v.Type.IsList() {
				elements[i] = append(elements[i], ir.Members(v)...)
			} else {
				elements[i] = append(elements[i], v)
			}
		}
	}
	for _, list := range elements {
		values = append(values, ir.New(ir.Construct, ir.Array(list[0].Type, len(list)), list...))
	}
	return values
}

func (f *flattener) stmt(s ir.Stmt, out *ir.Block) {
	switch s := s.(type) {
	case *ir.Declare:
		values := make([]*ir.Expr, leafCount(s.Var.Type))
		if s.Value != nil {
			values = f.values(s.Value)
		}
		for i, leaf := range f.leavesOf(s.Var) {
			if leaf != s.Var && values[i] != nil && values[i].IsZero() {
				values[i] = nil
			}
			out.Add(&ir.Declare{At: s.At, Var: leaf, Value: values[i]})
		}
	case *ir.Assign:
		// Once a write is several, the later ones must not see the earlier.
		piecewise := isCompound(s.Target.Type) || s.Target.Type.IsList() && intoCompound(s.Target)
		if piecewise {
			s.Target = f.steadied(s.Target, out)
		}
		if piecewise && (reads(s.Value, s.Target.Root()) || !s.Value.IsPath() && s.Value.Op != ir.Construct) {
			held := &ir.Var{Name: "value", Type: s.Value.Type}
			f.stmt(&ir.Declare{At: s.At, Var: held, Value: s.Value}, out)
			s.Value = ir.Read(held)
		}
		f.assign(s.At, s.Target, s.Value, out)
	default:
		ir.Operands(s, func(e **ir.Expr) { *e = f.expr(*e) })
		out.Add(s)
	}
}

// steadied holds each index of a path that reads the variable which the path leads into.
func (f *flattener) steadied(path *ir.Expr, out *ir.Block) *ir.Expr {
	if path.Op == ir.Load {
		return path
	}
	args := slices.Clone(path.Args)
	if args[0] = f.steadied(args[0], out); path.Op == ir.Index && reads(args[1], path.Root()) {
		args[1] = out.Hold("index", f.expr(args[1]))
	}
	return path.With(path.Type, args...)
}

func (f *flattener) assign(at ir.At, target, value *ir.Expr, out *ir.Block) {
	targets := f.values(target)
	if slices.ContainsFunc(targets, func(e *ir.Expr) bool { return !e.IsPath() }) {
		for i, member := range ir.Members(target) {
			f.assign(at, member, ir.Member(value, i), out)
		}
		return
	}
	for i, v := range f.values(value) {
		out.Add(&ir.Assign{At: at, Target: targets[i], Value: v})
	}
}
