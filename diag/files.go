// Package diag holds source files, positions in them, and the messages that point at them.
package diag

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// Pos is a place in one of a Files' texts, or in a macro expansion. Zero is nowhere.
type Pos uint32

const expanded Pos = 1 << 31

// InMacro reports whether p is in a macro expansion.
func (p Pos) InMacro() bool { return p&expanded != 0 }

// File is one reading of a source text. A header that is included twice has two.
type File struct {
	Name       string
	Path       string // where it was read from: absolute, or from the root of an fs.FS; "" for one of our own headers
	Text       string
	Base       Pos  // the position of Text[0]
	IncludedAt Pos  // the #include that read it
	Library    bool // one of Unity's headers, not the author's own code
}

type expansion struct {
	spelling, use Pos
	macro         uint32 // in Files.macros
}

const pageSize = 512

// Files gives meaning to positions. Add to it from one goroutine; read it from any number.
type Files struct {
	files      []*File
	expansions [][]expansion // in pages, so that none is ever copied
	macros     []string
}

// Add gives the file its range of positions.
func (fs *Files) Add(f File) *File {
	f.Base = 1
	if n := len(fs.files); n > 0 {
		last := fs.files[n-1]
		f.Base = last.Base + Pos(len(last.Text)) + 1
	}
	fs.files = append(fs.files, &f)
	return &f
}

// Paths lists where the files were read from, each once, in the order in which they were first read.
func (fs *Files) Paths() (paths []string) {
	for _, f := range fs.files {
		if f.Path != "" && !slices.Contains(paths, f.Path) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// Expand returns the position of a token that is spelled in a macro's body and lands at use.
func (fs *Files) Expand(macro string, spelling, use Pos) Pos {
	if len(fs.macros) == 0 || fs.macros[len(fs.macros)-1] != macro {
		fs.macros = append(fs.macros, macro)
	}
	if n := len(fs.expansions); n == 0 || len(fs.expansions[n-1]) == pageSize {
		fs.expansions = append(fs.expansions, make([]expansion, 0, pageSize))
	}
	page := len(fs.expansions) - 1
	fs.expansions[page] = append(fs.expansions[page], expansion{spelling, use, uint32(len(fs.macros) - 1)})
	return expanded | Pos(page*pageSize+len(fs.expansions[page])-1)
}

func (fs *Files) expansion(p Pos) expansion {
	return fs.expansions[p&^expanded/pageSize][p%pageSize]
}

// Use returns the outermost macro use that p came from, or p if it came from none.
func (fs *Files) Use(p Pos) Pos {
	for p.InMacro() {
		p = fs.expansion(p).use
	}
	return p
}

// File returns the file in which p is used, or nil.
func (fs *Files) File(p Pos) *File {
	p = fs.Use(p)
	i := sort.Search(len(fs.files), func(i int) bool { return fs.files[i].Base > p })
	if i == 0 {
		return nil
	}
	return fs.files[i-1]
}

// Authored reports whether p is in the author's own code.
func (fs *Files) Authored(p Pos) bool {
	f := fs.File(p)
	return f != nil && !f.Library
}

// Location is a position as a person reads it. Lines and columns count from 1, columns in characters.
type Location struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Source string `json:"source,omitempty"` // the text of the line
}

// Locate finds the line and column of p.
func (fs *Files) Locate(p Pos) Location {
	f := fs.File(p)
	if f == nil {
		return Location{}
	}
	offset := int(fs.Use(p) - f.Base)
	before := f.Text[:offset]
	start := strings.LastIndexByte(before, '\n') + 1
	line, _, _ := strings.Cut(f.Text[start:], "\n")
	return Location{
		File:   f.Name,
		Line:   strings.Count(before, "\n") + 1,
		Column: utf8.RuneCountInString(before[start:]) + 1,
		Source: line,
	}
}

// trail lists the macros and includes that led to p, innermost first.
func (fs *Files) trail(p Pos) []Note {
	var notes []Note
	for p.InMacro() {
		e := fs.expansion(p)
		note := Note{Message: "in the expansion of macro " + Quote(fs.macros[e.macro])}
		if fs.Authored(e.spelling) {
			note.Location = fs.Locate(e.spelling)
		}
		notes = append(notes, note)
		p = e.use
	}
	for f := fs.File(p); f != nil && f.IncludedAt != 0; f = fs.File(f.IncludedAt) {
		notes = append(notes, Note{Message: "included from here", Location: fs.Locate(f.IncludedAt)})
	}
	const longest = 8
	if len(notes) > longest {
		notes = append(notes[:longest-1], notes[len(notes)-1])
	}
	return notes
}
