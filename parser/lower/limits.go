package lower

import (
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// The limits that docs/limits.md states.
const (
	maxValueSize = 1 << 16 // scalars in one array or struct
	maxFields    = 1 << 10
	maxTypeDepth = 64
	maxOverloads = 256 // of one name, and also the sets of textures that one function is given
	maxCallDepth = 512
	maxTreeDepth = 1 << 14 // of statements and operators, through the calls that are being lowered
	maxSize      = 1 << 19 // expressions, and the numbers of each array or struct that is made or copied
	maxInlined   = 1 << 20
	maxErrors    = 20
	maxWarnings  = 100
)

// report records a diagnostic. After a limit, or many errors, nothing more is checked.
func (p *program) report(diagnostics ...*diag.Diagnostic) {
	for _, d := range diagnostics {
		if !p.stopped {
			p.errors.Add(d)
			p.stopped = d.Code == diag.Limit || p.errors.Errors() >= maxErrors
		}
	}
}

// spend counts what lowering makes. A few lines can ask for any amount, through default values or large types.
func (p *program) spend(size int, pos diag.Pos) {
	if p.size += size; p.size > maxSize {
		panic(p.errorf(diag.Limit, pos, "the pass has more than %d expressions and numbers", maxSize))
	}
}

// spendOn counts the numbers of an array or a struct, which some targets spell out.
func (p *program) spendOn(t *ir.Type, pos diag.Pos) {
	if !t.IsNumeric() {
		p.spend(t.Size(), pos)
	}
}

// descend counts one level of statements or operators. The caller counts it back, unless it gives up.
func (p *program) descend(pos diag.Pos) {
	if p.treeDepth++; p.treeDepth > maxTreeDepth {
		panic(p.errorf(diag.Limit, pos, "operators, branches and calls nest more than %d deep", maxTreeDepth))
	}
}

// inline counts a call as every driver will, as a copy of the function.
func (l *lowerer) inline(fn *ir.Func, pos diag.Pos) {
	if l.inlined += l.inlinedSizes[fn]; l.inlined > maxInlined {
		panic(l.errorf(diag.Limit, pos, "with every call inlined, this function has more than %d operations", maxInlined))
	}
}

// nest notes that a new array or struct holds a part.
func (p *program) nest(t, part *ir.Type, pos diag.Pos) {
	if p.typeDepths[t] = max(p.typeDepths[t], p.typeDepths[part]+1); p.typeDepths[t] > maxTypeDepth {
		panic(p.errorf(diag.Limit, pos, "arrays and structs nest more than %d deep", maxTypeDepth))
	}
}
