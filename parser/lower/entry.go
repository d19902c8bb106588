package lower

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// unusedSemantic marks the filler of an empty struct.
const unusedSemantic = "-"

// entry wraps the author's vertex or fragment function in a Main that has one variable for each input and output.
type entry struct {
	*lowerer
	source *function
	called *ir.Func
	stage  ir.Stage
	read   map[*ir.Var]bool // the parameters and fields that the stage's code mentions
}

// port is one scalar or vector that goes in or out by a semantic.
type port struct {
	name     string
	semantic string
	v        *ir.Var // the parameter or field that declares it
	flat     bool
}

func (m *module) entry(e Entry, stage string) *entry {
	candidates := m.overloads(e.Name)
	if len(candidates) == 0 {
		panic(m.errorf(diag.EntryPoint, e.Pos, "there is no %s function %s", stage, diag.Quote(e.Name)).
			WithHint(diag.DidYouMean(e.Name, maps.Keys(m.functions))))
	}
	f := candidates[len(candidates)-1]
	if f.broken {
		panic(reported)
	}
	l := m.newLowerer(&ir.Func{Name: "main", Result: ir.Void, Effects: true}, len(m.unit.Decls))
	resources := make([]*resource, len(f.params))
	for i, p := range f.params {
		if p.isResource() {
			resources[i] = l.uniformParam(p).resource
		}
	}
	return &entry{lowerer: l, source: f, called: m.instance(f, resources, e.Pos), stage: ir.Stage{Main: l.fn}}
}

func (l *lowerer) uniformParam(p param) *symbol {
	spec := *p.Type
	spec.Modifiers = 0
	l.settings = append(l.settings, p.Name)
	return l.global(&hlsl.Variables{Type: &spec}, &p.Declarator)
}

// wrap builds Main. Input gives the value of each port that is read, and output takes that of each one written.
func (e *entry) wrap(input func(port, *ir.Type) *ir.Expr, output func(port, *ir.Expr)) {
	e.read = map[*ir.Var]bool{}
	ir.Reach(e.called).Only(func(f *ir.Func) bool { return f == e.called || f.Has(ir.Field) }).Visit(func(x *ir.Expr) {
		if x.Op == ir.Load && x.Var().Class != ir.Local {
			e.read[x.Var()] = true
		} else if x.Op == ir.Field {
			e.read[x.Args[0].Type.Fields[x.Imm]] = true
		}
	})
	params := slices.DeleteFunc(slices.Clone(e.source.params), param.isResource)
	args := make([]*ir.Expr, len(params))
	for i, v := range e.called.Params {
		switch {
		case params[i].Type.Modifiers&hlsl.Uniform != 0:
			args[i] = ir.Read(e.uniformParam(params[i]).v)
		case v.Class == ir.OutParam:
			args[i] = ir.Read(&ir.Var{Name: v.Name, Type: v.Type})
			e.out.Add(&ir.Declare{Var: args[i].Var()})
		default:
			passesOn := v.Class == ir.InOutParam || e.called.Result == v.Type && v.Type.Kind == ir.StructKind
			args[i] = e.assembleInput(portOf(v, ""), v.Type, passesOn, input)
			if v.Class == ir.InOutParam {
				args[i] = e.out.Hold(v.Name, args[i])
			}
		}
	}
	result := e.invoke(e.called, args, e.called.Pos)
	if result.Type != ir.Void {
		if result.Type.Width() == 0 {
			result = e.out.Share("result", result)
		}
		v := &ir.Var{Name: "result", Pos: e.called.Pos, Semantic: e.source.decl.Semantic}
		e.spreadOutput(portOf(v, ""), result, output)
	}
	for i, v := range e.called.Params {
		if v.Class.IsOut() {
			e.spreadOutput(portOf(v, ""), args[i], output)
		}
	}
}

// portOf starts the port of a parameter or a field. A semantic from outside it overrides its own.
func portOf(v *ir.Var, outer string) port {
	p := port{name: v.Name, semantic: outer, v: v, flat: v.Flat}
	if outer == "" {
		p.semantic = strings.ToUpper(v.Semantic)
	}
	return p
}

// member returns the port of member i of an array, a matrix or a struct. Members take consecutive indices.
func (p port) member(t *ir.Type, i int) port {
	if p.semantic != "" {
		name, index := splitSemantic(p.semantic)
		for before := range i {
			index += slots(t.Part(before))
		}
		p.semantic = name + strconv.Itoa(index)
	}
	if t.Kind == ir.StructKind {
		inner := portOf(t.Fields[i], p.semantic)
		inner.flat = inner.flat || p.flat
		return inner
	}
	p.name += strconv.Itoa(i)
	return p
}

func slots(t *ir.Type) (n int) {
	if t.Width() > 0 {
		return 1
	}
	for i := range t.Parts() {
		n += slots(t.Part(i))
	}
	return n
}

func splitSemantic(semantic string) (name string, index int) {
	name = strings.TrimRight(semantic, "0123456789")
	index, _ = strconv.Atoi(semantic[len(name):])
	return name, index
}

// checked gives the port's semantic its index.
func (e *entry) checked(p port) port {
	if p.semantic == "" {
		panic(e.errorf(diag.EntryPoint, p.v.Pos, "%s needs a semantic, since %s is an entry point", diag.Quote(p.name), diag.Quote(e.called.Name)))
	}
	name, index := splitSemantic(p.semantic)
	p.semantic = name + strconv.Itoa(index)
	return p
}

func (e *entry) assembleInput(p port, t *ir.Type, needed bool, input func(port, *ir.Type) *ir.Expr) *ir.Expr {
	if t.Width() == 0 {
		return byRows(t, func(i int) *ir.Expr { return e.assembleInput(p.member(t, i), t.Part(i), needed, input) })
	}
	if p = e.checked(p); p.v.Semantic == unusedSemantic || !needed && !e.read[p.v] {
		return ir.Zero(t)
	}
	return resized(input(p, t), t, 0)
}

func (e *entry) spreadOutput(p port, value *ir.Expr, output func(port, *ir.Expr)) {
	if value.Type.Width() > 0 {
		output(e.checked(p), value)
		return
	}
	for i := range value.Type.Parts() {
		e.spreadOutput(p.member(value.Type, i), ir.Member(value, i), output)
	}
}

// resized cuts or pads a value to fit t. Missing components are 0, but for a fourth, which is w.
func resized(value *ir.Expr, t *ir.Type, w float64) *ir.Expr {
	value = ir.Cast(value, t.Scalar)
	if value.Type.Cols >= t.Cols {
		return ir.Slice(value, 0, t.Cols)
	}
	if value = padded(value, t.Cols); t.Cols == 4 {
		value.Args[len(value.Args)-1] = ir.Number(t.Part(0), w)
	}
	return value
}

// input returns the stage's input with a semantic, adding it if it is new.
func (e *entry) input(p port, semantic string, t *ir.Type) *ir.Expr {
	v := e.stage.Input(semantic)
	if v == nil {
		v = &ir.Var{Name: p.name, Type: t, Class: ir.Input, Semantic: semantic, Pos: p.v.Pos, Flat: p.flat || !t.Scalar.IsFloat()}
		e.stage.Inputs = append(e.stage.Inputs, v)
	} else if !ir.Same(v.Type, t) {
		panic(e.errorf(diag.EntryPoint, p.v.Pos, "%s is already read as %s", semantic, v.Type))
	}
	return ir.Read(v)
}

func (e *entry) output(p port, v ir.Var, value *ir.Expr, w float64) {
	if e.stage.Output(v.Semantic) != nil {
		panic(e.errorf(diag.EntryPoint, p.v.Pos, "%s is written twice", p.semantic))
	}
	v.Class = ir.Output
	e.stage.Outputs = append(e.stage.Outputs, &v)
	e.out.Add(&ir.Assign{Target: ir.Read(&v), Value: resized(value, v.Type, w)})
}
