package lower

import (
	"math"
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// capRounds ends a loop after the rounds that its [unroll(n)] allows, unless it plainly takes no more.
func (l *lowerer) capRounds(loop *ir.Loop, attribute *hlsl.Expr) {
	most, known := l.knownNumber(l.convert(l.value(attribute), ir.IntType))
	if !known || most < 1 || l.plainRounds(loop) <= most {
		return
	}
	rounds := l.out.Hold("rounds", ir.Zero(ir.IntType))
	loop.Body = slices.Concat(ir.Block{
		&ir.If{At: loop.At, Cond: ir.Binary(ir.Equals, rounds, ir.Number(ir.IntType, most)), Then: ir.Block{&ir.Break{At: loop.At}}},
		&ir.Assign{At: loop.At, Target: rounds, Value: ir.Binary(ir.Add, rounds, ir.Number(ir.IntType, 1))},
	}, loop.Body)
}

// plainRounds returns those of a loop that counts an integer up from a constant to a constant, and otherwise infinity.
func (l *lowerer) plainRounds(loop *ir.Loop) float64 {
	start, declares := loop.Init.Last().(*ir.Declare)
	step, steps := loop.Post.Last().(*ir.Assign)
	if !declares || !steps || len(loop.Post) != 1 || start.Value == nil || loop.Cond == nil {
		return math.Inf(1)
	}
	counter, cond := ir.Read(start.Var), loop.Cond
	if cond.Op != ir.Less && cond.Op != ir.LessEquals || !ir.Equal(cond.Args[0], counter) || !counter.Type.Scalar.IsInteger() ||
		!ir.Equal(step.Target, counter) || !ir.Equal(step.Value, ir.Binary(ir.Add, counter, ir.Number(counter.Type, 1))) || loop.Body.Written()[start.Var] {
		return math.Inf(1)
	}
	first, knowsFirst := l.knownNumber(start.Value)
	end, knowsEnd := l.knownNumber(cond.Args[1])
	switch {
	case !knowsFirst || !knowsEnd:
		return math.Inf(1)
	case cond.Op == ir.LessEquals:
		return end - first + 1
	}
	return end - first
}

func (l *lowerer) knownNumber(scalar *ir.Expr) (float64, bool) {
	bits, known := l.fold(scalar)
	if !known {
		return 0, false
	}
	return scalar.Type.Scalar.Decode(bits[0]), true
}
