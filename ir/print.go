package ir

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// String shows the expression in an HLSL-like form with every operation in brackets.
func (e *Expr) String() string {
	args := make([]string, len(e.Args))
	for i, a := range e.Args {
		args[i] = a.String()
	}
	name := e.Op.String()
	switch op := e.Op; {
	case op == Const:
		return e.Digits()
	case op == Load:
		return e.Var().Name
	case op == Field:
		return args[0] + "." + e.Args[0].Type.Fields[e.Imm].Name
	case op == Index:
		return args[0] + "[" + args[1] + "]"
	case op == Swizzle:
		return args[0] + "." + e.Letters()
	case op.IsUnary():
		return name + args[0]
	case op.IsBinary():
		return "(" + args[0] + " " + name + " " + args[1] + ")"
	case op == Construct || op == Splat || op == Convert:
		name = e.Type.String()
	case op == Call:
		name = e.Func().Name
	case op.IsTexture():
		name = e.Sampler().Label() + "." + name
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// Letters spells a Swizzle.
func (e *Expr) Letters() string {
	alphabet := "xyzw"
	if e.Imm&colorLetters != 0 {
		alphabet = "rgba"
	}
	letters := make([]byte, e.Type.Cols)
	for i := range letters {
		letters[i] = alphabet[e.Lane(i)]
	}
	return string(letters)
}

// Digits spells a Const, as its author did where possible, with no suffix. A float has a point or an exponent.
func (e *Expr) Digits() string {
	text := e.Spelling()
	switch s := e.Type.Scalar; {
	case s == Bool:
		return strconv.FormatBool(e.Imm != 0)
	case s.IsInteger() && text == "":
		return strconv.FormatInt(int64(e.Number()), 10)
	case s.IsInteger():
		return text
	case math.Abs(e.Number()) == math.MaxFloat32:
		// Its shortest spelling rounds up, which some compilers take for an overflow.
		text = strconv.FormatFloat(e.Number(), 'e', 9, 32)
	case text == "":
		text = strconv.FormatFloat(e.Number(), 'g', -1, 32)
		if x := e.Number(); x == math.Trunc(x) && math.Abs(x) <= 1<<32 {
			text = strconv.FormatFloat(x, 'f', 0, 64)
		}
	}
	if !strings.ContainsAny(text, ".eE") {
		text += ".0"
	}
	return text
}

// String shows the function, for tests and for reports of bugs.
func (f *Func) String() string {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		params[i] = map[Class]string{OutParam: "out ", InOutParam: "inout "}[p.Class] + p.Type.String() + " " + p.Name
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s(%s)\n", f.Result, f.Name, strings.Join(params, ", "))
	f.Body.print(&b, "  ")
	return b.String()
}

func (b Block) print(out *strings.Builder, indent string) {
	line := func(parts ...any) { out.WriteString(indent + fmt.Sprintln(parts...)) }
	section := func(body Block, title ...any) {
		if len(body) > 0 {
			line(title...)
			body.print(out, indent+"  ")
		}
	}
	for _, s := range b {
		switch s := s.(type) {
		case *Comment:
			line("//" + s.Text)
		case *Declare:
			if s.Value == nil {
				line(s.Var.Type, s.Var.Name)
			} else {
				line(s.Var.Type, s.Var.Name, "=", s.Value)
			}
		case *Assign:
			line(s.Target, "=", s.Value)
		case *Invoke:
			if s.Result == nil {
				line("invoke", s.Call)
			} else {
				line(s.Result.Type, s.Result.Name, "= invoke", s.Call)
			}
		case *Scope:
			section(s.Body, "scope")
		case *If:
			line("if", s.Cond)
			s.Then.print(out, indent+"  ")
			section(s.Else, "else")
		case *Loop:
			section(s.Init, "init")
			if s.Cond == nil {
				line("loop")
			} else {
				line(map[bool]string{false: "while", true: "do while"}[s.TestLast], s.Cond)
			}
			s.Body.print(out, indent+"  ")
			section(s.Post, "post")
		case *Switch:
			line("switch", s.Value)
			for _, c := range s.Cases {
				line(map[bool]string{false: "case", true: "default"}[c.Default], c.Values)
				c.Body.print(out, indent+"  ")
			}
		case *Break:
			line("break")
		case *Continue:
			line("continue")
		case *Discard:
			line("discard")
		case *Return:
			if s.Value == nil {
				line("return")
			} else {
				line("return", s.Value)
			}
		}
	}
}
