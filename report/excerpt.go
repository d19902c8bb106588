package report

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/diag"
)

var firstToken = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\w+|.)`) })

func place(l diag.Location) string {
	if l.Line == 0 {
		return l.File
	}
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column)
}

// excerpt is a source line, split where a location points.
type excerpt struct {
	Line                int
	Before, Word, After string
}

func newExcerpt(l diag.Location) *excerpt {
	const context = 200 // characters on each side, since a generated shader may be one line
	if l.Source == "" {
		return nil
	}
	line := []rune(diag.Printable(l.Source))
	at := min(max(l.Column-1, 0), len(line))
	for at < len(line) && line[at] == ' ' {
		at++
	}
	before, after := string(line[max(0, at-context):at]), string(line[at:min(len(line), at+context)])
	word := firstToken().FindString(after)
	return &excerpt{l.Line, strings.TrimLeft(before, " "), word, strings.TrimRight(after[len(word):], " ")}
}
