package hlsl

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/preproc"
)

// takeComments returns the comments that come before a token.
func (p *parser) takeComments(token int) []preproc.Comment {
	n := 0
	for n < len(p.comments) && p.comments[n].Before <= token {
		n++
	}
	taken := p.comments[:n]
	p.comments = p.comments[n:]
	return taken
}

// doc returns the comment lines that stand right above the token at hand.
func (p *parser) doc() []string {
	var lines []string
	for _, c := range p.takeComments(p.at) {
		if c.AfterBlank || c.OfDirective {
			lines = nil
		}
		if c.Before == p.at && !c.Trailing && !c.OfDirective {
			lines = append(lines, CommentLines(c.Text)...)
		}
	}
	return lines
}

// inner returns the lines of the comments that lie inside what was just parsed.
func (p *parser) inner() (lines []string) {
	for _, c := range p.takeComments(p.at - 1) {
		lines = append(lines, CommentLines(c.Text)...)
	}
	return lines
}

// remark returns the comment that ends the line just parsed.
func (p *parser) remark() string {
	for _, c := range p.comments {
		if c.Before > p.at {
			break
		}
		if c.Before == p.at && c.Trailing {
			return strings.Join(CommentLines(c.Text), "")
		}
	}
	return ""
}

// appendComments adds the comments and the blank line that come before the token at hand.
func (p *parser) appendComments(list []*Stmt) []*Stmt {
	for _, c := range p.takeComments(p.at) {
		if c.AfterBlank && len(list) > 0 {
			list = append(list, p.stmts.new(Stmt{Kind: Comment}))
		}
		list = p.appendComment(list, c)
	}
	if p.token.AfterBlankLine() && len(list) > 0 && p.token.Kind != '}' {
		list = append(list, p.stmts.new(Stmt{Kind: Comment}))
	}
	return list
}

func (p *parser) appendComment(list []*Stmt, c preproc.Comment) []*Stmt {
	for i, line := range CommentLines(c.Text) {
		s := p.stmts.new(Stmt{Kind: Comment, Text: line})
		if c.Trailing && i == 0 && c.Before == p.at {
			s.Kind = Remark
		}
		list = append(list, s)
	}
	return list
}

// appendRemarks adds the comments that end the line just parsed.
func (p *parser) appendRemarks(list []*Stmt) []*Stmt {
	for ; len(p.comments) > 0 && p.comments[0].Before == p.at && p.comments[0].Trailing; p.comments = p.comments[1:] {
		list = p.appendComment(list, p.comments[0])
	}
	return list
}

// CommentLines splits a comment into lines that are safe after "//" in any target.
func CommentLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if len(lines) > 1 {
			line = strings.TrimLeft(line, " \t*")
		}
		// A backslash at the end would swallow the next line, and a word right after the slashes can be a directive.
		line = diag.Printable(line)
		line = strings.TrimRightFunc(line, func(r rune) bool { return r == '\\' || unicode.IsSpace(r) })
		if line != "" && line[0] != ' ' && !strings.HasPrefix(line, "/ ") && strings.Trim(line, "/") != "" {
			line = " " + line
		}
		if strings.HasPrefix(strings.TrimSpace(line), "+build") { // gofmt would make a //go:build line of it
			line = strings.Replace(line, "+", "+ ", 1)
		}
		lines[i] = line
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
