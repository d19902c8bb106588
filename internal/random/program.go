// Package random writes HLSL from a seed, and compares what the reference and the targets make of it.
//
// Every float in a program is a short binary fraction, and every operation on them has an exact result, in any order
// and with or without fused multiplies. Integers wrap. So one differing bit is a fault, and no tolerance hides it.
package random

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Batch is how many programs with consecutive seeds can share a shader, since their global names differ.
const Batch = 10

// Program is some declarations, and a function that hashes what it computes from its pixel and its uniforms.
type Program struct {
	Seed   int
	Values map[string][]float64 // of its uniforms

	code     *node
	inVertex bool // it has a function for the vertex stage too
}

func (p *Program) slot() int { return p.Seed % Batch }

type generator struct {
	*rand.Rand
	*Program
	palette   []typ // the types that most things have, so that they often fit one another
	functions []*function
	macros    []*function
	scopes    []*scope // the globals first
	names     int      // how many plain names have been given
	taken     map[string]bool

	fn    *function // the one being written, if any
	depth int       // how much deeper the expression at hand may nest
	jumps []string  // those that the statement at hand may make
}

// Generate gives the same program for the same seed.
func Generate(seed int) *Program {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), Program: &Program{Seed: seed, Values: map[string][]float64{}}, taken: map[string]bool{}}
	g.inVertex, g.scopes = g.oneIn(4), []*scope{{}}
	declarations := g.types()
	for range 2 + g.IntN(4) {
		declarations = append(declarations, removable(g.global()))
	}
	for range 1 + g.IntN(3) {
		declarations = append(declarations, removable(g.function()))
	}
	if g.inVertex {
		declarations = append(declarations, g.entry("atVertex", 2))
	}
	g.code = lines(append(declarations, g.entry("atPixel", 7)))
	return g.Program
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// Columns is how many pixels run each program.
const Columns = 16

// Shader draws each program on the row of its slot, from the bottom. No two may have the same one.
func Shader(programs ...*Program) string {
	var code, varyings, vertex, pixel strings.Builder
	for _, p := range programs {
		fmt.Fprintf(&code, "// Seed %d, with %v\n%s\n", p.Seed, p.Values, p.code)
		start := "0"
		if p.inVertex {
			start = fmt.Sprintf("round(i.from%d)", p.slot())
			fmt.Fprintf(&varyings, " float from%d : TEXCOORD%[1]d;", p.slot())
			fmt.Fprintf(&vertex, "    atVertex%d(float4(1, -2, 0.75, 3), 5);\n    o.from%[1]d = seen & 255;\n", p.slot())
		}
		fmt.Fprintf(&pixel, "    if (row == %d) { seen = %s; atPixel%[1]d(p, column); }\n", p.slot(), start)
	}
	return fmt.Sprintf(frame, &code, &varyings, &vertex, &pixel)
}

const frame = `Shader "Random" { SubShader { Pass { ZTest Always ZWrite Off Cull Off
HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
static int seen;
void see(int n) { seen = seen * 31 + n; }

%s
struct Varyings { float4 position : SV_Position;%s };
Varyings vert(float4 position : POSITION) {
    Varyings o;
    o.position = position;
%s    return o;
}
float4 frag(Varyings i) : SV_Target {
    int column = i.position.x, row = i.position.y;
    float4 p = float4(column - 8, (column & 3) * 0.75, 2 - column * 0.25, (column >> 2) - 1.5);
%s    return float4((int3(seen, seen >> 8, seen >> 16) + (seen >> 24) & 255) / 255.0, 1);
}
ENDHLSL
} } }
`
