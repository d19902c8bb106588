// Package preproc is HLSL's preprocessor: macros, conditions and includes.
package preproc

import (
	"cmp"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/diag"
)

// The limits that docs/limits.md states.
const (
	maxIncludeDepth = 64
	maxIncludes     = 4096
	maxTokens       = 1 << 21 // read from files and made by macros, together
	maxNesting      = 200
	maxParams       = 128

	// What else takes time or memory counts as tokens too.
	bytesPerToken      = 16
	tokensPerExpansion = 16
)

// Region is a stretch of a file to preprocess.
type Region struct {
	File       *diag.File
	Start, End int
}

// Whole returns the region that covers a file.
func Whole(f *diag.File) Region { return Region{f, 0, len(f.Text)} }

// Includer finds the file that an #include at pos names. Its Base and IncludedAt are ignored.
type Includer func(name string, from *diag.File, pos diag.Pos) (diag.File, *diag.Diagnostic)

// Pragma is a #pragma that Unity would act on.
type Pragma struct {
	Pos   diag.Pos
	Words []string
}

// Result is preprocessed source.
type Result struct {
	Tokens      []Token // the last is EOF
	Comments    []Comment
	Pragmas     []Pragma
	Macros      map[string]*Macro
	Diagnostics diag.List
	// TestsStage is set when a condition asked which stage is being compiled, so that each needs its own run.
	TestsStage bool
	Work       int // in tokens

	starting map[diag.Pos][]*use // by their first token, the outermost first
}

type preprocessor struct {
	Result
	files    *diag.Files
	include  Includer
	sources  []*source // the innermost include is last
	contexts []context // the innermost expansion is last
	spare    [][]Token // buffers that expansions are done with
	rest     []Token   // of the directive at hand
	ending   map[diag.Pos][]*use
	defined  *Macro // by the directive at hand
	once     map[string]bool
	includes int
	nesting  int
}

// source is a region being read.
type source struct {
	lexer
	file           *diag.File
	conditions     []condition
	counted, lines int  // the line ends before that offset
	pragmas        bool // Unity ignores the pragmas of a plain #include
}

// Room enough for our Unity headers.
const headerTokens, headerMacros = 6000, 200

var spareTokens sync.Pool

// Release gives the memory of Tokens to a later Run.
func (r *Result) Release() {
	if r.Tokens != nil {
		spareTokens.Put(new(r.Tokens))
		r.Tokens = nil
	}
}

// Run preprocesses the regions as one text. Each define is NAME or NAME=VALUE.
func Run(files *diag.Files, regions []Region, defines []string, include Includer) *Result {
	p := &preprocessor{files: files, include: include}
	size := 0
	for _, r := range regions {
		size += r.End - r.Start
	}
	tokens, macros := size/3, 0
	if include != nil {
		tokens, macros = tokens+headerTokens, headerMacros
		if spare, ok := spareTokens.Get().(*[]Token); ok {
			p.Tokens = (*spare)[:0]
		}
	}
	if p.Macros = make(map[string]*Macro, macros); cap(p.Tokens) < tokens {
		p.Tokens = make([]Token, 0, tokens)
	}
	fatal := diag.Catch(func() {
		for _, d := range defines {
			name, value, valued := strings.Cut(d, "=")
			if !valued {
				value = "1"
			}
			p.define(&lexer{text: name + " " + value, directive: true}, true)
		}
		for _, r := range regions {
			p.open(r, true)
			for t := p.expanded(); t.Kind != EOF; t = p.expanded() {
				p.Tokens = append(p.Tokens, t)
			}
		}
	})
	if fatal != nil {
		p.Diagnostics.Add(fatal)
	}
	last := regions[len(regions)-1]
	p.Tokens = append(p.Tokens, Token{Pos: last.File.Base + diag.Pos(last.End)})
	return &p.Result
}

func (p *preprocessor) open(r Region, pragmas bool) {
	s := &source{file: r.File, pragmas: pragmas}
	s.lexer = lexer{text: r.File.Text[:r.End], at: r.Start, base: r.File.Base, pending: lineStart}
	if !r.File.Library {
		s.comment = func(text string, before flags) {
			p.spend(2, s.base+diag.Pos(s.at))
			if !s.skipping() {
				p.Comments = append(p.Comments, Comment{Text: text, Before: len(p.Tokens), Trailing: before&lineStart == 0, AfterBlank: before&afterBlank != 0})
			}
		}
	}
	p.sources = append(p.sources, s)
}

// read returns the next token of the source text that is neither a directive nor skipped.
func (p *preprocessor) read() Token {
	for len(p.sources) > 0 {
		s := p.sources[len(p.sources)-1]
		t := s.next()
		p.spend(1, t.Pos)
		switch {
		case t.Kind == EOF:
			p.close(s)
		case t.Kind == '#' && t.flags&lineStart != 0:
			p.directive(s, t)
		case !s.skipping():
			return t
		}
	}
	return Token{}
}

// line returns the number of the line that a token is used on. It counts on from the last one asked for.
func (p *preprocessor) line(t Token) int {
	pos := p.files.Use(t.Pos)
	if len(p.sources) == 0 || p.files.File(pos) != p.sources[len(p.sources)-1].file {
		return p.files.Locate(pos).Line
	}
	s := p.sources[len(p.sources)-1]
	at := int(pos - s.base)
	between := s.file.Text[min(at, s.counted):max(at, s.counted)]
	p.spend(len(between)/bytesPerToken, pos)
	s.lines += cmp.Compare(at, s.counted) * strings.Count(between, "\n")
	s.counted = at
	return s.lines + 1
}

func (p *preprocessor) close(s *source) {
	if s.unclosed != 0 {
		p.errorf(s.unclosed, "this comment is never closed")
	}
	if len(s.conditions) > 0 {
		p.errorf(s.conditions[0].pos, "this #if has no #endif")
	}
	p.sources = p.sources[:len(p.sources)-1]
}

func (p *preprocessor) spend(tokens int, pos diag.Pos) {
	if p.Work += tokens; p.Work > maxTokens {
		panic(p.files.New(diag.Limit, pos, "includes and macros make more than %d tokens", maxTokens))
	}
}

func (p *preprocessor) errorf(pos diag.Pos, format string, args ...any) {
	d := p.files.New(diag.Directive, pos, format, args...)
	p.Diagnostics.Add(d)
	if len(p.Diagnostics) > 20 {
		panic(d)
	}
}
