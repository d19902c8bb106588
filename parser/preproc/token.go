package preproc

import "github.com/shaderport/shaderport/diag"

// Token is a word, a number, a string or a punctuator.
type Token struct {
	Text  string
	Pos   diag.Pos
	Kind  Kind
	flags flags
}

type flags uint8

const (
	lineStart flags = 1 << iota
	spaced
	afterBlank
	painted // named a macro during that macro's own expansion, so it never expands
)

// AfterBlankLine reports whether an empty line comes just before the token.
func (t *Token) AfterBlankLine() bool { return t.flags&afterBlank != 0 }

// Kind tells tokens apart. A punctuator of one character is that character.
type Kind uint8

const (
	EOF Kind = iota
	Ident
	Number
	String
	Stray // a character that HLSL has no use for
	endOfLine
)

// Punctuators of several characters.
const (
	Increment Kind = 128 + iota
	Decrement
	ShiftLeft
	ShiftRight
	LessEquals
	GreaterEquals
	Equals
	NotEquals
	AndAnd
	OrOr
	Compound // an operator followed by =
	paste
	ellipsis
)

var precedences = [256]uint8{
	OrOr: 1, AndAnd: 2, '|': 3, '^': 4, '&': 5, Equals: 6, NotEquals: 6,
	'<': 7, '>': 7, LessEquals: 7, GreaterEquals: 7, ShiftLeft: 8, ShiftRight: 8,
	'+': 9, '-': 9, '*': 10, '/': 10, '%': 10,
}

// Precedence says how tightly a binary operator binds, from 1. It is 0 for any other token.
func (k Kind) Precedence() int { return int(precedences[k]) }

// Comment is one of the author's comments in code that is compiled.
type Comment struct {
	Text       string // without the slashes and stars around it
	Before     int    // the index of the token that follows
	Trailing   bool   // code comes before it on its line
	AfterBlank bool
	// OfDirective means that it is about a #define, an #include or a #pragma.
	OfDirective bool
}
