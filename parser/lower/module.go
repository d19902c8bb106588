package lower

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// module is a Unit's declarations. Each is checked when something first uses it.
type module struct {
	*program
	unit       *hlsl.Unit
	globals    map[string]*global
	types      map[string]*global
	functions  map[string][]*function
	structs    map[*hlsl.Struct]*ir.Type
	statics    map[*ir.Var]static
	copies     map[*ir.Var]*ir.Var // each uniform that the code writes, and the static that takes its place
	screenWise map[*ir.Var]bool    // fields marked noperspective
	outside    map[*ir.Func]bool   // what reachesOutside has found
	depth      int                 // of declarations that wait for one another
}

// global is a variable or a type declared outside any function.
type global struct {
	order  int // only later declarations can see it
	decl   *hlsl.Variables
	name   *hlsl.Declarator // nil for a struct
	symbol *symbol

	resolving bool
}

func (p *program) newModule(unit *hlsl.Unit) *module {
	m := &module{
		program: p, unit: unit,
		globals: map[string]*global{}, types: map[string]*global{}, functions: make(map[string][]*function, len(unit.Decls)),
		structs: map[*hlsl.Struct]*ir.Type{}, statics: map[*ir.Var]static{}, copies: map[*ir.Var]*ir.Var{}, screenWise: map[*ir.Var]bool{},
		outside: map[*ir.Func]bool{},
	}
	for order, decl := range unit.Decls {
		switch d := decl.(type) {
		case *hlsl.Function:
			m.functions[d.Name] = append(m.functions[d.Name], &function{decl: d, order: order, bodyOrder: order})
		case *hlsl.Variables:
			m.index(d, order)
		}
	}
	return m
}

func (m *module) index(d *hlsl.Variables, order int) {
	if d.Type.Struct != nil && d.Type.Name != "" {
		m.add(m.types, d.Type.Name, &global{order: order, decl: d})
	}
	for _, name := range d.Names {
		g := &global{order: order, decl: d, name: name}
		if d.Type.Modifiers&hlsl.Typedef != 0 {
			m.add(m.types, name.Name, g)
			continue
		}
		m.add(m.globals, name.Name, g)
		if d.Type.Modifiers&hlsl.Static == 0 {
			m.settings = append(m.settings, name.Name)
		}
	}
}

func (g *global) pos() diag.Pos {
	if g.name == nil {
		return g.decl.Type.Pos
	}
	return g.name.Pos
}

// add enters a name. What Unity's headers declare differs between versions, so a clash with them is no error.
func (m *module) add(names map[string]*global, name string, g *global) {
	earlier := names[name]
	switch {
	case earlier == nil:
	case !m.Files.Authored(g.pos()):
		return
	case m.stopped:
	case m.Files.Authored(earlier.pos()):
		m.report(m.redeclared(name, g.pos(), earlier.pos()))
	default:
		g.order = earlier.order
	}
	names[name] = g
}

func (m *module) redeclared(name string, pos, earlier diag.Pos) *diag.Diagnostic {
	return m.errorf(diag.Redeclared, pos, "%s is already declared", diag.Quote(name)).WithNote(m.Files.Locate(earlier), "the first declaration")
}

// nested runs the check of one declaration on behalf of another.
func (m *module) nested(pos diag.Pos, check func()) (ok bool) {
	if m.depth >= maxCallDepth {
		panic(m.errorf(diag.Limit, pos, "calls and declarations depend on one another more than %d deep", maxCallDepth))
	}
	m.depth++
	defer func() { m.depth-- }()
	return m.attempt(check)
}

func (m *module) resolve(g *global) *symbol {
	if g.resolving {
		panic(m.errorf(diag.BadDeclaration, g.pos(), "this declaration needs itself"))
	}
	if g.symbol == nil {
		g.symbol, g.resolving = &symbol{}, true // it stays broken if the check fails
		defer func() { g.resolving = false }()
		l := m.newLowerer(&ir.Func{Result: ir.Void}, g.order)
		m.nested(g.pos(), func() {
			switch {
			case g.name == nil:
				g.symbol = &symbol{typ: l.typ(g.decl.Type)}
			case g.decl.Type.Modifiers&hlsl.Typedef != 0:
				g.symbol = l.typedef(g.decl.Type, g.name)
			default:
				g.symbol = l.global(g.decl, g.name)
			}
		})
	}
	return g.symbol.usable()
}

// checkEverything also checks what the entry point does not reach.
func (m *module) checkEverything() {
	globals := slices.AppendSeq(slices.Collect(maps.Values(m.types)), maps.Values(m.globals))
	slices.SortFunc(globals, func(a, b *global) int { return cmp.Compare(a.pos(), b.pos()) })
	for _, g := range globals {
		if m.Files.Authored(g.pos()) {
			m.attempt(func() { m.resolve(g) })
		}
	}
	for _, decl := range m.unit.Decls {
		if d, ok := decl.(*hlsl.Function); ok && m.Files.Authored(d.Pos) {
			m.attempt(func() {
				for _, f := range m.overloads(d.Name) {
					if f.decl == d && !f.broken && d.HasBody() && !slices.ContainsFunc(f.params, param.isResource) {
						m.instance(f, nil, d.Pos)
					}
				}
			})
		}
	}
}
