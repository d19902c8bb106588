package glsl

import (
	"strconv"

	"github.com/shaderport/shaderport/backends/printer"
	"github.com/shaderport/shaderport/ir"
)

type dialect struct {
	*printer.Printer
	constants map[*ir.Var]bool // the locals that were printed as const
}

func (dialect) Spelling(in *ir.Intrinsic) string { return in.GLSL }

func (d dialect) Type(t *ir.Type) string {
	switch {
	case t.Width() == 1:
		return [...]string{"bool", "int", "uint", "float", "float"}[t.Scalar]
	case t.Width() > 1:
		return [...]string{"bvec", "ivec", "uvec", "vec", "vec"}[t.Scalar] + strconv.Itoa(t.Cols)
	case t.IsSquare():
		return "mat" + strconv.Itoa(t.Cols)
	case t.IsList():
		return d.Type(t.Part(0)) + "[" + strconv.Itoa(t.Parts()) + "]"
	case t.Kind == ir.StructKind:
		return d.Name(t)
	}
	return "void"
}

func (d dialect) Declaration(v *ir.Var, value *ir.Expr) {
	d.Declare(v, v.Name)
	if v.ReadOnly && value != nil && !value.Contains(d.varies) {
		d.constants[v] = true
		d.Write("const ")
	}
	d.variable(v, value)
}

func (d dialect) variable(v *ir.Var, value *ir.Expr) {
	if v.Type.IsList() {
		d.Write(d.Type(v.Type.Part(0)), " ", d.Name(v), "[", strconv.Itoa(v.Type.Parts()), "]")
	} else {
		d.Write(d.Type(v.Type), " ", d.Name(v))
	}
	if value != nil {
		d.Write(" = ")
		d.Initial(v, value)
	}
}

// varies reports whether an operation keeps a local from being const. Only the plainest are trusted to every compiler's folding.
func (d dialect) varies(e *ir.Expr) bool {
	if e.Op == ir.Load {
		return e.Var().Class != ir.Constant && !d.constants[e.Var()]
	}
	return !e.Op.OnlyMoves() && e.Op != ir.Convert && e.Op != ir.Neg && !(e.Op.IsArithmetic() && e.Type.Scalar.IsFloat())
}

// unconverted drops a conversion that a vector's constructor makes anyway.
func unconverted(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Convert {
		return e.Args[0]
	}
	return e
}

// cutMatrix returns the larger matrix whose top left corner e spells out, or nil.
func cutMatrix(e *ir.Expr) *ir.Expr {
	if e.Op != ir.Construct || !e.Type.IsSquare() || e.Args[0].Op != ir.Swizzle || e.Args[0].Args[0].Op != ir.Index {
		return nil
	}
	whole := e.Args[0].Args[0].Args[0]
	for i, row := range e.Args {
		if !whole.Type.IsSquare() || whole.Type.Rows <= e.Type.Rows || !ir.Equal(row, ir.Slice(ir.Member(whole, i), 0, e.Type.Cols)) {
			return nil
		}
	}
	return whole
}

// onVectors names the functions that stand for operators which GLSL has only for scalars.
var onVectors = map[ir.Op]string{
	ir.Not: "not", ir.Equals: "equal", ir.NotEquals: "notEqual", ir.Less: "lessThan", ir.LessEquals: "lessThanEqual",
	ir.Greater: "greaterThan", ir.GreaterEquals: "greaterThanEqual", ir.Select: "mix",
}

func (dialect) Operator(e *ir.Expr) string {
	if (e.Op == ir.Not || e.Op == ir.Select || e.Op.IsComparison()) && e.Args[0].Type.Cols > 1 {
		return ""
	}
	return e.Op.String()
}

func (d dialect) SpecialExpr(e *ir.Expr) bool {
	switch {
	case e.Op.IsTexture():
		d.texture(e)
	case e.Op == ir.Construct && e.Type.Width() > 0:
		d.Call(d.Type(e.Type), e.MapArgs(unconverted).Args...)
	case cutMatrix(e) != nil:
		d.Call(d.Type(e.Type), cutMatrix(e))
	case len(e.Args) == 0 || d.Operator(e) != "":
		return false
	case e.Op == ir.Select:
		d.Call(onVectors[e.Op], e.Args[2], e.Args[1], e.Args[0])
	default:
		d.Call(onVectors[e.Op], e.Args...)
	}
	return true
}

func (d dialect) texture(e *ir.Expr) {
	name := [...]string{
		ir.Sample: "texture", ir.SampleLevel: "textureLod", ir.SampleBias: "texture", ir.SampleGrad: "textureGrad",
		ir.Texel: "texelFetch", ir.TextureSize: "textureSize",
	}[e.Op]
	args := []*ir.Expr{d.Verbatim(d.Name(e.Sampler()))}
	for _, a := range e.Args {
		if !e.Op.IsFiltered() {
			a = printer.Whole(a)
		}
		args = append(args, a)
	}
	if e.Op != ir.TextureSize {
		d.Call(name, args...)
		return
	}
	d.Write(d.Type(e.Type), "(")
	d.Call(name, args...)
	if e.Sampler().Texture.Dim == ir.TextureCube {
		d.Write(", 6.0")
	}
	d.Write(")")
}

func (d dialect) SpecialStmt(s ir.Stmt) bool {
	switch s := s.(type) {
	case *ir.Loop:
		if !s.TestLast {
			return false
		}
		d.Write("do ")
		d.Block(s.Body)
		d.Write(" while (")
		d.Expr(s.Cond)
		d.Line(");")
	case *ir.Switch:
		d.Condition("switch", s.Value)
		d.Braces(func() {
			for _, c := range s.Cases {
				d.arm(c)
			}
		})
		d.Line()
	default:
		return false
	}
	return true
}

func (d dialect) arm(c ir.Case) {
	for _, label := range c.Values {
		d.Write("case ")
		d.Expr(label)
		d.Write(": ")
	}
	if c.Default {
		d.Write("default: ")
	}
	if !c.Body.Jumps() {
		c.Body = append(c.Body, &ir.Break{})
	}
	d.Block(c.Body)
	d.Line()
}
