package printer

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/ir"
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

// hideable are the built-in functions whose names every target lets a local variable take.
var hideable = sync.OnceValue(func() Words {
	return Reserve(`abs ceil clamp cos cross degrees distance dot exp floor fract length log max min mix normalize pow radians
		reflect refract round saturate sign sin smoothstep sqrt step tan`)
})

// Namer gives things their authors' names, unless a name is reserved or would hide something that is still needed.
type Namer struct {
	reserved func(string) bool
	names    map[any]string
	bindings []binding        // those in scope, in order, after one that stands for none
	inScope  map[string]int32 // the innermost binding of each name
	level    int32
	numbered map[string]int

	hiding       int // how many of the bindings hide something
	mayHide      bool
	mustNotHide  map[any]bool // locals that were found to hide something
	initialising any          // the local whose first value is being printed
}

type binding struct {
	name         string
	thing        any
	level, outer int32 // outer is the binding that the name had before
	hides        bool
}

// NewNamer starts with only the language's own names taken.
func NewNamer(reserved func(string) bool) *Namer {
	return &Namer{
		reserved: reserved, names: map[any]string{}, bindings: make([]binding, 1, 16), inScope: map[string]int32{},
		numbered: map[string]int{}, mustNotHide: map[any]bool{},
	}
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
	name, hides := n.Legal(wanted), false
	mayHide := n.mayHide && !n.mustNotHide[thing]
	if mayHide && name != wanted && hideable()[wanted] {
		name, hides = wanted, true
	}
	outer := n.inScope[name]
	if mayHide && outer != 0 {
		_, isType := n.bindings[outer].thing.(*ir.Type)
		hides = n.bindings[outer].level < n.level && !isType
	}
	for base := strings.TrimSuffix(name, "_"); !hides && outer != 0; outer = n.inScope[name] {
		n.numbered[base]++
		name = base + "_" + strconv.Itoa(n.numbered[base]+1)
	}
	if hides {
		n.hiding++
	}
	n.names[thing], n.inScope[name] = name, int32(len(n.bindings))
	n.bindings = append(roomy(n.bindings, 1), binding{name, thing, n.level, outer, hides})
	return name
}

// Alias makes a thing print as the text.
func (n *Namer) Alias(thing any, text string) { n.names[thing] = text }

// Name returns what a thing was declared as.
func (n *Namer) Name(thing any) string {
	name := n.names[thing]
	if n.hiding == 0 {
		return name
	}
	if b := &n.bindings[n.inScope[name]]; b.hides && b.thing != thing {
		n.mustNotHide[b.thing] = true
	}
	return name
}

// Field returns the name of a struct's field, which no local can hide.
func (n *Namer) Field(field *ir.Var) string { return n.names[field] }

// builtin notes a call of one of the language's own functions. A local comes into scope only after its first value.
func (n *Namer) builtin(name string) {
	if n.hiding == 0 {
		return
	}
	if b := &n.bindings[n.inScope[name]]; b.hides && (b.thing != n.initialising || n.bindings[len(n.bindings)-1].outer != 0) {
		n.mustNotHide[b.thing] = true
	}
}

// Scoped frees, afterwards, the names that work declares.
func (n *Namer) Scoped(work func()) {
	mark := len(n.bindings)
	n.level++
	work()
	n.level--
	for _, b := range slices.Backward(n.bindings[mark:]) {
		if b.hides {
			n.hiding--
		}
		if v, ok := b.thing.(*ir.Var); ok && !v.Class.IsGlobal() {
			delete(n.names, v)
		}
		if b.outer == 0 {
			delete(n.inScope, b.name)
		} else {
			n.inScope[b.name] = b.outer
		}
	}
	if n.bindings = n.bindings[:mark]; len(n.numbered) > 0 {
		n.numbered = map[string]int{} // to clear a map costs as much as it has ever held
	}
}
