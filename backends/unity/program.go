package unity

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/parser/edit"
	"github.com/shaderport/shaderport/parser/preproc"
	"github.com/shaderport/shaderport/parser/shaderlab"
	headers "github.com/shaderport/shaderport/parser/unity"
)

// program is the author's text: the shader, and whatever it includes in any branch of an #if.
type program struct {
	*parser.Source
	main     *file
	included []*file
	blocks   []*block // all the HLSL
	prelude  *block   // what is put before the author's code
	passes   []*pass
	headers  []header
}

type file struct {
	*diag.File
	text     edit.Range
	includes map[*edit.Token]*file // by the path in each #include
	// reshaped is set by an edit that only a post effect needs, so that a mesh shader cannot share the result.
	reshaped bool
}

// block is a program, an include block or an included file.
type block struct {
	edit.Range
	file *file
}

// pass is one that the variant keeps.
type pass struct {
	*shaderlab.Pass
	body    edit.Range
	program *block // nil if it has none
}

// header is an #include of one of Unity's.
type header struct {
	standIn string // "" if we have none
	path    *edit.Token
}

func (b *block) isProgram() bool { return strings.HasSuffix(b.Before.Text, "PROGRAM") }

func (p *port) read(source *parser.Source) *program {
	g := &program{Source: source, main: openFile(source.Main)}
	p.program, g.prelude = g, &block{edit.Parse("", 0), g.main}
	p.keepChosenPasses()
	for t := g.main.text.Before.Next; t.Kind != preproc.EOF; t = t.Next {
		if language, isCode := codeLanguage(t.Text); isCode && t.IsName() {
			b := &block{edit.Range{Before: t, After: edit.Range{Before: t, After: g.main.text.After}.Find("END" + language)}, g.main}
			if b.After == nil {
				continue
			}
			b.After.Directive = nil
			g.add(b)
			t = b.After
		}
	}
	for _, pass := range g.passes {
		if i := slices.IndexFunc(g.blocks, func(b *block) bool {
			return b.isProgram() && b.Before.Pos > pass.Pos && b.Before.Pos < pass.body.After.Pos
		}); i >= 0 {
			pass.program = g.blocks[i]
		}
	}
	g.blocks = append(g.blocks, g.prelude)
	return g
}

func codeLanguage(word string) (language string, ok bool) {
	language = strings.TrimSuffix(strings.TrimSuffix(word, "PROGRAM"), "INCLUDE")
	return language, language != word && (language == "CG" || language == "HLSL")
}

func openFile(f *diag.File) *file {
	return &file{File: f, text: edit.Parse(f.Text, f.Base), includes: map[*edit.Token]*file{}}
}

// add takes a block in, after the files that it includes.
func (g *program) add(b *block) {
	for t := range b.Tokens() {
		if t.Directive != t || !strings.HasPrefix(t.Command(), "include") {
			continue
		}
		quoted := g.quotedPath(t)
		if quoted == nil {
			continue
		}
		name := strings.ReplaceAll(strings.Trim(quoted.Text, `"`), `\`, "/")
		if headers.Owns(name) {
			g.headers = append(g.headers, header{headers.StandIn(name), quoted})
			continue
		}
		found := g.Include(name, b.file.File, quoted.Pos)
		switch {
		case found == nil: // in a branch that is never taken
		case isCopyOfPostFX(found):
			g.headers = append(g.headers, header{"pp/stdlib", quoted})
		default:
			b.file.includes[quoted] = g.open(found)
		}
	}
	g.blocks = append(g.blocks, b)
}

// isCopyOfPostFX recognises Post Processing's main header, which effects often bring along.
func isCopyOfPostFX(f *diag.File) bool {
	return strings.EqualFold(path.Base(strings.ReplaceAll(f.Name, `\`, "/")), "StdLib.hlsl") && strings.Contains(f.Text, "UNITY_POSTFX_STDLIB")
}

func (g *program) open(found *diag.File) *file {
	if i := slices.IndexFunc(g.included, func(f *file) bool { return f.Path == found.Path }); i >= 0 {
		return g.included[i]
	}
	f := openFile(found)
	g.included = append(g.included, f)
	g.add(&block{f.text, f})
	return f
}

// pipeline tells from the headers which one the shader was written for.
func (g *program) pipeline() Pipeline {
	isCG := slices.ContainsFunc(g.passes, func(p *pass) bool { return p.Language == "CG" })
	for _, pipeline := range []Pipeline{URP, postFX} {
		if !isCG && slices.ContainsFunc(g.headers, func(h header) bool { return strings.HasPrefix(h.standIn, string(pipeline)+"/") }) {
			return pipeline
		}
	}
	return Builtin
}

// items yields each declaration and directive.
func (g *program) items() iter.Seq2[*block, edit.Item] { return itemsOf(g.blocks) }

func itemsOf(blocks []*block) iter.Seq2[*block, edit.Item] {
	return func(yield func(*block, edit.Item) bool) {
		for _, b := range blocks {
			for _, item := range b.Outline() {
				if !yield(b, item) {
					return
				}
			}
		}
	}
}

// names yields each identifier that is no field, with a call's arguments before the call.
func (g *program) names() iter.Seq2[*block, *edit.Token] { return namesOf(g.blocks) }

func namesOf(blocks []*block) iter.Seq2[*block, *edit.Token] {
	return func(yield func(*block, *edit.Token) bool) {
		for _, b := range blocks {
			for t := range b.Backward() {
				if t.IsName() && !yield(b, t) {
					return
				}
			}
		}
	}
}

// mention returns a use or a declaration of a name, or nil.
func (g *program) mention(name string) *edit.Token {
	for _, t := range g.names() {
		if t.Text == name {
			return t
		}
	}
	return nil
}

func (g *program) mentions(name string) (count int) {
	for _, t := range g.names() {
		if t.Text == name {
			count++
		}
	}
	return count
}

// scope returns the blocks that can see what one declares.
func (g *program) scope(b *block) []*block {
	if b.isProgram() {
		return []*block{b}
	}
	return g.blocks
}

// located is an item with the block that it is in.
type located struct {
	edit.Item
	block *block
}

// definitions finds the function or the struct that each name means in a block.
func (g *program) definitions(kind edit.ItemKind, from *block) map[string]located {
	found, shared := map[string]located{}, slices.DeleteFunc(slices.Clone(g.blocks), (*block).isProgram)
	for b, item := range itemsOf(append([]*block{from}, shared...)) {
		if item.Kind == kind && item.Body.Before != nil && found[item.Name.Text].block == nil {
			found[item.Name.Text] = located{item, b}
		}
	}
	return found
}

// lookUp finds one of the definitions. The block is nil if there is none.
func (g *program) lookUp(name string, kind edit.ItemKind, from *block) (*block, edit.Item) {
	found := g.definitions(kind, from)[name]
	return found.block, found.Item
}

// undeclare removes every global declaration of a name, and returns the files that had one.
func (g *program) undeclare(name string) (changed []*file) {
	for b, item := range g.items() {
		if item.Kind == edit.Invocation && slices.ContainsFunc(item.Declares(), named(name)) {
			item.Delete()
		} else if i := slices.IndexFunc(item.Variables, func(v edit.Variable) bool { return v.Name.Text == name }); i >= 0 && item.Kind == edit.Variables {
			item.Remove(item.Variables[i])
		} else {
			continue
		}
		changed = append(changed, b.file)
	}
	return changed
}

// declare adds code of our own, before the author's.
func (g *program) declare(code string) {
	last := g.prelude.After.Prev
	if strings.Contains(code, "\n") || last.Kind == '}' || last.Prev.Kind == '}' || last.Command() == "endif" {
		code = "\n" + code
	}
	last.AddLines("", code)
}

func named(name string) func(*edit.Token) bool {
	return func(t *edit.Token) bool { return t.Text == name }
}

// isWritten reports whether a variable, or a part of it, is assigned to where the token ends its name.
func isWritten(t *edit.Token) bool {
	for t = t.Next; t.Kind == '.' || t.Kind == '['; t = t.Next {
		if t.Kind == '[' {
			t = t.Inside().After
		} else {
			t = t.Next
		}
	}
	return t.Kind == '=' || t.Kind == preproc.Compound || t.Kind == preproc.Increment || t.Kind == preproc.Decrement
}

// statement returns the tokens from one up to its semicolon.
func statement(first *edit.Token) edit.Span {
	last := first
	for last.Kind != ';' && last.Next.Kind != preproc.EOF && last.Next.Directive == first.Directive {
		last = last.Next
	}
	return edit.Span{First: first, Last: last}
}
