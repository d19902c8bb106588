package glsl

import (
	"strconv"

	"github.com/shaderport/shaderport/backends/printer"
	"github.com/shaderport/shaderport/ir"
)

type dialect struct{ *printer.Printer }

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
		d.Expr(value)
	}
}

// onVectors names the functions that stand for operators which GLSL has only for scalars.
var onVectors = map[ir.Op]string{
	ir.Not: "not", ir.Equals: "equal", ir.NotEquals: "notEqual", ir.Less: "lessThan", ir.LessEquals: "lessThanEqual",
	ir.Greater: "greaterThan", ir.GreaterEquals: "greaterThanEqual", ir.Select: "mix",
}

func (dialect) Operator(e *ir.Expr) string {
	if e.Args[0].Type.Cols > 1 && (e.Op == ir.Not || e.Op == ir.Select || e.Op.IsComparison()) {
		return ""
	}
	return e.Op.String()
}

func (d dialect) SpecialExpr(e *ir.Expr) bool {
	switch {
	case e.Op.IsTexture():
		d.texture(e)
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
	name := [...]string{"texture", "textureLod", "texture", "textureGrad", "texelFetch", "textureSize"}[e.Op-ir.Sample]
	end := ")"
	if e.Op == ir.TextureSize {
		if name, end = d.Type(e.Type)+"("+name, "))"; e.Sampler().Texture.Dim == ir.TextureCube {
			end = "), 6.0)"
		}
	}
	d.Write(name, "(", d.Name(e.Sampler()))
	for _, a := range e.Args {
		if d.Write(", "); e.Op >= ir.Texel {
			a = ir.Cast(a, ir.Int)
		}
		d.Expr(a)
	}
	d.Write(end)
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
