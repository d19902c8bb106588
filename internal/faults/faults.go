// Package faults plants in a pass the mistakes that translators make, to measure how many a check catches.
package faults

import (
	"fmt"
	"slices"

	"github.com/shaderport/shaderport/ir"
)

// Kind is a sort of mistake.
type Kind string

const (
	SwappedOperands  Kind = "swapped operands"
	WrongConstant    Kind = "constant off by 5%"
	FlippedUV        Kind = "flipped uv"
	ShiftedUV        Kind = "uv off by half a texel"
	FlooringFmod     Kind = "flooring fmod"
	TransposedMatrix Kind = "transposed matrix"
	DroppedStatement Kind = "dropped statement"
	LostAlpha        Kind = "lost alpha"
)

// Kinds lists every kind.
var Kinds = []Kind{SwappedOperands, WrongConstant, FlippedUV, ShiftedUV, FlooringFmod, TransposedMatrix, DroppedStatement, LostAlpha}

// Fault is one mistake in one of the author's statements. It holds no pointer, so it applies to any loading of the file.
type Fault struct {
	Kind         Kind
	File         string
	Line, Column int // of the statement
	Index        int // among the places for this kind in the statement
}

func (f Fault) String() string {
	return fmt.Sprintf("%s:%d:%d: %s (%d)", f.File, f.Line, f.Column, f.Kind, f.Index)
}

// List returns every fault that can be planted in a shader.
func List(shader *ir.Shader) (list []Fault) {
	seen := map[Fault]bool{}
	for _, pass := range shader.Passes {
		for _, kind := range Kinds {
			plant(pass.Program.Clone(), kind, func(f Fault) bool {
				if !seen[f] {
					seen[f], list = true, append(list, f)
				}
				return false
			})
		}
	}
	return list
}

// Spoil returns a copy of the pass with the fault in it, or the pass itself if it lacks the statement.
func (f Fault) Spoil(_ *ir.Shader, pass *ir.Pass) *ir.Pass {
	spoiled, planted := *pass, false
	spoiled.Program = pass.Program.Clone()
	plant(spoiled.Program, f.Kind, func(here Fault) bool {
		planted = planted || here == f
		return here == f
	})
	if !planted {
		return pass
	}
	return &spoiled
}

// plant offers each place for a kind of fault to choose, and changes those that it accepts.
func plant(p *ir.Program, kind Kind, choose func(Fault) bool) {
	entries := calledBy(p.Fragment.Main)
	for _, fn := range p.Usage().Funcs {
		if fn == p.Vertex.Main || fn == p.Fragment.Main {
			continue
		}
		steps := loopSteps(fn)
		fn.Body = fn.Body.Rewrite(func(s ir.Stmt, out *ir.Block) {
			if !p.Files.Authored(s.Position()) {
				out.Add(s)
				return
			}
			at := p.Files.Locate(s.Position())
			next := Fault{kind, at.File, at.Line, at.Column, -1}
			offer := func() bool { next.Index++; return choose(next) }
			switch kind {
			case DroppedStatement:
				if canDrop(s) && !steps[s] && offer() {
					return
				}
			case LostAlpha:
				if r, ok := s.(*ir.Return); ok && slices.Contains(entries, fn) && r.Value != nil && ir.Same(r.Value.Type, ir.Float4) && offer() {
					r.Value = opaque(r.Value)
				}
				fallthrough
			default:
				spoilOperands(p, s, kind, offer)
			}
			out.Add(s)
		})
	}
}

func spoilOperands(p *ir.Program, s ir.Stmt, kind Kind, offer func() bool) {
	assignment, _ := s.(*ir.Assign)
	ir.Operands(s, func(operand **ir.Expr) {
		if assignment != nil && operand == &assignment.Target {
			return
		}
		*operand = (*operand).Map(func(e *ir.Expr) *ir.Expr {
			if wrong := mistake(p, kind, e); wrong != nil && offer() {
				return wrong
			}
			return e
		})
	})
}

func calledBy(f *ir.Func) (callees []*ir.Func) {
	f.Body.Visit(func(e *ir.Expr) {
		if e.Op == ir.Call {
			callees = append(callees, e.Func())
		}
	})
	return callees
}

// loopSteps finds the statements without which a counted loop would never end, and so draw no picture to judge.
func loopSteps(f *ir.Func) map[ir.Stmt]bool {
	steps := map[ir.Stmt]bool{}
	f.Body.Walk(func(s ir.Stmt) {
		if loop, ok := s.(*ir.Loop); ok {
			loop.Post.Walk(func(s ir.Stmt) { steps[s] = true })
		}
	})
	return steps
}

// canDrop reports whether the code is still valid without the statement.
func canDrop(s ir.Stmt) bool {
	switch s := s.(type) {
	case *ir.Assign, *ir.Discard:
		return true
	case *ir.Invoke:
		return s.Result == nil
	}
	return false
}
