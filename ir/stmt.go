package ir

import "github.com/shaderport/shaderport/diag"

// Stmt is a statement: one of the pointer types in this file.
type Stmt interface{ Position() diag.Pos }

// Block is a list of statements, and the scope of what they declare.
type Block []Stmt

// At is where a statement came from.
type At struct{ Pos diag.Pos }

func (a At) Position() diag.Pos { return a.Pos }

type (
	// Comment is one line of the author's, without its slashes. An empty one is a blank line.
	Comment struct {
		At
		Text     string
		Trailing bool // it ends the line before it
	}

	// Declare makes a local variable, which is zero if there is no Value.
	Declare struct {
		At
		Var   *Var
		Value *Expr
	}

	// Assign stores into a path. A swizzle may only be the path's last step.
	Assign struct {
		At
		Target, Value *Expr
	}

	// Invoke calls a function for its effects. Each out argument is a whole local variable of its own.
	Invoke struct {
		At
		Call   *Expr
		Result *Var // declared here; nil drops the result
	}

	// Scope is a block in braces.
	Scope struct {
		At
		Body Block
	}

	If struct {
		At
		Cond       *Expr
		Then, Else Block
	}

	// Loop is a for, while or do loop. Continue goes to Post, which never jumps.
	Loop struct {
		At
		Init       Block
		Cond       *Expr // nil is true
		Body, Post Block
		TestLast   bool // the first round skips the test
	}

	// Switch runs one case. There is no falling through, and Break leaves it.
	Switch struct {
		At
		Value *Expr
		Cases []Case
	}

	Break    struct{ At }
	Continue struct{ At }

	// Discard drops the pixel. Its neighbours can still take derivatives.
	Discard struct{ At }

	Return struct {
		At
		Value *Expr
	}
)

// Case is one arm of a Switch.
type Case struct {
	Values  []*Expr // constants
	Default bool
	Body    Block
}

// Last returns the block's last statement that is not a comment, or nil.
func (b Block) Last() Stmt {
	for i := len(b) - 1; i >= 0; i-- {
		if _, comment := b[i].(*Comment); !comment {
			return b[i]
		}
	}
	return nil
}

// Jumps reports whether every way through the block ends in a return, a break or a continue.
func (b Block) Jumps() bool {
	switch s := b.Last().(type) {
	case *Return, *Break, *Continue:
		return true
	case *Scope:
		return s.Body.Jumps()
	case *If:
		return s.Then.Jumps() && s.Else.Jumps()
	}
	return false
}

// Outcome returns the value that a statement computes, and what its author calls it. It is nil if there is none.
func Outcome(s Stmt) (value *Expr, name string) {
	switch s := s.(type) {
	case *Declare:
		return s.Value, s.Var.Name
	case *Assign:
		return s.Value, s.Target.String()
	case *Invoke:
		if s.Result != nil {
			return Read(s.Result), s.Result.Name
		}
	case *If:
		return s.Cond, "if"
	case *Switch:
		return s.Value, "switch"
	case *Return:
		return s.Value, "return"
	}
	return nil, ""
}
