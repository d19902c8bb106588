package shaderlab

import (
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

var grammar = sync.OnceValue(func() *participle.Parser[shaderNode] {
	return participle.MustBuild[shaderNode](participle.Lexer(definition{}), participle.CaseInsensitive("Command"), participle.UseLookahead(0))
})

type shaderNode struct {
	Name  string  `parser:"'Shader':Command @String"`
	Items []*item `parser:"'{':Punct @@* '}':Punct '}':Punct*"`
}

// item is anything inside the braces of a Shader, a Category, a SubShader or a Pass.
type item struct {
	Pos        lexer.Position
	Code       string          `parser:"  @Code"`
	Properties []*propertyNode `parser:"| 'Properties':Command '{':Punct @@* '}':Punct"`
	Group      string          `parser:"| @('Category':Command | 'SubShader':Command | 'Pass':Command)"`
	Items      []*item         `parser:"  '{':Punct @@* '}':Punct"`
	Command    string          `parser:"| @Command"`
	Args       []*value        `parser:"  (@@ | ',':Punct | '(':Punct | ')':Punct | '=':Punct)*"`
	Block      *block          `parser:"  @@?"`
}

// block is the braces after a command, whose words that command alone gives a meaning. It leaves out those in inner braces.
type block struct{ values []*value }

func (b *block) Parse(tokens *lexer.PeekingLexer) error {
	if t := tokens.Peek(); t.Type != punctToken || t.Value != "{" {
		return participle.NextMatch
	}
	start := tokens.Next().Pos
	for depth := 1; depth > 0; {
		switch t := tokens.Next(); {
		case t.EOF():
			return participle.Errorf(start, "this { is never closed")
		case t.Type != punctToken && depth > 1:
		case t.Type != punctToken:
			b.values = append(b.values, &value{*t})
		case t.Value == "{":
			depth++
		case t.Value == "}":
			depth--
		}
	}
	return nil
}

// value is one token that can be an argument.
type value struct{ lexer.Token }

func (v *value) Parse(tokens *lexer.PeekingLexer) error {
	switch tokens.Peek().Type {
	case wordToken, numberToken, stringToken, bracketToken:
		v.Token = *tokens.Next()
		return nil
	}
	return participle.NextMatch
}

// number is a number whose sign may stand apart.
type number float64

func (n *number) Parse(tokens *lexer.PeekingLexer) error {
	sign := 1.0
	if t := tokens.Peek(); t.Type == punctToken && (t.Value == "-" || t.Value == "+") {
		if tokens.Next().Value == "-" {
			sign = -1
		}
	}
	if tokens.Peek().Type != numberToken {
		return participle.NextMatch
	}
	x, _ := parseNumber(tokens.Next().Value)
	*n = number(sign * x)
	return nil
}

type propertyNode struct {
	Pos        lexer.Position
	Attributes []string `parser:"@Bracket*"`
	Name       string   `parser:"@(Word | Command)"`
	Label      string   `parser:"'(':Punct @String ',':Punct"`
	Type       string   `parser:"@(Word | Command)"`
	Range      []number `parser:"('(':Punct @@ ',':Punct @@ ')':Punct)? ')':Punct '=':Punct"`
	Numbers    []number `parser:"( '(':Punct @@ (',':Punct @@)* ')':Punct | @@"`
	Texture    string   `parser:"| @String"`
	Options    *block   `parser:"  @@? )"`
}

func (it *item) is(command string) bool { return strings.EqualFold(it.Command, command) }
