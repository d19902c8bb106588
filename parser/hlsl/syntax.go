// Package hlsl parses preprocessed HLSL into a syntax tree. A function's body is parsed only when it is asked for.
package hlsl

import (
	"iter"
	"maps"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/preproc"
)

// Unit is a whole program's declarations, in order. Those inside a cbuffer stand among the others.
type Unit struct {
	Decls []Decl

	source *preproc.Result
	files  *diag.Files
	types  map[string]bool
	nodes
}

// Decl is a *Variables or a *Function.
type Decl interface{ decl() }

func (*Variables) decl() {}
func (*Function) decl()  {}

// Modifiers are the keywords before a type.
type Modifiers uint16

const (
	Const Modifiers = 1 << iota
	Static
	Uniform
	Extern
	In
	Out
	Typedef
	RowMajor
	ColumnMajor
	NoInterpolation
	NoPerspective
	GroupShared
)

// Type is a type as it is written.
type Type struct {
	Pos       diag.Pos
	Modifiers Modifiers
	Name      string
	Elem      *Type   // the first argument in angle brackets
	Sizes     []*Expr // the others
	Struct    *Struct // when the struct is defined here
	Tagged    bool    // the name follows the word "struct"
	Dims      []*Expr // array sizes in a cast
}

// Struct is the body of a struct.
type Struct struct {
	Fields  []*Variables
	Methods []*Function
	Doc     []string
}

// Variables declares names of one type: variables, fields or typedefs. With no names it only defines a struct.
type Variables struct {
	Type   *Type
	Names  []*Declarator
	Doc    []string
	Remark string
}

// Declarator is one declared name.
type Declarator struct {
	Pos      diag.Pos
	Name     string
	Dims     []*Expr // nil for a size that is left out
	Semantic string
	Value    *Expr
}

// Param is a function's parameter.
type Param struct {
	Type *Type
	Declarator
}

// Function is a definition or a prototype.
type Function struct {
	Pos      diag.Pos
	Name     string
	Result   *Type
	Params   []*Param
	Semantic string
	Doc      []string
	body     int // the index of its opening brace
}

// HasBody tells a definition from a prototype.
func (f *Function) HasBody() bool { return f.body != 0 }

// ExprKind tells expressions apart.
type ExprKind uint8

const (
	Name      ExprKind = iota // Text
	Number                    // Text
	Prefix                    // Text is the operator
	Postfix                   // likewise
	Binary                    // likewise, the comma too
	Assign                    // Text is the operator before the =, or ""
	Ternary                   // three Args
	Call                      // Text is a function or a type
	Method                    // Text is the method, and Args[0] its object
	Construct                 // of a Type with angle brackets
	Cast                      // to Type
	Member                    // Text is the field or swizzle
	Index                     // two Args
	List                      // in braces
)

// Expr is an expression.
type Expr struct {
	Kind ExprKind
	Pos  diag.Pos
	Text string
	Type *Type
	Args []*Expr
	// Macro is the one with no parameters that spelled the whole expression, if any.
	Macro *preproc.Macro
}

// StmtKind tells statements apart.
type StmtKind uint8

const (
	Comment     StmtKind = iota // Text, which is "" for a blank line
	Remark                      // a Comment that ends the line before it
	Declaration                 // Variables
	Expression                  // Value
	Block                       // Body
	If                          // Value, Body, Else
	For                         // Init, Value, Step, Body; a while loop too
	Do                          // Body, Value
	Switch                      // Value, Body
	Case                        // a label in a Switch's Body; Value is nil for the default
	Break
	Continue
	Discard
	Return // Value
)

// Stmt is a statement.
type Stmt struct {
	Kind             StmtKind
	Pos              diag.Pos
	Text             string
	Variables        *Variables
	Value, Step      *Expr
	Init, Body, Else []*Stmt
	Rounds           *Expr // the n of [unroll(n)]
}

// Macros yields the names of the macros that were defined at the end of the source.
func (u *Unit) Macros() iter.Seq[string] { return maps.Keys(u.source.Macros) }
