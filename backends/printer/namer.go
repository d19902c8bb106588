package printer

import (
	"strconv"
	"strings"
)

// Words is a set of names that a language keeps for itself.
type Words map[string]bool

// Reserve makes a set of the words in a text.
func Reserve(text string) Words {
	words := make(Words, len(text)/6)
	for word := range strings.FieldsSeq(text) {
		words[word] = true
	}
	return words
}

// Namer gives things their authors' names, unless a name is reserved or already stands for something in scope.
type Namer struct {
	reserved func(string) bool
	names    map[any]string
	inScope  map[string]bool
	scopes   []string // the keys of inScope, in order
	numbered map[string]int
}

// NewNamer starts with only the language's own names taken.
func NewNamer(reserved func(string) bool) *Namer {
	return &Namer{reserved: reserved, names: map[any]string{}, inScope: map[string]bool{}, numbered: map[string]int{}}
}

// Legal changes a name only as much as every target needs, without regard to scope.
func (n *Namer) Legal(name string) string {
	for strings.Contains(name, "__") {
		name = strings.ReplaceAll(name, "__", "_")
	}
	switch {
	case name == "_" || name == "":
		return "unnamed"
	case strings.HasPrefix(name, "gl_") || strings.HasPrefix(name, "GL_") || strings.HasPrefix(name, "webgl_") || strings.HasPrefix(name, "_webgl_"):
		return "x" + name
	case n.reserved(name):
		return name + "_"
	}
	return name
}

// Declare names a thing in the innermost scope.
func (n *Namer) Declare(thing any, wanted string) string {
	name := n.Legal(wanted)
	for base := strings.TrimSuffix(name, "_"); n.inScope[name]; {
		n.numbered[base]++
		name = base + "_" + strconv.Itoa(n.numbered[base]+1)
	}
	n.names[thing], n.inScope[name], n.scopes = name, true, append(n.scopes, name)
	return name
}

// Alias makes a thing print as the text.
func (n *Namer) Alias(thing any, text string) { n.names[thing] = text }

// Name returns what a thing was declared as.
func (n *Namer) Name(thing any) string { return n.names[thing] }

// Scoped frees, afterwards, the names that work declares.
func (n *Namer) Scoped(work func()) {
	mark := len(n.scopes)
	work()
	for _, name := range n.scopes[mark:] {
		delete(n.inScope, name)
	}
	if n.scopes = n.scopes[:mark]; len(n.numbered) > 0 {
		clear(n.numbered)
	}
}
