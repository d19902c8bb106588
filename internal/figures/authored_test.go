package figures

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// This file reads the authors' text with patterns of its own, so that what the parser loses counts as lost.

var (
	commentPattern = regexp.MustCompile(`//[^\n]*|/\*(?s:.*?)\*/`)
	tokenPattern   = regexp.MustCompile(`\w+|\S`)
	branchPattern  = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(if|el|endif).*`)
	directive      = regexp.MustCompile(`(?m)^[ \t]*#.*`)
)

// blanked keeps a text's length and its line ends.
func blanked(text string) string {
	spaces := []byte(text)
	for i, c := range spaces {
		if c != '\n' {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}

func withoutComments(text string) string { return commentPattern.ReplaceAllStringFunc(text, blanked) }

func codeLines(code string) (n int) {
	for line := range strings.Lines(code) {
		if strings.TrimSpace(line) != "" {
			n++
		}
	}
	return n
}

// gist drops the spacing and the punctuation, which a comment may change.
func gist(comment string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, comment)
}

// authored is the text of one function, from the comment right above it to its closing brace.
type authored struct {
	name       string
	text, code string // the second has no comments or directives
}

// authoredFunctions cuts out the functions that the roots call, less the #if branches that are not compiled.
func authoredFunctions(files *diag.Files, roots ...*ir.Func) (all []authored) {
	seen := map[diag.Pos]bool{}
	for _, f := range ir.Reach(roots...).Funcs {
		if !files.Authored(f.Pos) || files.Use(f.Pos) != f.Pos || seen[f.Pos] {
			continue
		}
		seen[f.Pos] = true
		file := files.File(f.Pos)
		code, at := withoutComments(file.Text), int(f.Pos-file.Base)
		start := strings.LastIndexByte(code[:at], '\n') + 1
		for start > 0 {
			above := strings.LastIndexByte(code[:start-1], '\n') + 1
			if strings.TrimSpace(code[above:start]) != "" || strings.TrimSpace(file.Text[above:start]) == "" {
				break
			}
			start = above
		}
		var compiled []int
		note := func(pos diag.Pos) { compiled = append(compiled, int(files.Use(pos))-int(file.Base)-start) }
		f.Body.Walk(func(s ir.Stmt) { note(s.Position()) })
		f.Body.Visit(func(e *ir.Expr) { note(e.Pos) })
		for _, p := range f.Params {
			note(p.Pos)
		}
		end := closingBrace(code, at)
		text, code := onlyCompiled(file.Text[start:end], code[start:end], compiled)
		all = append(all, authored{f.Name, text, directive.ReplaceAllStringFunc(code, blanked)})
	}
	return all
}

// closingBrace returns the offset after the first pair of braces that opens after from.
func closingBrace(code string, from int) int {
	depth := 0
	for i := from; i < len(code); i++ {
		if code[i] == '{' {
			depth++
		} else if code[i] == '}' {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(code)
}

// onlyCompiled blanks each branch of an #if that holds none of the offsets.
func onlyCompiled(text, code string, compiled []int) (string, string) {
	var starts []int
	for _, m := range branchPattern.FindAllStringSubmatchIndex(code, -1) {
		word := code[m[2]:m[3]]
		if last := len(starts) - 1; word != "if" && last >= 0 {
			from, to := starts[last], m[0]
			if starts = starts[:last]; !slices.ContainsFunc(compiled, func(at int) bool { return at >= from && at < to }) {
				text = text[:from] + blanked(text[from:to]) + text[to:]
				code = code[:from] + blanked(code[from:to]) + code[to:]
			}
		}
		if word != "endif" {
			starts = append(starts, m[1])
		}
	}
	return text, code
}

// declared lists the variables and the parameters that the function declares and then mentions again.
func (a authored) declared() (locals, params []string) {
	tokens := tokenPattern.FindAllString(a.code, -1)
	isName := func(s string) bool { return s[0] == '_' || unicode.IsLetter(rune(s[0])) }
	body := slices.Index(tokens, "{")
	depth, listAt, mentions := 0, -1, map[string]int{}
	for i := 1; i+1 < len(tokens); i++ {
		before, token, after := tokens[i-1], tokens[i], tokens[i+1]
		switch {
		case strings.Contains("([{", token):
			depth++
		case strings.Contains(")]}", token):
			if depth--; depth < listAt {
				listAt = -1
			}
		case token == ";":
			listAt = -1
		case !isName(token) || before == ".":
		case !strings.Contains("=;,[):", after):
			mentions[token]++
		case isName(before) && !slices.Contains([]string{"return", "else", "case", "do"}, before), before == "," && depth == listAt:
			if listAt = depth; i < body {
				params = append(params, token)
			} else if !slices.Contains(locals, token) {
				locals = append(locals, token)
			}
		default:
			mentions[token]++
		}
	}
	unused := func(name string) bool { return mentions[name] == 0 }
	return slices.DeleteFunc(locals, unused), slices.DeleteFunc(params, unused)
}

// comments lists the gist of each comment that has one.
func (a authored) comments() (all []string) {
	for _, comment := range commentPattern.FindAllString(a.text, -1) {
		if gist(comment) != "" {
			all = append(all, gist(comment))
		}
	}
	return all
}

// sourceLines counts the lines of code that a stage comes from: the author's functions, structs and globals that it uses.
func sourceLines(files *diag.Files, main *ir.Func) (n int) {
	for _, f := range authoredFunctions(files, main) {
		n += codeLines(f.code)
	}
	usage, declarations := ir.Reach(main), map[diag.Location]bool{}
	declared := func(pos diag.Pos) {
		if at := files.Locate(pos); files.Authored(pos) {
			declarations[diag.Location{File: at.File, Line: at.Line}] = true
		}
	}
	for _, v := range usage.Globals {
		declared(v.Pos)
	}
	for _, s := range usage.Samplers {
		declared(s.Texture.Pos)
	}
	for _, t := range usage.Structs {
		if pos := files.Use(t.Fields[0].Pos); files.Authored(pos) {
			file := files.File(pos)
			code := withoutComments(file.Text)
			start := max(0, strings.LastIndex(code[:pos-file.Base], "struct"))
			n += codeLines(code[start:closingBrace(code, start)])
		}
	}
	return n + len(declarations)
}
