package wgsl

import (
	"slices"
	"strconv"

	"github.com/shaderport/shaderport/ir"
)

var builtins = map[string]string{ir.Position: "position", ir.VertexID: "vertex_index", ir.FrontFacing: "front_facing", ir.Depth: "frag_depth"}

// bundle is a struct that holds a stage's inputs or outputs.
type bundle struct {
	*ir.Type
	ports []*ir.Var // one for each field
}

func newBundle(name string, ports []*ir.Var) bundle {
	t := &ir.Type{Kind: ir.StructKind, Name: name}
	for _, v := range ports {
		t.Fields = append(t.Fields, &ir.Var{Name: v.Name, Type: v.Type})
	}
	return bundle{t, ports}
}

// member returns the field of v for a semantic, or nil.
func (b bundle) member(v *ir.Var, semantic string) *ir.Expr {
	if i := slices.IndexFunc(b.ports, func(port *ir.Var) bool { return port.Semantic == semantic }); i >= 0 {
		return ir.Member(ir.Read(v), i)
	}
	return nil
}

// annotate gives each field its attributes.
func (f *file) annotate(b bundle) {
	location := 0
	for i, v := range b.ports {
		if builtin := builtins[v.Semantic]; builtin != "" {
			f.attributes[b.Fields[i]] = "@builtin(" + builtin + ") "
			continue
		}
		if f.attributes[b.Fields[i]] = "@location(" + strconv.Itoa(location) + ") "; v.Flat {
			f.attributes[b.Fields[i]] += "@interpolate(flat) "
		}
		location++
	}
}

// entryPoints makes each Main take its inputs as parameters and return its outputs, in the author's own structs
// where those hold just the same. It returns the vertex inputs.
func (f *file) entryPoints(p *ir.Program) (attributes bundle) {
	varyings, out := authorsOutputs(&p.Vertex)
	if out == nil {
		varyings = newBundle("VertexOutput", p.Vertex.Outputs)
		out = collectOutputs(p.Vertex.Main, varyings)
	}
	position := varyings.member(out, ir.Position)
	z, w := ir.Pick(position, 2), ir.Pick(position, 3)
	p.Vertex.Main.Body.Add(&ir.Comment{Text: " OpenGL's depth runs from -w to w, and WebGPU's from 0."},
		&ir.Assign{Target: z, Value: ir.Binary(ir.Mul, ir.Binary(ir.Add, z, w), ir.Number(ir.FloatType, 0.5))})
	f.give(p.Vertex.Main, varyings, out)

	if attributes = authorsInputs(&p.Vertex); attributes.Type == nil || attributes.Type == varyings.Type {
		attributes = newBundle("VertexInput", p.Vertex.Inputs)
	}
	f.annotate(attributes)
	takeInputs(p.Vertex.Main, attributes)

	main := p.Fragment.Main
	takeInputs(main, varyings)
	if front := p.Fragment.Input(ir.FrontFacing); front != nil {
		main.Params, f.attributes[front] = append(main.Params, front), "@builtin(front_facing) "
	}
	if last, ok := main.Body.Last().(*ir.Assign); ok && last.Target.Op == ir.Load && isOutput(last.Target) && outputMentions(main.Body) == 1 {
		main.Body[len(main.Body)-1], main.Result = &ir.Return{Value: last.Value}, ir.Float4
	} else {
		targets := newBundle("FragmentOutput", p.Fragment.Outputs)
		f.give(main, targets, collectOutputs(main, targets))
	}
	return attributes
}

func isOutput(e *ir.Expr) bool { return e.Op == ir.Load && e.Var().Class == ir.Output }

func outputMentions(b ir.Block) (n int) {
	b.Visit(func(e *ir.Expr) {
		if isOutput(e) {
			n++
		}
	})
	return n
}

func (f *file) give(main *ir.Func, b bundle, out *ir.Var) {
	f.annotate(b)
	main.Result = b.Type
	main.Body.Add(&ir.Return{Value: ir.Read(out)})
}

// authorsOutputs finds the struct variable whose fields Main ends by copying, one to each output, and drops the copying.
func authorsOutputs(stage *ir.Stage) (b bundle, out *ir.Var) {
	body := stage.Main.Body
	start := len(body) - len(stage.Outputs)
	for i, s := range body[max(start, 0):] {
		a, ok := s.(*ir.Assign)
		if !ok || a.Value.Op != ir.Field || a.Value.Args[0].Op != ir.Load || int(a.Value.Imm) != i || out != nil && a.Value.Root() != out ||
			!isOutput(a.Target) {
			return bundle{}, nil
		}
		b.ports, out = append(b.ports, a.Target.Root()), a.Value.Root()
	}
	if out == nil || out.Class != ir.Local || len(out.Type.Fields) != len(b.ports) || outputMentions(body) != len(b.ports) {
		return bundle{}, nil
	}
	b.Type, stage.Main.Body = out.Type, body[:start]
	return b, out
}

// authorsInputs finds the struct that Main builds from all its inputs and nothing else.
func authorsInputs(stage *ir.Stage) (b bundle) {
	stage.Main.Body.Visit(func(e *ir.Expr) {
		if e.Op != ir.Construct || e.Type.Kind != ir.StructKind || len(e.Args) != len(stage.Inputs) {
			return
		}
		if slices.EqualFunc(e.Args, stage.Inputs, func(a *ir.Expr, v *ir.Var) bool { return a.Op == ir.Load && a.Var() == v }) {
			b = bundle{e.Type, stage.Inputs}
		}
	})
	return b
}

// collectOutputs makes Main write its outputs to a struct variable.
func collectOutputs(main *ir.Func, b bundle) *ir.Var {
	out := &ir.Var{Name: "out", Type: b.Type}
	first := slices.IndexFunc(main.Body, func(s ir.Stmt) bool { return outputMentions(ir.Block{s}) > 0 })
	main.Body.Map(func(e *ir.Expr) *ir.Expr {
		if isOutput(e) {
			return b.member(out, e.Var().Semantic)
		}
		return e
	})
	main.Body = slices.Insert(main.Body, max(first, 0), ir.Stmt(&ir.Declare{Var: out}))
	return out
}

// takeInputs makes Main read its inputs from a struct parameter, if it reads any.
func takeInputs(main *ir.Func, b bundle) {
	in := &ir.Var{Name: "in", Type: b.Type, Class: ir.Param}
	isWhole := func(e *ir.Expr) bool {
		for i, a := range e.Args {
			isUnreadPosition := b.ports[i].Semantic == ir.Position && a.IsZero()
			if !isUnreadPosition && !ir.Equal(a, ir.Member(ir.Read(in), i)) {
				return false
			}
		}
		return true
	}
	main.Body.Map(func(e *ir.Expr) *ir.Expr {
		var taken *ir.Expr
		if e.Op == ir.Load && e.Var().Class == ir.Input {
			taken = b.member(in, e.Var().Semantic)
		} else if e.Op == ir.Construct && e.Type == b.Type && isWhole(e) {
			taken = ir.Read(in)
		}
		if taken == nil {
			return e
		}
		main.Params = []*ir.Var{in}
		return taken
	})
}
