package hlsl

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/preproc"
)

// NumericType returns the built-in type with a name such as half3 or float4x4, or nil.
func NumericType(name string) *ir.Type {
	size := func(fromEnd int) int {
		if n := len(name) - fromEnd; n > 0 && name[n] >= '1' && name[n] <= '4' {
			return int(name[n] - '0')
		}
		return 0
	}
	kind, rows, cols := ir.ScalarKind, 1, 1
	if size(1) > 0 && size(3) > 0 && name[len(name)-2] == 'x' {
		kind, rows, cols, name = ir.MatrixKind, size(3), size(1), name[:len(name)-3]
	} else if size(1) > 0 {
		kind, cols, name = ir.VectorKind, size(1), name[:len(name)-1]
	}
	var s ir.Scalar
	switch name {
	case "float", "double":
		s = ir.Float
	case "half", "min16float", "min10float":
		s = ir.Half
	case "int", "min16int", "min12int":
		s = ir.Int
	case "uint", "dword", "min16uint":
		s = ir.Uint
	case "bool":
		s = ir.Bool
	default:
		return nil
	}
	return ir.Numeric(kind, s, rows, cols)
}

// LegacyType returns the type for one of the old names that any letter case spells, or nil.
func LegacyType(name string) *ir.Type {
	switch {
	case strings.EqualFold(name, "float"):
		return ir.FloatType
	case strings.EqualFold(name, "dword"):
		return ir.UintType
	case strings.EqualFold(name, "vector"):
		return ir.Float4
	case strings.EqualFold(name, "matrix"):
		return ir.Float4x4
	}
	return nil
}

func reserved(word string) bool {
	switch word {
	case "break", "case", "cbuffer", "const", "continue", "default", "discard", "do", "else", "false", "for", "if", "in",
		"inout", "matrix", "out", "return", "static", "struct", "switch", "true", "typedef", "uniform", "void", "while":
		return true
	}
	return false
}

// modifier reads the token at hand as a modifier, if it is one.
func (p *parser) modifier() (m Modifiers, ok bool) {
	switch p.token.Text {
	case "const":
		return Const, true
	case "static":
		return Static, true
	case "uniform":
		return Uniform, true
	case "extern":
		return Extern, true
	case "in":
		return In, true
	case "out":
		return Out, true
	case "inout":
		return In | Out, true
	case "typedef":
		return Typedef, true
	case "row_major":
		return RowMajor, true
	case "column_major":
		return ColumnMajor, true
	case "nointerpolation":
		return NoInterpolation, true
	case "noperspective":
		return NoPerspective, true
	case "groupshared":
		return GroupShared, true
	case "inline", "volatile", "precise", "shared", "linear", "centroid", "sample", "snorm", "unorm", "globallycoherent",
		"point", "line", "triangle", "lineadj", "triangleadj":
		return 0, p.peek(1).Kind == preproc.Ident // these are also fine as names
	}
	return 0, false
}

func (p *parser) typ() *Type {
	t := p.specs.new(Type{})
	for m, ok := p.modifier(); ok; m, ok = p.modifier() {
		if t.Modifiers&m != 0 {
			panic(p.errorf(p.token.Pos, "%s is repeated", diag.Quote(p.token.Text)))
		}
		t.Modifiers |= m
		p.advance()
	}
	t.Pos = p.token.Pos
	if p.acceptWord("struct") {
		p.structType(t)
		return t
	}
	unsigned := p.acceptWord("unsigned")
	if p.token.Kind != preproc.Ident {
		panic(p.expected("a type"))
	}
	if t.Name = p.advance().Text; unsigned {
		t.Name = "u" + t.Name
	}
	if p.accept('<') {
		p.descend()
		t.Elem = p.typ()
		for p.accept(',') {
			t.Sizes = append(t.Sizes, p.binary(preproc.Kind('+').Precedence()))
		}
		p.depth--
		p.expect('>')
	}
	if p.acceptWord("const") {
		t.Modifiers |= Const
	}
	return t
}

func (p *parser) structType(t *Type) {
	t.Tagged = true
	if p.token.Kind != '{' {
		t.Pos, t.Name = p.token.Pos, p.name().Text
		p.types[t.Name] = true
	}
	if !p.accept('{') {
		return
	}
	p.descend()
	t.Struct = new(Struct)
	for !p.accept('}') {
		if p.accept(';') { // left by a macro that expands to nothing
			continue
		}
		switch d := p.declaration().(type) {
		case *Variables:
			t.Struct.Fields = append(t.Struct.Fields, d)
		case *Function:
			t.Struct.Methods = append(t.Struct.Methods, d)
		}
	}
	p.depth--
}

func isGeneric(name string) bool { return name == "vector" || name == "matrix" }

// atDeclaration reports whether the statement at hand declares something.
func (p *parser) atDeclaration() bool {
	if p.token.Kind != preproc.Ident {
		return false
	}
	next := p.peek(1)
	if next.Kind == '<' {
		return isGeneric(p.token.Text) || strings.HasPrefix(p.token.Text, "Texture")
	}
	return next.Kind == preproc.Ident || p.token.Text == "struct"
}

// atCast reports whether the bracket at hand holds a type.
func (p *parser) atCast() bool {
	first, second := p.peek(1), p.peek(2)
	switch {
	case first.Kind != preproc.Ident:
		return false
	case second.Kind == preproc.Ident:
		return first.Text == "struct" || first.Text == "const" || first.Text == "unsigned"
	case second.Kind == '<':
		n := 3
		for p.peek(n).Kind != '>' && p.peek(n).Kind != preproc.EOF && isGeneric(first.Text) {
			n++
		}
		return isGeneric(first.Text) && p.peek(n+1).Kind == ')'
	}
	return (second.Kind == ')' || second.Kind == '[') && (p.types[first.Text] && !slices.Contains(p.hidden, first.Text) || NumericType(first.Text) != nil || first.Text == "matrix")
}
