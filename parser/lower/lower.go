// Package lower gives HLSL its meaning, which is that of FXC, Unity's compiler, and builds the IR.
//
// It starts from the entry points and checks only what they reach. Its code gives up on a statement by
// panicking with a *diag.Diagnostic, and carries on with the next.
package lower

import (
	"fmt"
	"sync"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
	"github.com/shaderport/shaderport/parser/preproc"
)

// Entry names a stage's function.
type Entry struct {
	Unit *hlsl.Unit
	Name string
	Pos  diag.Pos // where it is named
}

// Request is one pass to lower. The two stages usually share a Unit.
type Request struct {
	Files            *diag.Files
	Vertex, Fragment Entry
	// Standalone means that Unity is not involved: every declaration is checked, and uniforms keep their initial values.
	Standalone bool
	// Explain says why a name is undeclared, if it is one of Unity's that is out of scope.
	Explain func(name string, pos diag.Pos) *diag.Diagnostic
}

// program is what the stages of a pass share.
type program struct {
	Request
	errors   diag.List
	uniforms map[string]*symbol
	samplers map[pairing]*ir.Sampler
	helpers  map[string]*ir.Func // support code that reads a texture, by its source
	settings []string            // the name of every uniform and texture

	openPowers map[*ir.Func]bool // those with a pow whose exponent may yet prove whole

	// What limits.go counts.
	stopped         bool
	size, treeDepth int
	inlinedSizes    map[*ir.Func]int
	typeDepths      map[*ir.Type]int

	macros       []*ir.Var
	macroNumbers map[*preproc.Macro]uint16
}

// Program lowers a pass. The program is nil if the list has errors. The size is a measure of the work done.
func Program(request Request) (_ *ir.Program, size int, _ diag.List) {
	p := newProgram(request)
	fragment := p.newModule(request.Fragment.Unit)
	vertex := fragment
	if request.Vertex.Unit != request.Fragment.Unit {
		vertex = p.newModule(request.Vertex.Unit)
	}
	out := &ir.Program{Files: request.Files, Support: Support}
	var vert, frag *entry
	p.attempt(func() { vert = vertex.entry(request.Vertex, "vertex") })
	p.attempt(func() { frag = fragment.entry(request.Fragment, "fragment") })
	if request.Standalone {
		fragment.checkEverything()
	}
	if p.errors.Errors() == 0 {
		p.attempt(func() {
			out.Fragment = frag.fragmentStage()
			out.Vertex = vert.vertexStage(&out.Fragment)
		})
	}
	if p.errors.Errors() > 0 {
		return nil, p.size, p.errors
	}
	p.settlePowers(out)
	out.Declared, out.Macros, out.Notice = p.settings, p.macros, p.notice(request.Fragment.Pos)
	return out, p.size, p.errors
}

func newProgram(request Request) *program {
	return &program{
		Request: request, uniforms: map[string]*symbol{}, samplers: map[pairing]*ir.Sampler{}, helpers: map[string]*ir.Func{},
		openPowers: map[*ir.Func]bool{}, inlinedSizes: map[*ir.Func]int{}, typeDepths: map[*ir.Type]int{}, macroNumbers: map[*preproc.Macro]uint16{},
	}
}

// reported abandons a statement because of an error that is already on the list.
var reported = &diag.Diagnostic{}

// attempt runs work and records the error that ends it, if any.
func (p *program) attempt(work func()) (ok bool) {
	if p.stopped {
		return false
	}
	depth := p.treeDepth
	d := diag.Catch(work)
	if p.treeDepth = depth; d != nil && d != reported {
		p.report(d)
	}
	return d == nil
}

func (p *program) errorf(code diag.Code, pos diag.Pos, format string, args ...any) *diag.Diagnostic {
	return p.Files.New(code, pos, format, args...)
}

var supportCache sync.Map

// Support is the ir.Compiler. Its source is our own, so an error in it is a bug, and panics.
func Support(source string, tex *ir.Sampler) *ir.Func {
	if f, ok := supportCache.Load(source); ok && tex == nil {
		return f.(*ir.Func)
	}
	files := new(diag.Files)
	file := files.Add(diag.File{Name: "support", Text: source})
	tokens := preproc.Run(files, []preproc.Region{preproc.Whole(file)}, nil, nil)
	for i := range tokens.Tokens {
		tokens.Tokens[i].Pos = 0 // they would mean nothing in the program that gets the function
	}
	unit, errors := hlsl.Parse(files, tokens)
	p := newProgram(Request{Files: files})
	var f *ir.Func
	if p.errors = errors; len(errors) == 0 {
		m := p.newModule(unit)
		if tex != nil {
			m.globals["tex"] = &global{symbol: &symbol{resource: &resource{texture: tex.Texture, sampler: tex, texel: ir.Float4}}}
		}
		overloads := m.functions[unit.Decls[len(unit.Decls)-1].(*hlsl.Function).Name]
		p.attempt(func() { f = m.instance(m.signature(overloads[len(overloads)-1]), nil, 0) })
	}
	if len(p.errors) > 0 {
		panic(fmt.Sprintf("%v\nin support code:\n%s", p.errors, source))
	}
	if tex == nil {
		shared, _ := supportCache.LoadOrStore(source, f)
		f = shared.(*ir.Func)
	}
	return f
}
