package hlsl

import (
	"sort"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/preproc"
)

// The limits that docs/limits.md states.
const (
	maxNesting = 256
	maxChain   = 4096 // operators or else-ifs in a row, which nest in the tree though not in the text
	maxList    = 256  // of parameters, or of attributes
	maxErrors  = 20
)

// parser gives up on a declaration or a statement by panicking with a *diag.Diagnostic.
type parser struct {
	*Unit
	tokens   []preproc.Token
	at       int
	token    *preproc.Token
	comments []preproc.Comment // those not yet placed
	hidden   []string          // the types whose names mean a variable here
	depth    int
	elseIfs  int
	errors   diag.List
}

// Parse reads the declarations of a program.
func Parse(files *diag.Files, source *preproc.Result) (*Unit, diag.List) {
	u := &Unit{source: source, files: files, types: map[string]bool{}}
	p := u.parserAt(0)
	p.declarations(preproc.EOF)
	return u, p.errors
}

// Body parses a function's statements, and lends them to use, a long body in several runs: what is parsed next takes
// their memory. From the run with the first syntax error on, it only finds the others.
func (u *Unit) Body(f *Function, use func([]*Stmt)) diag.List {
	const longestRun = 256
	p := u.parserAt(f.body)
	for _, param := range f.Params {
		p.hide(param.Name)
	}
	p.advance()
	list := make([]*Stmt, 0, 16)
	for ended := false; !ended; {
		u.borrowed(func() {
			lent := len(list)
			list = p.appendStatements(list, longestRun)
			if ended = p.atEndOfBlock(); ended {
				list = p.appendComments(list)
				p.attempt(func() { p.expect('}') })
			}
			if len(p.errors) == 0 {
				use(list[lent:])
			}
			list = list[:min(len(list), 1)] // a blank line counts only if something is before it
		})
	}
	return p.errors
}

func (u *Unit) parserAt(token int) *parser {
	comments := u.source.Comments
	first := sort.Search(len(comments), func(i int) bool { return comments[i].Before >= token })
	return &parser{Unit: u, tokens: u.source.Tokens, at: token, token: &u.source.Tokens[token], comments: comments[first:]}
}

func (p *parser) peek(ahead int) *preproc.Token { return &p.tokens[min(p.at+ahead, len(p.tokens)-1)] }

func (p *parser) advance() *preproc.Token {
	t := p.token
	if t.Kind != preproc.EOF {
		p.at++
		p.token = &p.tokens[p.at]
	}
	return t
}

func (p *parser) accept(k preproc.Kind) bool {
	if p.token.Kind != k {
		return false
	}
	p.advance()
	return true
}

func (p *parser) acceptWord(word string) bool { return p.token.Text == word && p.accept(preproc.Ident) }

func (p *parser) expect(k preproc.Kind) {
	if p.accept(k) {
		return
	}
	d := p.expected(diag.Quote(string(rune(k))))
	// A forgotten semicolon belongs to the line that lacks it.
	if before := p.tokens[max(p.at-1, 0)]; k == ';' && p.files.Use(before.Pos) == before.Pos {
		if end := p.files.Locate(before.Pos + diag.Pos(len(before.Text))); end.Line != d.Line {
			d.Location = end
		}
	}
	panic(d)
}

func (p *parser) name() *preproc.Token {
	if p.token.Kind != preproc.Ident || reserved(p.token.Text) {
		panic(p.expected("a name"))
	}
	return p.advance()
}

func (p *parser) expected(what string) *diag.Diagnostic {
	found := diag.Quote(p.token.Text)
	if p.token.Kind == preproc.EOF {
		found = "the end of the program"
	}
	return p.errorf(p.token.Pos, "expected %s, found %s", what, found)
}

func (p *parser) errorf(pos diag.Pos, format string, args ...any) *diag.Diagnostic {
	return p.files.New(diag.Syntax, pos, format, args...)
}

func (p *parser) descend() {
	if p.depth++; p.depth > maxNesting {
		panic(p.files.New(diag.Limit, p.token.Pos, "the code nests more than %d deep", maxNesting))
	}
}

func (p *parser) limitList(length int, what string) {
	if length > maxList {
		panic(p.files.New(diag.Limit, p.token.Pos, "there are more than %d %s here", maxList, what))
	}
}

// attempt parses one declaration or statement. After an error it moves to the start of the next.
func (p *parser) attempt(parse func()) {
	start, depth := p.at, p.depth
	d := diag.Catch(parse)
	if d == nil {
		return
	}
	if p.token.Kind != preproc.EOF || len(p.errors) == 0 {
		p.errors.Add(d)
	}
	p.at, p.token, p.depth = start, &p.tokens[start], depth
	giveUp := len(p.errors) >= maxErrors || d.Code == diag.Limit
	for open := 0; p.token.Kind != preproc.EOF; {
		if p.token.Kind == '}' && open == 0 && p.at > start && !giveUp {
			return
		}
		switch p.advance().Kind {
		case '{':
			open++
		case '}':
			open--
		case ';':
			if p.tokens[start].Text == "for" {
				continue
			}
		default:
			continue
		}
		if open <= 0 && !giveUp && p.token.Text != "else" {
			return
		}
	}
}

// skipBracketed moves past the bracket at hand and all that it encloses.
func (p *parser) skipBracketed(opening, closing preproc.Kind) {
	first := p.token
	p.expect(opening)
	for open := 1; open > 0; {
		switch p.advance().Kind {
		case opening:
			open++
		case closing:
			open--
		case preproc.EOF:
			panic(p.errorf(first.Pos, "this %s is never closed", diag.Quote(first.Text)))
		}
	}
}
