package pass

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// SplitSwizzleWrites leaves no assignment to several components of a vector.
func (p *Program) SplitSwizzleWrites() {
	p.Using(ir.Swizzle).Rewrite(func(s ir.Stmt, out *ir.Block) {
		a, ok := s.(*ir.Assign)
		if !ok || a.Target.Op != ir.Swizzle || a.Target.Type.Cols == 1 {
			out.Add(s)
			return
		}
		whole, lanes, value := a.Target.Args[0], a.Target.Lanes(), a.Value
		first, after := lanes[0], lanes[len(lanes)-1]+1
		var parts []*ir.Expr
		if slices.IsSorted(lanes) && after-first == len(lanes) {
			if parts = []*ir.Expr{value}; first > 0 {
				parts = slices.Insert(parts, 0, ir.Slice(whole, 0, first))
			}
			if after < whole.Type.Cols {
				parts = append(parts, ir.Slice(whole, after, whole.Type.Cols-after))
			}
		} else {
			value, parts = out.Share("value", value), ir.Members(whole)
			for i, lane := range lanes {
				parts[lane] = ir.Pick(value, i)
			}
		}
		for i, part := range parts {
			if a.Target.IsInColorLetters() && part.Op == ir.Swizzle && part.Args[0] == whole {
				parts[i] = part.InColorLetters()
			}
		}
		out.Add(&ir.Assign{At: a.At, Target: whole, Value: ir.New(ir.Construct, whole.Type, parts...)})
	})
}

// CopyWrittenParams gives a local copy to each parameter that its function changes.
func (p *Program) CopyWrittenParams() {
	for _, f := range p.Usage().Funcs {
		written, copies := f.Body.Written(), map[*ir.Var]*ir.Var{}
		params := slices.Clone(f.Params)
		var declarations ir.Block
		for i, v := range params {
			if v.Class == ir.Param && written[v] {
				copies[v], params[i] = as(ir.Local, v), as(ir.Param, v)
				params[i].Name += "In"
				declarations.Add(&ir.Declare{Var: copies[v], Value: ir.Read(params[i])})
			}
		}
		redirect(f, copies)
		f.Params, f.Body = params, append(declarations, f.Body...)
	}
}

// ZeroOutParams sets each out parameter to zero first, unless its function plainly fills it.
func (p *Program) ZeroOutParams() {
	for _, f := range p.Usage().Funcs {
		for _, v := range slices.Backward(f.Params) {
			if v.Class == ir.OutParam && !filledFirst(v, f.Body) {
				f.Body = slices.Insert(f.Body, 0, ir.Stmt(&ir.Assign{Target: ir.Read(v), Value: ir.Zero(v.Type)}))
			}
		}
	}
}

// ZeroLocals gives a value to each variable that has none, unless the statements after it plainly fill it.
func (p *Program) ZeroLocals() {
	for _, f := range p.Usage().Funcs {
		zeroLocals(f.Body, true)
	}
}

// ZeroLocalsInLoops is ZeroLocals for a target that clears a variable only once. In naga, each round finds the last one's value.
func (p *Program) ZeroLocalsInLoops() {
	for _, f := range p.Usage().Funcs {
		zeroLocals(f.Body, false)
	}
}

// zeroLocals passes over what is outside any loop, unless all is set.
func zeroLocals(b ir.Block, all bool) {
	for i, s := range b {
		if d, ok := s.(*ir.Declare); ok && all && d.Value == nil && !filledFirst(d.Var, b[i+1:]) {
			d.Value = ir.Zero(d.Var.Type)
		}
		_, loops := s.(*ir.Loop)
		ir.Children(s, func(inner *ir.Block) { zeroLocals(*inner, all || loops) })
	}
}

// filledFirst reports whether the statements write all of v before anything reads an unwritten part of it, or leaves.
func filledFirst(v *ir.Var, statements ir.Block) bool {
	const lookAhead = 64
	filled := make([]bool, v.Type.Size())
	var usesUnset func(e *ir.Expr) bool
	usesUnset = func(e *ir.Expr) bool {
		if e.Root() == v {
			scalars, known := scalarsOf(e)
			return !known || slices.ContainsFunc(scalars, func(i int) bool { return !filled[i] })
		}
		return slices.ContainsFunc(e.Args, usesUnset)
	}
	for _, s := range statements[:min(len(statements), lookAhead)] {
		var target *ir.Expr
		unsafe := false
		switch s := s.(type) {
		case *ir.Assign:
			if s.Target.Root() == v {
				target, unsafe = s.Target, usesUnset(s.Value)
			}
		case *ir.Invoke:
			for i, a := range s.Call.Args {
				if s.Call.Func().Params[i].Class == ir.OutParam && a.Root() == v {
					target = a
				} else if usesUnset(a) {
					unsafe = true
				}
			}
		}
		if target == nil {
			ir.Block{s}.Walk(func(s ir.Stmt) {
				_, returns := s.(*ir.Return)
				unsafe = unsafe || returns && v.Class == ir.OutParam
				ir.Operands(s, func(e **ir.Expr) { unsafe = unsafe || usesUnset(*e) })
			})
		} else if scalars, known := scalarsOf(target); known {
			for _, i := range scalars {
				filled[i] = true
			}
		}
		if unsafe || !slices.Contains(filled, false) {
			return !unsafe
		}
	}
	return false
}

// scalarsOf lists which of its variable's scalars a path covers, if no index in it can vary.
func scalarsOf(path *ir.Expr) (scalars []int, known bool) {
	if path.Op == ir.Load {
		for i := range path.Type.Size() {
			scalars = append(scalars, i)
		}
		return scalars, true
	}
	whole, known := scalarsOf(path.Args[0])
	member := int(path.Imm)
	switch {
	case !known || path.Op == ir.Index && path.Args[1].Op != ir.Const:
		return nil, false
	case path.Op == ir.Swizzle:
		for _, lane := range path.Lanes() {
			scalars = append(scalars, whole[lane])
		}
		return scalars, true
	case path.Op == ir.Index:
		member = int(path.Args[1].Imm)
	}
	return whole[path.Args[0].Type.Offset(member):][:path.Type.Size()], true
}

// ThreadStatics makes each static a local of Main, and passes it to the functions that use it.
func (p *Program) ThreadStatics() {
	type use struct {
		static  *ir.Var
		written bool
	}
	usage, uses := p.Usage(), map[*ir.Func][]use{}
	if usage.Of(ir.Static) == nil {
		return
	}
	for _, f := range usage.Funcs {
		var own []use
		places := map[*ir.Var]int{} // in own
		note := func(v *ir.Var, written bool) {
			if v.Class != ir.Static {
				return
			}
			if _, known := places[v]; !known {
				places[v], own = len(own), append(own, use{static: v})
			}
			own[places[v]].written = own[places[v]].written || written
		}
		f.Body.Map(func(e *ir.Expr) *ir.Expr {
			if e.Op == ir.Load {
				note(e.Var(), false)
			}
			if e.Op != ir.Call || uses[e.Func()] == nil {
				return e
			}
			args := slices.Clone(e.Args)
			for _, u := range uses[e.Func()] {
				note(u.static, u.written)
				args = append(args, ir.Read(u.static))
			}
			return e.With(e.Type, args...)
		})
		f.Body.Writes(func(v *ir.Var) { note(v, true) })
		stand := map[*ir.Var]*ir.Var{}
		var declarations ir.Block
		for _, u := range own {
			switch {
			case f == p.Vertex.Main || f == p.Fragment.Main:
				stand[u.static] = as(ir.Local, u.static)
				declarations.Add(&ir.Declare{Var: stand[u.static]})
				continue
			case u.written:
				stand[u.static] = as(ir.InOutParam, u.static)
			default:
				stand[u.static] = as(ir.Param, u.static)
			}
			f.Params = append(f.Params, stand[u.static])
		}
		slices.Reverse(declarations)
		uses[f], f.Body = own, slices.Insert(f.Body, 0, declarations...)
		redirect(f, stand)
	}
}

// PackUniforms stores uniforms in other types. Storage gives the type that holds a uniform, or each of its elements.
func (p *Program) PackUniforms(storage func(t *ir.Type, inArray bool) *ir.Type) {
	usage, packed := p.Usage(), map[*ir.Var]*ir.Var{}
	for _, v := range usage.Of(ir.Uniform) {
		c := *v
		if c.Type = storage(v.Type, false); v.Type.Kind == ir.ArrayKind {
			c.Type = ir.Array(storage(v.Type.Elem, true), v.Type.Len)
		}
		if !ir.Same(c.Type, v.Type) {
			packed[v] = &c
		}
	}
	isPacked := func(e *ir.Expr) bool { return e.Op == ir.Load && packed[e.Var()] != nil }
	var rewrite func(e *ir.Expr) *ir.Expr
	rewrite = func(e *ir.Expr) *ir.Expr {
		switch {
		case isPacked(e):
			return unpacked(ir.Read(packed[e.Var()]), e.Type)
		case e.Op == ir.Index && isPacked(e.Args[0]) && e.Args[0].Type.Kind == ir.ArrayKind:
			return unpacked(ir.Element(ir.Read(packed[e.Args[0].Var()]), rewrite(e.Args[1])), e.Type)
		}
		return e.MapArgs(rewrite)
	}
	if len(packed) > 0 {
		usage.Replace(rewrite)
	}
}

func unpacked(stored *ir.Expr, t *ir.Type) *ir.Expr {
	if t.Width() > 0 {
		return ir.Cast(ir.Slice(stored, 0, t.Cols), t.Scalar)
	}
	parts := make([]*ir.Expr, t.Parts())
	for i := range parts {
		if stored.Type.Width() > 0 { // a small matrix in one vector
			parts[i] = ir.Slice(stored, i*t.Cols, t.Cols)
		} else {
			parts[i] = unpacked(ir.Member(stored, i), t.Part(i))
		}
	}
	return ir.New(ir.Construct, t, parts...)
}
