package kage

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/backends/printer"
	"github.com/shaderport/shaderport/ir"
)

// Reserved lists Go's keywords and Kage's own names.
const Reserved = `break case chan const continue default defer else fallthrough for func go goto if import interface map package
	range return select struct switch type var true false nil iota init main Fragment Vertex dstPos srcPos
	len cap bool int float vec2 vec3 vec4 ivec2 ivec3 ivec4 mat2 mat3 mat4 radians degrees sin cos tan asin acos atan atan2
	pow exp log exp2 log2 sqrt inversesqrt abs sign floor ceil fract mod min max clamp mix step smoothstep length distance dot cross
	normalize faceforward reflect refract transpose dfdx dfdy fwidth discard frontfacing`

var reserved = sync.OnceValue(func() printer.Words { return printer.Reserve(Reserved) })

func isReserved(name string) bool {
	return reserved()[name] || (strings.HasPrefix(name, "imageSrc") || strings.HasPrefix(name, "imageDst")) && !strings.HasSuffix(name, "_")
}

// dialect prints out parameters as further results.
type dialect struct {
	*printer.Printer
	images []*ir.Texture
	outs   []*ir.Expr // of the function at hand
}

func newDialect(images []*ir.Texture) *dialect {
	d := &dialect{Printer: &printer.Printer{Namer: printer.NewNamer(isReserved)}, images: images}
	d.Style = printer.Style{Indent: "\t", Broadcasts: func(op ir.Op) bool { return op <= ir.Div }}
	d.Dialect = d
	return d
}

func (*dialect) Spelling(in *ir.Intrinsic) string { return in.Kage }

func (d *dialect) Type(t *ir.Type) string {
	switch {
	case t.Width() == 1:
		return [...]string{ir.Bool: "bool", ir.Int: "int", ir.Half: "float", ir.Float: "float"}[t.Scalar]
	case t.Width() > 1 && t.Scalar == ir.Int:
		return "ivec" + strconv.Itoa(t.Cols)
	case t.Width() > 1:
		return "vec" + strconv.Itoa(t.Cols)
	case t.IsSquare():
		return "mat" + strconv.Itoa(t.Cols)
	}
	return "[" + strconv.Itoa(t.Parts()) + "]" + d.Type(t.Part(0))
}

func (d *dialect) Declaration(v *ir.Var, value *ir.Expr) {
	if name := d.Declare(v, v.Name); value == nil {
		d.Write("var ", name, " ", d.Type(v.Type))
	} else {
		d.Write(name, " := ")
		d.Expr(value)
	}
}

func (*dialect) Operator(e *ir.Expr) string {
	if e.Op == ir.Complement {
		return "^"
	}
	return e.Op.String()
}

func (d *dialect) SpecialExpr(e *ir.Expr) bool {
	switch {
	case e.Op == ir.Construct && e.Type.IsList():
		d.Write(d.Type(e.Type), "{")
		d.List(e.Args...)
		d.Write("}")
	case e.Op == ir.Texel:
		// Every image is addressed in the space of image 0.
		if slot := slices.Index(d.images, e.Sampler().Texture); slot == 0 {
			d.Write("imageSrc0At(imageSrc0Origin() + ")
		} else {
			d.Write("imageSrc", strconv.Itoa(slot), "AtFromSrc0Pos(imageSrc0Origin() + ")
		}
		d.Primary(e.Args[0])
		d.Write(")")
	default:
		return false
	}
	return true
}

func (d *dialect) SpecialStmt(s ir.Stmt) bool {
	switch s := s.(type) {
	case *ir.Discard:
		d.Write("discard()")
	case *ir.Invoke:
		d.invoke(s)
	case *ir.Return:
		if d.Write("return "); s.Value != nil {
			d.List(append([]*ir.Expr{s.Value}, d.outs...)...)
		} else {
			d.List(d.outs...)
		}
	default:
		return false
	}
	d.Line()
	return true
}

func (d *dialect) invoke(s *ir.Invoke) {
	f := s.Call.Func()
	var targets []string
	var args []*ir.Expr
	for i, param := range f.Params {
		if a := s.Call.Args[i]; param.Class.IsOut() && a.Var().Class == ir.Ignored {
			targets = append(targets, "_")
		} else if param.Class.IsOut() {
			targets = append(targets, d.Name(a.Var()))
		}
		if param.Class != ir.OutParam {
			args = append(args, s.Call.Args[i])
		}
	}
	switch {
	case s.Result != nil && targets == nil:
		d.Declaration(s.Result, s.Call)
		return
	case s.Result != nil:
		d.Declaration(s.Result, nil)
		d.Line()
		targets = slices.Insert(targets, 0, d.Name(s.Result))
	case f.Result != ir.Void:
		targets = slices.Insert(targets, 0, "_")
	}
	d.Write(strings.Join(targets, ", "), " = ")
	d.Call(d.Name(f), args...)
}

func (d *dialect) function(f *ir.Func) {
	d.Gap()
	d.Comments(f.Doc)
	d.Scoped(func() {
		var params, results []string
		var body ir.Block
		if d.outs = nil; f.Result != ir.Void {
			results = append(results, d.Type(f.Result))
		}
		for _, v := range f.Params {
			if v.Class == ir.OutParam {
				body.Add(&ir.Declare{Var: v})
			} else {
				params = append(params, d.Declare(v, v.Name)+" "+d.Type(v.Type))
			}
			if v.Class.IsOut() {
				results, d.outs = append(results, d.Type(v.Type)), append(d.outs, ir.Read(v))
			}
		}
		if body.Add(f.Body...); !body.Jumps() {
			body.Add(&ir.Return{})
		}
		d.Write("func ", d.Name(f), "(", strings.Join(params, ", "), ") (", strings.Join(results, ", "), ") ")
		d.Block(body)
		d.Line()
	})
}

// fragment prints Main, whose one assignment to its output becomes its return.
func (d *dialect) fragment(main *ir.Func, output *ir.Var) {
	i := slices.IndexFunc(main.Body, func(s ir.Stmt) bool { a, ok := s.(*ir.Assign); return ok && a.Target.Root() == output })
	result := &ir.Return{Value: main.Body[i].(*ir.Assign).Value}
	d.outs = nil
	d.Gap()
	d.Write("func Fragment(dstPos vec4, srcPos vec2, color vec4) vec4 ")
	d.Braces(func() {
		d.Declare(output, "color")
		d.Statements(append(slices.Delete(main.Body, i, i+1), result))
	})
	d.Line()
}
