package edit

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/parser/preproc"
)

// Substitute returns a macro's body with arguments in the place of its parameters. It puts parentheses around an argument
// where a person would: only if an operator could pull it apart.
func Substitute(body string, parameters []Variable, args []Span) string {
	text := Parse(body, 0)
	index := func(t *Token) int {
		return slices.IndexFunc(parameters[:min(len(parameters), len(args))], func(p Variable) bool { return p.Name.Text == t.Text })
	}
	for _, t := range slices.DeleteFunc(slices.Collect(text.Backward()), func(t *Token) bool { return index(t) < 0 }) {
		place, arg := t.Span(), args[index(t)]
		if t.Prev.Kind == '(' && t.Next.Kind == ')' && (t.Prev.Prev.Kind != preproc.Ident || t.Prev.Prev.Text == "return") && t.Next.Next.Kind != preproc.Number {
			place = Span{t.Prev, t.Next}
		}
		swizzle := place.Last.Next.Next
		switch {
		case place.Last.Next.Kind == '.' && Swizzle(arg, swizzle.Text) != "":
			Span{place.First, swizzle}.Replace(Swizzle(arg, swizzle.Text))
		case place.StandsAlone():
			place.Replace(arg.String())
		default:
			place.Replace(arg.Operand())
		}
	}
	for t := range text.Tokens() {
		if t.Text == "##" {
			t.Text, t.Space, t.Next.Space = "", "", ""
		}
	}
	return strings.TrimSpace(text.String())
}

// Swizzle returns a simpler way to write the first components of a vector than adding the swizzle, or "".
func Swizzle(vector Span, components string) string {
	if !strings.HasPrefix("xyzw", components) {
		return ""
	}
	call, isCall := vector.AsCall()
	switch {
	case vector.First == vector.Last && vector.First.Kind == preproc.Number:
		return vector.String()
	case vector.IsPrimary() && vector.Last.Prev.Kind == '.' && vector.Last.Text == components:
		return vector.String()
	case !isCall || !IsVectorType(call.First.Text):
		return ""
	}
	width := int(call.First.Text[len(call.First.Text)-1] - '0')
	extra := width - len(components)
	if extra == 0 {
		return vector.String()
	} else if extra < 0 || extra >= len(call.Args) {
		return ""
	}
	kept, dropped := call.Args[:len(call.Args)-extra], call.Args[len(call.Args)-extra:]
	// Only a literal is sure to be one component, unless each argument is.
	if len(call.Args) < width && slices.ContainsFunc(dropped, func(s Span) bool { return s.First != s.Last || s.First.Kind != preproc.Number }) {
		return ""
	}
	if len(kept) == 1 {
		return kept[0].Operand()
	}
	return call.First.Text[:len(call.First.Text)-1] + string(rune('0'+len(components))) + "(" + Span{kept[0].First, kept[len(kept)-1].Last}.String() + ")"
}

// IsVectorType reports whether name is a vector of floats, of any precision.
func IsVectorType(name string) bool { return Width(name) > 1 }

// Width returns how many floats a type holds, or 0 if it is no scalar or vector of them.
func Width(name string) int {
	base := strings.TrimRight(name, "1234")
	if !slices.Contains([]string{"float", "half", "fixed", "real", "min16float"}, base) || len(name) > len(base)+1 {
		return 0
	} else if base == name {
		return 1
	}
	return int(name[len(base)] - '0')
}

// ReplaceExpression is Replace, less the parentheses around text that its place does not need.
func (s Span) ReplaceExpression(text string) {
	if added := Parse(text, 0); added.Before.Next.Kind == '(' && added.Before.Next.Closer() == added.After.Prev {
		if inner := added.Before.Next.Inside(); !inner.Empty() && (s.StandsAlone() || inner.Span().IsPrimary()) {
			text = inner.Span().String()
		}
	}
	s.Replace(text)
}
