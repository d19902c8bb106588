package lower

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
)

// nothing is what a void call gives.
var nothing = &ir.Expr{Op: ir.Construct, Type: ir.Void}

// expr lowers an expression. Its side effects become statements, and what is returned is pure.
func (l *lowerer) expr(e *hlsl.Expr) *ir.Expr {
	l.spend(1, e.Pos)
	l.descend(e.Pos)
	value := l.byKind(e)
	l.treeDepth--
	if l.inlined++; e.Macro != nil {
		return l.named(value, e.Macro)
	}
	return value
}

func (l *lowerer) byKind(e *hlsl.Expr) *ir.Expr {
	switch e.Kind {
	case hlsl.Name:
		return l.variable(e)
	case hlsl.Number:
		return l.number(e)
	case hlsl.Prefix:
		return l.prefix(e)
	case hlsl.Postfix:
		return l.increment(e, true)
	case hlsl.Binary:
		if e.Text == "," {
			l.effect(e.Args[0])
			return l.expr(e.Args[1])
		}
		return l.binary(e.Text, e.Pos, l.values(e.Args)...)
	case hlsl.Assign:
		return l.assignment(e)
	case hlsl.Ternary:
		return l.ternary(e)
	case hlsl.Call:
		return l.call(e)
	case hlsl.Method:
		return l.method(e)
	case hlsl.Construct:
		return l.construct(l.typ(e.Type), l.values(e.Args), e.Pos)
	case hlsl.Cast:
		return l.cast(l.value(e.Args[0]), l.typ(e.Type))
	case hlsl.Member:
		return l.member(l.value(e.Args[0]), e)
	case hlsl.Index:
		if r := l.resourceOf(e.Args[0]); r != nil {
			return l.subscript(r, e)
		}
		operands := l.values([]*hlsl.Expr{e.Args[1], e.Args[0]}) // FXC takes the index first
		return l.element(operands[1], operands[0], e.Pos)
	}
	panic(l.errorf(diag.Syntax, e.Pos, "a list in braces can only initialise a variable"))
}

// value is expr for a place that needs a value.
func (l *lowerer) value(e *hlsl.Expr) *ir.Expr {
	result := l.expr(e)
	if result.Type == ir.Void {
		panic(l.errorf(diag.TypeMismatch, e.Pos, "%s gives no value", diag.Quote(e.Text)))
	}
	return result
}

// effect lowers an expression whose value is not needed.
func (l *lowerer) effect(e *hlsl.Expr) {
	switch {
	case e.Kind == hlsl.Postfix:
		l.increment(e, false)
	case e.Kind == hlsl.Binary && e.Text == ",":
		l.descend(e.Pos)
		l.effect(e.Args[0])
		l.effect(e.Args[1])
		l.treeDepth--
	default:
		result := l.expr(e)
		if call, ok := l.out.Last().(*ir.Invoke); ok && e.Kind == hlsl.Call && result.Op == ir.Load && result.Var() == call.Result && call.Result.Pos == 0 {
			call.Result = nil
		}
	}
}

// values lowers operands from left to right.
func (l *lowerer) values(operands []*hlsl.Expr) []*ir.Expr {
	return l.inOrder(len(operands), func(i int) *ir.Expr { return l.value(operands[i]) }, nil)
}

// inOrder lowers n operands, and holds each one's value where a later side effect could change it.
// An operand may be nil, and those for which isPlace is true stay the paths that they are.
func (l *lowerer) inOrder(n int, operand func(i int) *ir.Expr, isPlace func(i int) bool) []*ir.Expr {
	values, ends := make([]*ir.Expr, n), make([]int, 0, 4)
	for i := range values {
		values[i] = operand(i)
		ends = append(ends, len(*l.out))
	}
	for i := n - 2; i >= 0; i-- {
		later := (*l.out)[ends[i]:]
		if len(later) > 0 { // a long list of side effects is looked through again and again
			l.spend(len(later), later[0].Position())
		}
		if len(later) > 0 && values[i] != nil && (isPlace == nil || !isPlace(i)) && disturbs(later, values[i]) {
			var held ir.Block
			values[i] = held.Hold("before", values[i])
			*l.out = slices.Insert(*l.out, ends[i], held...)
		}
	}
	return values
}

// disturbs reports whether running the statements could change the value of e.
func disturbs(statements ir.Block, e *ir.Expr) bool {
	written, globals := statements.Written(), false
	for v := range written {
		globals = globals || v.Class.IsGlobal()
	}
	statements.Walk(func(s ir.Stmt) {
		if call, ok := s.(*ir.Invoke); ok && len(ir.Reach(call.Call.Func()).Of(ir.Static)) > 0 {
			globals = true
		}
	})
	return e.Contains(func(e *ir.Expr) bool {
		return e.Op == ir.Load && (written[e.Var()] || globals && e.Var().Class.IsGlobal()) || e.Op == ir.Call && globals
	})
}

func (l *lowerer) lookup(e *hlsl.Expr) *symbol {
	s := l.find(e.Text)
	switch {
	case s == nil:
		panic(l.undeclared("name", e.Text, e.Pos, l.variableNames()...))
	case s.resource != nil:
		panic(l.errorf(diag.TypeMismatch, e.Pos, "%s is a texture or a sampler, not a value", diag.Quote(e.Text)))
	case s.outlives != nil:
		if l.hoisted == nil {
			l.hoisted = map[*ir.Loop]bool{}
		}
		l.hoisted[s.outlives] = true
	}
	return s
}

func (l *lowerer) variable(e *hlsl.Expr) *ir.Expr {
	switch e.Text {
	case "true":
		return ir.Literal(ir.Bool, ir.Bool.Encode(1), "", e.Pos)
	case "false":
		return ir.Literal(ir.Bool, 0, "", e.Pos)
	}
	load := ir.Read(l.lookup(e).v)
	load.Pos = e.Pos
	return load
}

func (l *lowerer) number(e *hlsl.Expr) *ir.Expr {
	if e.Text == "1.#INF" {
		return ir.Literal(ir.Float, ir.Float.Encode(math.Inf(1)), "", e.Pos)
	}
	hex := len(e.Text) > 1 && e.Text[1]|0x20 == 'x'
	if !hex && strings.ContainsAny(e.Text, ".eEfFhH") {
		digits := strings.TrimRight(e.Text, "fFhHlL")
		x, err := strconv.ParseFloat(digits, 32)
		if err == nil || math.IsInf(x, 0) {
			s := ir.Float
			if e.Text[len(e.Text)-1]|0x20 == 'h' {
				s = ir.Half
			}
			// Targets differ on numbers that are too large or too small, and on leading zeros.
			if err != nil || x == 0 && strings.Trim(digits, "0.") != "" || len(digits) > 1 && digits[0] == '0' && digits[1] != '.' {
				digits = ""
			}
			return ir.Literal(s, s.Encode(x), digits, e.Pos)
		}
	}
	digits := strings.TrimRight(e.Text, "uUlL")
	n, err := strconv.ParseUint(digits, 0, 64)
	if err != nil || strings.ContainsAny(digits, "_oO") {
		panic(l.errorf(diag.Syntax, e.Pos, "%s is not a valid number", diag.Quote(e.Text)))
	}
	if n > math.MaxUint32 { // only a float can hold it
		return ir.Literal(ir.Float, ir.Float.Encode(float64(n)), "", e.Pos)
	}
	s := ir.Int
	if n > math.MaxInt32 || strings.ContainsAny(e.Text[len(digits):], "uU") {
		s = ir.Uint
	}
	if !hex {
		digits = ""
	}
	return ir.Literal(s, uint32(n), digits, e.Pos)
}

// condition lowers what an if or a loop tests.
func (l *lowerer) condition(e *hlsl.Expr) *ir.Expr {
	value := l.value(e)
	if !value.Type.IsNumeric() || value.Type.Size() != 1 {
		panic(l.errorf(diag.TypeMismatch, e.Pos, "a condition must be a scalar, not %s", value.Type).WithHint("any() or all() makes one of a vector"))
	}
	return l.convert(value, ir.BoolType)
}
