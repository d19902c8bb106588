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
	images    []*ir.Texture
	outs      []*ir.Expr          // of the function at hand
	declaring map[*ir.Invoke]bool // the calls that declare their out arguments
}

func newDialect(images []*ir.Texture, declaring map[*ir.Invoke]bool) *dialect {
	d := &dialect{Printer: &printer.Printer{Namer: printer.NewNamer(isReserved)}, images: images, declaring: declaring}
	d.Style = printer.Style{Indent: "\t", TrailingComma: true, Gofmt: true, Broadcasts: ir.Op.IsArithmetic}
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
		d.Initial(v, value)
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
		d.Nested(0, func() { d.List(e.Args...) })
		d.Write("}")
	case e.Op == ir.Texel:
		// Every image is addressed in the space of image 0.
		name := "imageSrc0At"
		if slot := slices.Index(d.images, e.Sampler().Texture); slot > 0 {
			name = "imageSrc" + strconv.Itoa(slot) + "AtFromSrc0Pos"
		}
		d.Call(name, ir.New(ir.Add, ir.Float2, d.Verbatim("imageSrc0Origin()"), e.Args[0]))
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
		d.Write("return")
		if s.Value != nil || d.outs != nil {
			d.Write(" ")
		}
		if s.Value != nil {
			d.Value(s.Value)
			if d.outs != nil {
				d.Write(", ")
			}
		}
		d.List(d.outs...)
	default:
		return false
	}
	d.Line()
	return true
}

func (d *dialect) invoke(s *ir.Invoke) {
	f := s.Call.Func()
	var targets []*ir.Var // nil for a result that nothing reads
	var args []*ir.Expr
	if f.Result != ir.Void {
		targets = append(targets, s.Result)
	}
	for i, param := range f.Params {
		if param.Class.IsOut() {
			targets = append(targets, s.Call.Args[i].Var())
		}
		if param.Class != ir.OutParam {
			args = append(args, s.Call.Args[i])
		}
	}
	if s.Result != nil && !d.declaring[s] {
		d.Declaration(s.Result, nil)
		d.Line()
	}
	names, operator := make([]string, len(targets)), " = "
	for i, v := range targets {
		switch {
		case v == nil || v.Class == ir.Ignored:
			names[i] = "_"
		case d.declaring[s]:
			names[i], operator = d.Declare(v, v.Name), " := "
		default:
			names[i] = d.Name(v)
		}
	}
	d.Write(strings.Join(names, ", "), operator)
	d.Value(s.Call.With(s.Call.Type, args...))
}

// declareOutParams makes each out parameter a local of its function, which every return then gives.
func declareOutParams(f *ir.Func) {
	var locals ir.Block
	for _, v := range f.Params {
		if v.Class == ir.OutParam {
			locals.Add(&ir.Declare{Var: v})
		}
	}
	if f.Body = append(locals, f.Body...); !f.Body.Jumps() {
		f.Body.Add(&ir.Return{})
	}
}

func (d *dialect) function(f *ir.Func) {
	d.Function(f, func() {
		var results []string
		if d.outs = nil; f.Result != ir.Void {
			results = append(results, d.Type(f.Result))
		}
		for _, v := range f.Params {
			if v.Class.IsOut() {
				results, d.outs = append(results, d.Type(v.Type)), append(d.outs, ir.Read(v))
			}
		}
		d.Write("func ", d.Name(f), "(", d.params(f), ") ")
		if len(results) == 1 {
			d.Write(results[0], " ")
		} else if len(results) > 1 {
			d.Write("(", strings.Join(results, ", "), ") ")
		}
		d.Body(func() { d.Statements(f.Body) })
	})
}

// params declares a function's inputs. Neighbours of one type share it.
func (d *dialect) params(f *ir.Func) string {
	inputs := slices.DeleteFunc(slices.Clone(f.Params), func(v *ir.Var) bool { return v.Class == ir.OutParam })
	params := make([]string, len(inputs))
	for i, v := range inputs {
		if params[i] = d.Declare(v, v.Name); i+1 == len(inputs) || !ir.Same(v.Type, inputs[i+1].Type) {
			params[i] += " " + d.Type(v.Type)
		}
	}
	return strings.Join(params, ", ")
}

// fragment prints Main, whose one assignment to its output becomes its return.
func (d *dialect) fragment(main *ir.Func, output, color *ir.Var) {
	i := slices.IndexFunc(main.Body, func(s ir.Stmt) bool { a, ok := s.(*ir.Assign); return ok && a.Target.Root() == output })
	result := &ir.Return{Value: main.Body[i].(*ir.Assign).Value}
	body := append(slices.Delete(main.Body, i, i+1), result)
	d.outs = nil
	d.Function(main, func() {
		d.Write("func Fragment(dstPos vec4, srcPos vec2, ", d.Declare(color, "color"), " vec4) vec4 ")
		d.Body(func() { d.Statements(body) })
	})
}
