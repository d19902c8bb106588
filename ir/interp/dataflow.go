package interp

import (
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp/lanes"
)

// needed marks the nodes that the roots depend on. With skipping, that includes the masks of their regions.
func (b *Builder) needed(roots []Value, skipping bool) []bool {
	live := make([]bool, len(b.nodes))
	for work := slices.Clone(roots); len(work) > 0; {
		v := work[len(work)-1]
		if work = work[:len(work)-1]; live[v] {
			continue
		}
		live[v] = true
		n := b.nodes[v]
		work = append(work, n.a, n.b, n.c)
		if skipping && !n.isLeaf() {
			work = append(work, b.within[v])
		}
		if n.op == opCarried { // its loop has to run even if each round gives it the same value
			while := v
			for b.nodes[while].op != opWhile {
				while++
			}
			work = append(work, while)
		}
	}
	return live
}

func (n node) isLeaf() bool { return n.op == opConstant || n.op == opInput || n.op == opSetting }

// Reads returns the uniforms and inputs that the values depend on, and whether they also read a texture or a table.
// It is for a Builder whose uniforms are settings.
func (b *Builder) Reads(values []Value) (vars map[*ir.Var]bool, textures bool) {
	live := b.needed(values, false)
	vars = map[*ir.Var]bool{}
	for v, scalars := range b.readOnly {
		if slices.ContainsFunc(scalars, func(s Value) bool { return live[s] && !b.isConstant(s) }) {
			vars[v] = true
		}
	}
	for v, n := range b.nodes {
		textures = textures || live[v] && n.op == lanes.Gather
	}
	return vars, textures
}

// DependsOn reports whether any of the values depends on any of the sources.
func (b *Builder) DependsOn(values, sources []Value) bool {
	live := b.needed(values, false)
	return slices.ContainsFunc(sources, func(v Value) bool { return live[v] })
}

// Affine reports whether the values are affine functions of the inputs, whatever the settings are.
func (b *Builder) Affine(values []Value) bool {
	const curved = 2
	degrees := make([]uint8, len(b.nodes))
	for changed := true; changed; {
		changed = false
		for v, n := range b.nodes {
			x, y, z := degrees[n.a], degrees[n.b], degrees[n.c]
			degree := curved * max(x, y, z)
			switch {
			case n.op == opInput:
				degree = 1
			case n.op == lanes.Add || n.op == lanes.Sub || n.op == lanes.Move || n.op == opCarried:
				degree = max(x, y)
			case n.op == lanes.Mul:
				degree = x + y
			case n.op == lanes.Div:
				degree = x + curved*y
			case n.op == lanes.Select:
				degree = max(curved*x, y, z)
			case n.op == lanes.Xor && b.isConstant(n.b) && b.nodes[n.b].imm == signBit:
				degree = x
			}
			if degree = min(degree, curved); degree != degrees[v] {
				degrees[v], changed = degree, true
			}
		}
	}
	return !slices.ContainsFunc(values, func(v Value) bool { return degrees[v] == curved })
}
