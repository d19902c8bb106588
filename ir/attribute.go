package ir

import (
	"iter"
	"slices"
	"strings"
)

// Attribute is one of a property's, such as [KeywordEnum(Low, High)].
type Attribute struct {
	Name string // less the Material that an old drawer's name starts with
	Text string // all that its parentheses hold
}

// ParseAttribute reads what is between the brackets.
func ParseAttribute(text string) Attribute {
	name, rest, _ := strings.Cut(text, "(")
	return Attribute{strings.TrimPrefix(strings.TrimSpace(name), "Material"), strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(rest), ")"))}
}

// Args splits the text at its commas.
func (a Attribute) Args() (args []string) {
	for arg := range strings.FieldsFuncSeq(a.Text, func(r rune) bool { return r == ',' }) {
		args = append(args, strings.TrimSpace(arg))
	}
	return args
}

// AllAttributes yields none for a nil property.
func (p *Property) AllAttributes() iter.Seq[Attribute] {
	return func(yield func(Attribute) bool) {
		for i := 0; p != nil && i < len(p.Attributes) && yield(ParseAttribute(p.Attributes[i])); i++ {
		}
	}
}

// Attribute returns the arguments of the first attribute that has one of the names.
func (p *Property) Attribute(names ...string) (args []string, found bool) {
	for a := range p.AllAttributes() {
		if slices.Contains(names, a.Name) {
			return a.Args(), true
		}
	}
	return nil, false
}
