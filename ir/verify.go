package ir

import (
	"fmt"
)

// Verify checks the rules that back ends and the interpreter rely on. A failure is a bug in shaderport.
func Verify(roots ...*Func) error {
	for _, f := range Reach(roots...).Funcs {
		v := verifier{fn: f, visible: map[*Var]int{}}
		for _, p := range f.Params {
			v.declare(p)
		}
		v.block(f.Body)
		if f.Result != Void && !f.Body.Jumps() {
			v.fail("it can end without returning")
		}
		if v.err != nil {
			return fmt.Errorf("invalid IR in %s: %w\n%s", f.Name, v.err, f)
		}
	}
	return nil
}

type verifier struct {
	fn       *Func
	declared []*Var       // in order
	visible  map[*Var]int // how often each is among those
	err      error
}

func (v *verifier) declare(x *Var) {
	v.declared = append(v.declared, x)
	v.visible[x]++
}

// leave ends the scope of all but the first n variables.
func (v *verifier) leave(n int) {
	for _, x := range v.declared[n:] {
		v.visible[x]--
	}
	v.declared = v.declared[:n]
}

func (v *verifier) fail(format string, args ...any) {
	if v.err == nil {
		v.err = fmt.Errorf(format, args...)
	}
}

func (v *verifier) expect(e *Expr, t *Type) {
	// A matrix that targets store as an array may stand for that array.
	if !Same(e.Type, t) && !(t.IsList() && e.Type.IsList() && t.Parts() == e.Type.Parts() && Same(t.Part(0), e.Type.Part(0))) {
		v.fail("%s is %s, not %s", e, e.Type, t)
	}
}

func (v *verifier) block(b Block) {
	outer := len(v.declared)
	for _, s := range b {
		v.stmt(s)
	}
	v.leave(outer)
}

func (v *verifier) stmt(s Stmt) {
	switch s := s.(type) {
	case *Invoke:
		v.operation(s.Call)
		for i, p := range s.Call.Func().Params {
			if p.Class.IsOut() && (s.Call.Args[i].Op != Load || s.Call.Args[i].Var().Class.IsGlobal()) {
				v.fail("out argument %s is not a whole local variable", s.Call.Args[i])
			}
		}
		if s.Result != nil {
			v.expect(s.Call, s.Result.Type)
			v.declare(s.Result)
		}
		return
	case *Loop:
		outer := len(v.declared)
		for _, init := range s.Init {
			v.stmt(init)
		}
		if s.Cond != nil {
			v.expr(s.Cond)
			v.expect(s.Cond, BoolType)
		}
		v.block(s.Body)
		v.block(s.Post)
		v.leave(outer)
		return
	}
	Operands(s, func(e **Expr) { v.expr(*e) })
	Children(s, func(b *Block) { v.block(*b) })
	switch s := s.(type) {
	case *Declare:
		if s.Value != nil {
			v.expect(s.Value, s.Var.Type)
		}
		v.declare(s.Var)
	case *Assign:
		if root := s.Target.Root(); root == nil || root.Class == Uniform || root.Class == Constant || root.Class == Input {
			v.fail("%s cannot be assigned", s.Target)
		}
		v.expect(s.Value, s.Target.Type)
	case *If:
		v.expect(s.Cond, BoolType)
	case *Return:
		if s.Value != nil {
			v.expect(s.Value, v.fn.Result)
		} else if v.fn.Result != Void {
			v.fail("a return lacks its value")
		}
	}
}

func (v *verifier) expr(e *Expr) {
	if e.Op == Call && e.Func().Effects {
		v.fail("%s has effects", e)
	}
	v.operation(e)
}

func (v *verifier) operation(e *Expr) {
	for _, a := range e.Args {
		v.expr(a)
	}
	switch op := e.Op; {
	case op == Load:
		if e.Var().Class < Ignored && v.visible[e.Var()] == 0 {
			v.fail("%s is out of scope", e)
		}
	case op == Call:
		if len(e.Args) != len(e.Func().Params) {
			v.fail("%s has the wrong number of arguments", e)
			return
		}
		for i, p := range e.Func().Params {
			v.expect(e.Args[i], p.Type)
		}
	case op == Construct:
		v.construct(e)
	case op == Index:
		v.expect(e, e.Args[0].Type.Part(0))
		if !e.Args[1].Type.Scalar.IsInteger() || e.Args[0].Type.Width() == 1 {
			v.fail("%s is no valid index", e)
		}
	case op == Splat:
		v.expect(e.Args[0], e.Type.Part(0))
	case op == Select:
		v.expect(e.Args[1], e.Type)
		v.expect(e.Args[2], e.Type)
		if e.Args[0].Type.Cols > 1 {
			v.expect(e.Args[0], e.Type.With(Bool))
		}
	case op == ShiftLeft || op == ShiftRight:
		v.expect(e.Args[0], e.Type)
		v.expect(e.Args[1], e.Type.With(e.Args[1].Type.Scalar))
	case op.IsComparison():
		v.expect(e.Args[1], e.Args[0].Type)
	case op.IsUnary() || op.IsBinary():
		for _, a := range e.Args {
			v.expect(a, e.Type)
		}
	case op.IsIntrinsic():
		v.expect(e, op.Intrinsic().ResultType(e.Args[0].Type))
		for i, a := range e.Args {
			v.expect(a, op.Intrinsic().ParamType(i, e.Args[0].Type))
		}
	}
}

func (v *verifier) construct(e *Expr) {
	size := 0
	for i, a := range e.Args {
		size += a.Type.Size()
		if e.Type.Width() > 0 {
			v.expect(a, Vec(e.Type.Scalar, a.Type.Cols))
		} else if i < e.Type.Parts() {
			v.expect(a, e.Type.Part(i))
		}
	}
	if size != e.Type.Size() {
		v.fail("%s has %d components", e, size)
	}
}
