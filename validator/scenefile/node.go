package scenefile

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/shaderport/shaderport/diag"
)

// node is a TOML value that knows where its key is. Its methods give up by panicking with a *diag.Diagnostic.
type node struct {
	key   string
	value any
	files *diag.Files
	*place
}

// place is the position of a key, with those of the keys under it. An array's are under their indices.
type place struct {
	pos      diag.Pos
	children map[string]*place
	elements int // of an array of tables, so far
}

func parse(path, text string) node {
	root := node{key: "the scene", files: new(diag.Files)}
	file := root.files.Add(diag.File{Name: path, Text: text})
	var table map[string]any
	if err := toml.Unmarshal([]byte(text), &table); err != nil {
		where := diag.Location{File: path}
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := syntax.Position()
			offset := len(strings.Join(strings.SplitAfter(text, "\n")[:line-1], "")) + column - 1
			where = root.files.Locate(file.Base + diag.Pos(min(offset, len(text))))
		}
		panic(diag.At(diag.BadSetting, where, "this is not TOML: %s", strings.TrimPrefix(err.Error(), "toml: ")))
	}
	root.value, root.place = table, locateKeys(file)
	return root
}

// locateKeys reads a valid document a second time, since the decoder keeps no positions.
func locateKeys(file *diag.File) *place {
	follow := func(p *place, keys unstable.Iterator) *place {
		for keys.Next() {
			if p.elements > 0 {
				p = p.children[strconv.Itoa(p.elements-1)]
			}
			p = p.child(string(keys.Node().Data), file.Base+diag.Pos(keys.Node().Raw.Offset))
		}
		return p
	}
	var descend func(*place, *unstable.Node)
	descend = func(p *place, n *unstable.Node) {
		switch children := n.Children(); n.Kind {
		case unstable.KeyValue:
			descend(follow(p, n.Key()), n.Value())
		case unstable.InlineTable:
			for children.Next() {
				descend(p, children.Node())
			}
		case unstable.Array:
			for i := 0; children.Next(); i++ {
				if children.Node().Kind == unstable.InlineTable {
					descend(p.child(strconv.Itoa(i), p.pos), children.Node())
				}
			}
		}
	}
	root := &place{pos: file.Base}
	var parser unstable.Parser
	parser.Reset([]byte(file.Text))
	for table := root; parser.NextExpression(); {
		switch n := parser.Expression(); n.Kind {
		case unstable.Table:
			table = follow(root, n.Key())
		case unstable.ArrayTable:
			array, first := follow(root, n.Key()), n.Key()
			first.Next()
			table = array.child(strconv.Itoa(array.elements), file.Base+diag.Pos(first.Node().Raw.Offset))
			array.elements++
		default:
			descend(table, n)
		}
	}
	return root
}

func (p *place) child(key string, pos diag.Pos) *place {
	if p.children == nil {
		p.children = map[string]*place{}
	}
	if p.children[key] == nil {
		p.children[key] = &place{pos: pos}
	}
	return p.children[key]
}

func (n node) given() bool { return n.value != nil }

func (n node) problem(format string, args ...any) *diag.Diagnostic {
	return n.files.New(diag.BadSetting, n.pos, format, args...)
}

func (n node) require(ok bool, expected string) {
	if !ok {
		panic(n.problem("%s must be %s", n.key, expected))
	}
}

func as[T any](n node, expected string) T {
	value, ok := n.value.(T)
	n.require(ok, expected)
	return value
}

// get returns a table's entry, which may not be given.
func (n node) get(key string) node {
	return node{key, as[map[string]any](n, "a table")[key], n.files, cmp.Or(n.children[key], n.place)}
}

// entries returns a table's entries in the file's order.
func (n node) entries() (entries []node) {
	for key := range as[map[string]any](n, "a table") {
		entries = append(entries, n.get(key))
	}
	slices.SortFunc(entries, func(a, b node) int { return cmp.Compare(a.pos, b.pos) })
	return entries
}

// fields hands each of a table's entries to its reader, and refuses one that has none.
func (n node) fields(readers map[string]func(node)) {
	for _, entry := range n.entries() {
		if readers[entry.key] == nil {
			panic(entry.problem("%s has no key %q", n.key, entry.key).WithHint(choices(entry.key, "keys", maps.Keys(readers))))
		}
		readers[entry.key](entry)
	}
}

// choices returns a hint that names the nearest of the known names, or else all of them.
func choices(name, kind string, known iter.Seq[string]) string {
	names := slices.Sorted(known)
	if len(names) == 0 {
		return ""
	}
	return cmp.Or(diag.DidYouMean(name, slices.Values(names)), "the "+kind+" are "+strings.Join(names, ", "))
}

func (n node) list(expected string) (items []node) {
	for i, value := range as[[]any](n, expected) {
		items = append(items, node{n.key, value, n.files, cmp.Or(n.children[strconv.Itoa(i)], n.place)})
	}
	return items
}

func (n node) text() string { return as[string](n, "a string") }

func (n node) oneOf(words ...string) string {
	word, _ := n.value.(string)
	n.require(slices.Contains(words, word), `"`+strings.Join(words, `" or "`)+`"`)
	return word
}

// numbers flattens lists, so that a matrix can be written by rows.
func (n node) numbers(expected string) (numbers []float64) {
	switch value := n.value.(type) {
	case int64:
		return []float64{float64(value)}
	case float64:
		return []float64{value}
	case bool:
		return []float64{map[bool]float64{true: 1}[value]}
	}
	for _, item := range n.list(expected) {
		numbers = append(numbers, item.numbers(expected)...)
	}
	n.require(numbers != nil, expected)
	return numbers
}

// within returns count numbers, each from low to high.
func (n node) within(count int, low, high float64, expected string) []float64 {
	numbers := n.numbers(expected)
	n.require(len(numbers) == count && slices.Min(numbers) >= low && slices.Max(numbers) <= high, expected)
	return numbers
}

func (n node) finite(count int, expected string) []float64 {
	return n.within(count, -math.MaxFloat32, math.MaxFloat32, expected)
}
