package lower

import (
	"iter"
	"maps"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// symbol is what a name means: a variable, a resource or a type. With none of them, its declaration was wrong.
type symbol struct {
	v        *ir.Var
	resource *resource
	typ      *ir.Type
	readOnly bool
	pos      diag.Pos

	level    int // the depth of its scope
	shadows  *symbol
	outlives *ir.Loop // it is this loop's counter, which FXC leaves in scope after the loop
}

func (s *symbol) usable() *symbol {
	if s.v == nil && s.resource == nil && s.typ == nil {
		panic(reported)
	}
	return s
}

// lowerer builds one function, or the initial value of one global.
type lowerer struct {
	*module
	fn    *ir.Func
	out   *ir.Block // where side effects go
	order int

	locals    map[string]*symbol
	names     []string // the keys of locals, in order of declaration
	level     int
	constants map[*ir.Var]*ir.Expr // const locals whose value is known
	hoisted   map[*ir.Loop]bool    // loops whose counter is used after them
	loops     int
	switches  int
	returns   bool
	inlined   int // expressions, with those of each call
}

func (m *module) newLowerer(fn *ir.Func, order int) *lowerer {
	return &lowerer{module: m, fn: fn, out: &fn.Body, order: order}
}

func (l *lowerer) declare(name string, pos diag.Pos, s *symbol) {
	if l.locals == nil {
		l.locals, l.names = map[string]*symbol{}, make([]string, 0, 8)
	}
	earlier := l.locals[name]
	if earlier != nil && earlier.level == l.level && earlier.outlives == nil && s.outlives == nil && !l.stopped {
		l.report(l.redeclared(name, pos, earlier.pos))
	}
	s.pos, s.level, s.shadows = pos, l.level, earlier
	l.locals[name], l.names = s, append(l.names, name)
}

// scoped runs work in a scope of its own, and returns the statements that it makes.
func (l *lowerer) scoped(work func()) ir.Block {
	mark := len(l.names)
	l.level++
	defer func() {
		l.level--
		for i := len(l.names) - 1; i >= mark; i-- {
			l.locals[l.names[i]] = l.locals[l.names[i]].shadows
		}
		l.names = l.names[:mark]
	}()
	return l.collect(work)
}

// collect returns the statements that work makes.
func (l *lowerer) collect(work func()) (block ir.Block) {
	outer := *l.out
	defer func() { block, *l.out = *l.out, outer }()
	*l.out = nil
	work()
	return
}

// find looks a variable or a resource up, and returns nil if there is none.
func (l *lowerer) find(name string) *symbol {
	if s := l.locals[name]; s != nil && s.typ == nil {
		return s.usable()
	}
	if g := l.globals[name]; g != nil && g.order <= l.order {
		return l.resolve(g)
	}
	return nil
}

func (l *lowerer) undeclared(what, name string, pos diag.Pos, candidates ...iter.Seq[string]) *diag.Diagnostic {
	if l.Explain != nil {
		if d := l.Explain(name, pos); d != nil {
			return d
		}
	}
	d := l.errorf(diag.Undeclared, pos, "%s %s is not declared", what, diag.Quote(name))
	if g := l.globals[name]; g != nil && g.order > l.order {
		return d.WithNote(l.Files.Locate(g.pos()), "it is declared only later")
	}
	if f := l.functions[name]; f != nil && f[0].order > l.order {
		return d.WithNote(l.Files.Locate(f[0].decl.Pos), "it is declared only later")
	}
	return d.WithHint(diag.DidYouMean(name, func(yield func(string) bool) {
		for _, names := range append(candidates, l.unit.Macros()) {
			for name := range names {
				if !yield(name) {
					return
				}
			}
		}
	}))
}

func (l *lowerer) variableNames() []iter.Seq[string] {
	inScope := func(yield func(string) bool) {
		for _, name := range l.names {
			if !yield(name) {
				return
			}
		}
	}
	return []iter.Seq[string]{inScope, maps.Keys(l.globals)}
}
