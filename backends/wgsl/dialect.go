package wgsl

import (
	"slices"
	"strconv"

	"github.com/shaderport/shaderport/backends/printer"
	"github.com/shaderport/shaderport/ir"
)

type dialect struct {
	*printer.Printer
	written map[*ir.Var]bool // by the function at hand
	inConst *bool            // naga crashes on a vector that is built from a part of a const such as mat2x2f()
}

func newDialect() dialect {
	p := &printer.Printer{Namer: printer.NewNamer(isReserved)}
	p.Style = printer.Style{Indent: "    ", End: ";", ForOpen: "(", ForClose: ")", TrailingComma: true}
	p.Broadcasts = func(op ir.Op) bool { return op.IsArithmetic() || op == ir.Rem }
	d := dialect{p, map[*ir.Var]bool{}, new(bool)}
	p.Dialect = d
	return d
}

func (d dialect) body(fn *ir.Func) {
	fn.Body.Writes(func(v *ir.Var) { d.written[v] = true })
	fn.Body.Visit(func(e *ir.Expr) { // Writes does not see the calls that InlineResults has moved
		for i, a := range e.Args {
			if e.Op == ir.Call && e.Func().Params[i].Class.IsOut() {
				d.written[a.Var()] = true
			}
		}
	})
	d.Statements(fn.Body)
}

func (dialect) Spelling(in *ir.Intrinsic) string { return in.WGSL }

func (d dialect) Type(t *ir.Type) string {
	n := strconv.Itoa(t.Cols)
	switch {
	case t.Width() == 1:
		return [...]string{"bool", "i32", "u32", "f32", "f32"}[t.Scalar]
	case t.Width() > 1:
		return "vec" + n + [...]string{"<bool>", "i", "u", "f", "f"}[t.Scalar]
	case t.IsSquare():
		return "mat" + n + "x" + n + "f"
	case t.IsList():
		return "array<" + d.Type(t.Part(0)) + ", " + strconv.Itoa(t.Parts()) + ">"
	}
	return d.Name(t)
}

func (d dialect) Declaration(v *ir.Var, value *ir.Expr) {
	switch name := d.Declare(v, v.Name); {
	case value == nil:
		d.Write("var ", name, ": ", d.Type(v.Type))
		return
	case d.written[v] || v.Type.IsList():
		d.Write("var ", name, " = ")
	default:
		d.Write("let ", name, " = ")
	}
	d.Initial(v, value)
}

func (dialect) Operator(e *ir.Expr) string {
	switch {
	case e.Op == ir.Load && e.Var().Class.IsOut():
		return "*"
	case e.Op == ir.Select:
		return ""
	case (e.Op == ir.And || e.Op == ir.Or) && e.Type.Cols > 1:
		return e.Op.String()[:1]
	}
	return e.Op.String()
}

func (d dialect) SpecialExpr(e *ir.Expr) bool {
	switch {
	case e.Op == ir.Load && e.Var().Class.IsOut():
		d.Write("*", d.Name(e.Var()))
	case e.Op == ir.Select:
		d.Call("select", e.Args[2], e.Args[1], e.Args[0])
	case e.Op == ir.Construct && e.Type.Width() == 0 && e.IsZero() && !*d.inConst:
		d.Write(d.Type(e.Type), "()")
	case e.Op == ir.Call && e.Func().Effects:
		d.invocation(e)
	case e.Op.IsTexture():
		d.texture(e)
	default:
		return false
	}
	return true
}

func (d dialect) invocation(e *ir.Expr) {
	args := slices.Clone(e.Args)
	for i, param := range e.Func().Params {
		if !param.Class.IsOut() {
			continue
		}
		if v := args[i].Var(); v.Class.IsOut() {
			args[i] = d.Verbatim(d.Name(v))
		} else {
			args[i] = d.Verbatim("&" + d.Name(v))
		}
	}
	d.Call(d.Name(e.Func()), args...)
}

func (d dialect) texture(e *ir.Expr) {
	s, args := e.Sampler(), slices.Clone(e.Args)
	if e.Op == ir.TextureSize {
		layers := map[ir.Dimension]string{ir.TextureCube: "), 6.0", ir.TextureArray: "), f32(textureNumLayers(" + d.Name(s) + "))"}[s.Texture.Dim]
		d.Write(d.Type(e.Type), "(")
		if layers != "" {
			d.Write("vec2f(")
		}
		d.Call("textureDimensions", d.Verbatim(d.Name(s)), printer.Whole(args[0]))
		d.Write(layers, ")")
		return
	}
	if coords := args[0]; s.Texture.Dim == ir.TextureArray {
		layer := ir.Cast(ir.New(ir.Round, ir.FloatType, ir.Pick(coords, 2)), ir.Int)
		args = slices.Replace(args, 0, 1, ir.Slice(coords, 0, 2), layer)
	}
	if e.Op == ir.Texel {
		for i := range args {
			args[i] = printer.Whole(args[i])
		}
		d.Call("textureLoad", slices.Insert(args, 0, d.Verbatim(d.Name(s)))...)
	} else {
		d.Call("texture"+e.Op.String(), slices.Insert(args, 0, d.Verbatim(d.Name(s)), d.Verbatim(d.Name(samplerOf{s})))...)
	}
}

func (d dialect) SpecialStmt(s ir.Stmt) bool {
	switch s := s.(type) {
	case *ir.Loop:
		if s.Cond != nil || len(s.Init)+len(s.Post) > 0 {
			return false
		}
		d.Write("loop ")
		d.Block(s.Body)
	case *ir.Switch:
		d.Condition("switch", s.Value)
		d.Braces(func() { d.arms(s.Cases) })
	default:
		return false
	}
	d.Line()
	return true
}

func (d dialect) arms(cases []ir.Case) {
	for _, c := range cases {
		if c.Default {
			d.Write("default")
		} else {
			d.Write("case ")
			d.List(c.Values...)
		}
		d.Write(": ")
		d.Block(c.Body)
		d.Line()
	}
	if !slices.ContainsFunc(cases, func(c ir.Case) bool { return c.Default }) {
		d.Line("default: {}")
	}
}
