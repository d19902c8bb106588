package diag

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// String renders d for a terminal: the place, the message, and the source line with a caret.
func (d *Diagnostic) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s%s: %s [%s]\n", d.prefix(), d.Severity, indent(d.Message), d.Code)
	if d.Severity != Info {
		b.WriteString(d.excerpt())
	}
	for _, n := range d.Notes {
		fmt.Fprintf(&b, "  %snote: %s\n%s", n.prefix(), Printable(n.Message), n.excerpt())
	}
	if d.Hint != "" {
		fmt.Fprintf(&b, "  hint: %s\n", indent(d.Hint))
	}
	return b.String()
}

func indent(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = Printable(lines[i])
	}
	return strings.Join(lines, "\n    ")
}

func (l Location) prefix() string {
	switch {
	case l.File == "":
		return ""
	case l.Line == 0:
		return Printable(l.File) + ": "
	}
	return fmt.Sprintf("%s:%d:%d: ", Printable(l.File), l.Line, l.Column)
}

func (l Location) excerpt() string {
	if l.Line == 0 {
		return ""
	}
	const context = 70 // characters shown on each side of the caret
	line := []rune(Printable(l.Source))
	at := min(l.Column-1, len(line))
	before := strings.TrimLeft(string(line[max(0, at-context):at]), " ")
	after := line[at:min(len(line), at+context)]
	word := 0
	for word < len(after) && (after[word] == '_' || unicode.IsLetter(after[word]) || unicode.IsDigit(after[word])) {
		word++
	}
	return fmt.Sprintf("%6d | %s%s\n       | %s^%s\n", l.Line, before, strings.TrimRight(string(after), " "),
		strings.Repeat(" ", columns(before)), strings.Repeat("~", max(0, columns(string(after[:word]))-1)))
}

func columns(text string) int {
	n := 0
	for _, r := range text {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}

// Printable turns whatever could end a line or steer a terminal into a space, so that users' text stays text.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}
