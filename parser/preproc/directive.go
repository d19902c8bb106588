package preproc

import (
	"strings"

	"github.com/shaderport/shaderport/diag"
)

// condition is an open #if.
type condition struct {
	pos     diag.Pos
	active  bool
	decided bool // no later branch can be taken
	sawElse bool
}

func (s *source) skipping() bool {
	return len(s.conditions) > 0 && !s.conditions[len(s.conditions)-1].active
}

// restOfLine returns the directive's remaining tokens. They last until it is called again.
func (p *preprocessor) restOfLine(l *lexer) []Token {
	p.rest = p.rest[:0]
	for t := l.next(); t.Kind != endOfLine; t = l.next() {
		p.rest = append(p.rest, t)
	}
	return p.rest
}

func (p *preprocessor) directive(s *source, hash Token) {
	s.directive, p.defined = true, nil
	mark, start, isCommand := len(p.Comments), s.at, false
	switch name := s.next(); name.Text {
	case "if", "ifdef", "ifndef":
		skipped := s.skipping()
		active := !skipped && p.test(s, name)
		s.conditions = append(s.conditions, condition{pos: hash.Pos, active: active, decided: active || skipped})
	case "elif", "else", "endif":
		p.branch(s, name)
	default:
		if isCommand = !s.skipping(); isCommand {
			p.command(s, name)
		}
	}
	for s.next().Kind != endOfLine {
	}
	s.directive = false
	p.spend((s.at-start)/4, hash.Pos) // its tokens were not counted as they were read
	if isCommand && !s.file.Library {
		if comments := p.claimComments(hash, mark); p.defined != nil {
			p.defined.comments, p.defined.authored = comments, true
		}
	}
	p.Comments = p.Comments[:mark] // those on a directive's own line are about no statement
}

func (p *preprocessor) branch(s *source, name Token) {
	if len(s.conditions) == 0 {
		p.errorf(name.Pos, "this #%s has no #if", name.Text)
		return
	}
	switch c := &s.conditions[len(s.conditions)-1]; {
	case name.Text == "endif":
		s.conditions = s.conditions[:len(s.conditions)-1]
	case c.sawElse:
		p.errorf(name.Pos, "this #%s comes after #else", name.Text)
	default:
		c.sawElse = name.Text == "else"
		c.active = !c.decided && (c.sawElse || p.test(s, name))
		c.decided = c.decided || c.active
	}
}

func (p *preprocessor) command(s *source, name Token) {
	switch name.Text {
	case "define", "define_for_platform_compiler":
		p.define(&s.lexer, false)
	case "undef":
		delete(p.Macros, s.next().Text)
	case "include", "include_with_pragmas":
		p.includeFile(s, name)
	case "pragma":
		p.pragma(s, name.Pos)
	case "error":
		p.errorf(name.Pos, "#error %s", spell(p.restOfLine(&s.lexer)))
	case "", "line", "warning":
	default:
		p.errorf(name.Pos, "#%s is not a directive", name.Text)
	}
}

func (p *preprocessor) pragma(s *source, pos diag.Pos) {
	words := strings.Fields(strings.TrimSuffix(spell(p.restOfLine(&s.lexer)), ";"))
	switch {
	case len(words) == 0:
	case words[0] == "once":
		if p.once == nil {
			p.once = map[string]bool{}
		}
		p.once[s.file.Name] = true
	case s.pragmas:
		p.Pragmas = append(p.Pragmas, Pragma{pos, words})
	}
}

func (p *preprocessor) includeFile(s *source, directive Token) {
	tokens := p.restOfLine(&s.lexer)
	if len(tokens) > 0 && tokens[0].Kind == Ident {
		tokens = p.expandAll(tokens, directive.Pos)
	}
	var name string
	switch {
	case len(tokens) > 0 && tokens[0].Kind == String:
		name = strings.Trim(tokens[0].Text, `"`)
	case len(tokens) > 2 && tokens[0].Kind == '<':
		name, _, _ = strings.Cut(spell(tokens[1:]), ">")
	default:
		p.errorf(directive.Pos, "#include needs a file name in quotes")
		return
	}
	pos := tokens[0].Pos
	if p.includes++; len(p.sources) > maxIncludeDepth || p.includes > maxIncludes {
		panic(p.files.New(diag.Limit, pos, "includes go more than %d deep, or there are more than %d", maxIncludeDepth, maxIncludes).
			WithHint("a file that includes itself needs an #ifndef guard"))
	}
	file, problem := p.include(name, s.file, pos)
	if problem != nil {
		p.Diagnostics.Add(problem)
		if problem.Severity == diag.Error {
			return
		}
	}
	p.spend(len(file.Text)/bytesPerToken, pos)
	if !p.once[file.Name] {
		file.IncludedAt = pos
		p.open(Whole(p.files.Add(file)), s.pragmas && directive.Text == "include_with_pragmas")
	}
}

// spell writes tokens out again, with one space wherever there was any.
func spell(tokens []Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && t.flags&spaced != 0 {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}
