package blame

import (
	"fmt"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/pass"
)

// site is a scalar or a vector that one of the author's statements computes. It is equal in every copy of a program.
type site struct {
	pos    diag.Pos
	name   string
	width  int // 0 for a call, of which only the running is watched
	isBool bool
	picks  bool // the name ends in a swizzle
}

func (s site) componentName(i int) string {
	switch {
	case s.width == 1:
		return s.name
	case s.picks:
		letters := len(s.name) - s.width
		return s.name[:letters] + s.name[letters+i:][:1]
	}
	return s.name + "." + "xyzw"[i:i+1]
}

// maxVectors is how much of a matrix, an array or a struct is watched.
const maxVectors = 4

// marker is given each site with its value as a float4, and appends what watches it.
type marker func(at site, value *ir.Expr, out *ir.Block)

// open returns a copy of a program in which every decision and every call of the author's code is a statement,
// and which never discards.
func open(program *ir.Program) *pass.Program {
	p := pass.Start(program)
	p.LocaliseConstants(func(*ir.Expr) bool { return true })
	p.TestLoopsFirst()
	p.TestLoopsInBody()
	p.DiscardInMain()
	p.Fragment.Main.Body = p.Fragment.Main.Body.Rewrite(func(s ir.Stmt, out *ir.Block) {
		if _, discards := s.(*ir.Discard); !discards {
			out.Add(s)
		}
	})
	authored := map[*ir.Func]bool{}
	for _, f := range p.Usage().Funcs {
		f.Body.Walk(func(s ir.Stmt) { authored[f] = authored[f] || p.Files.Authored(s.Position()) })
		f.Body.Visit(func(e *ir.Expr) { authored[f] = authored[f] || e.Op == ir.Call && authored[e.Func()] })
	}
	p.HoistCalls(func(f *ir.Func) bool { return authored[f] })
	for f, watched := range authored {
		f.Effects = f.Effects || watched
	}
	return p
}

// markSites calls mark for each site that the stages reach. A Main only moves values in and out, and has none.
func markSites(files *diag.Files, mark marker, mains ...*ir.Func) {
	for _, f := range ir.Reach(mains...).Funcs {
		if slices.Contains(mains, f) {
			continue
		}
		f.Body = f.Body.Rewrite(func(s ir.Stmt, out *ir.Block) {
			if files.Authored(s.Position()) {
				statement{s.Position(), mark, out}.add(s)
			} else {
				out.Add(s)
			}
		})
	}
}

// statement marks the sites of one statement.
type statement struct {
	pos  diag.Pos
	mark marker
	out  *ir.Block
}

func (m statement) add(s ir.Stmt) {
	value, name := ir.Outcome(s)
	if call, ok := s.(*ir.Invoke); ok {
		m.call(call)
		return
	}
	if value != nil {
		var held *ir.Expr
		ir.Operands(s, func(e **ir.Expr) {
			if held == nil { // the value is the first operand
				held = m.hold(value)
				*e = held
			}
		})
		assignment, assigns := s.(*ir.Assign)
		m.vectors(name, assigns && assignment.Target.Op == ir.Swizzle, held)
	}
	m.out.Add(s)
}

// call watches the arguments too, or the callee would be blamed for what it was given.
func (m statement) call(s *ir.Invoke) {
	f, args := s.Call.Func(), slices.Clone(s.Call.Args)
	m.mark(site{pos: m.pos, name: f.Name + "()"}, ir.Zero(ir.Float4), m.out)
	for i, p := range f.Params {
		if p.Class == ir.Param {
			args[i] = m.hold(args[i])
			m.vectors(f.Name+"'s "+p.Name, false, args[i])
		}
	}
	s.Call = s.Call.With(s.Call.Type, args...)
	m.out.Add(s)
	if s.Result != nil {
		m.vectors(s.Result.Name, false, ir.Read(s.Result))
	}
}

func (m statement) hold(e *ir.Expr) *ir.Expr {
	if e.IsCheap() {
		return e
	}
	return m.out.Hold("watched", e)
}

// vectors marks the first few scalars and vectors in a value.
func (m statement) vectors(name string, picks bool, value *ir.Expr) {
	left := maxVectors
	var visit func(name string, e *ir.Expr)
	visit = func(name string, e *ir.Expr) {
		if t := e.Type; t.Width() > 0 {
			left--
			m.mark(site{pos: m.pos, name: name, width: t.Cols, isBool: t.Scalar == ir.Bool, picks: picks}, asFloat4(e), m.out)
			return
		}
		for i := 0; i < e.Type.Parts() && left > 0; i++ {
			if e.Type.Kind == ir.StructKind {
				visit(name+"."+e.Type.Fields[i].Name, ir.Member(e, i))
			} else {
				visit(fmt.Sprintf("%s[%d]", name, i), ir.Member(e, i))
			}
		}
	}
	visit(name, value)
}

func asFloat4(e *ir.Expr) *ir.Expr {
	if e.Type.Scalar == ir.Uint {
		e = ir.Cast(e, ir.Int) // Kage has only ints
	}
	if e = ir.Cast(e, ir.Float); e.Type.Cols == 4 {
		return e
	}
	return ir.New(ir.Construct, ir.Float4, e, ir.Zero(ir.Vec(ir.Float, 4-e.Type.Cols)))
}
