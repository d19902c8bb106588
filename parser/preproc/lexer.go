package preproc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shaderport/shaderport/diag"
)

// lexer splits a text whose lines end in \n.
type lexer struct {
	text      string
	at        int
	base      diag.Pos
	pending   flags
	directive bool // the end of the line is a token
	comment   func(text string, before flags)
	unclosed  diag.Pos // a block comment that never ends
}

var wordByte = func() (is [256]bool) {
	for c := range 128 {
		is[c] = c == '_' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
	}
	return is
}()

func isDigit(c byte) bool { return c-'0' < 10 }

func (l *lexer) peek(ahead int) byte {
	if l.at+ahead < len(l.text) {
		return l.text[l.at+ahead]
	}
	return 0
}

func (l *lexer) next() Token {
	l.skipSpace()
	start, kind := l.at, EOF
	switch c := l.peek(0); {
	case l.directive && (c == '\n' || l.at == len(l.text)):
		kind = endOfLine
	case l.at == len(l.text):
	case isDigit(c) || c == '.' && isDigit(l.peek(1)):
		kind = Number
		l.number()
	case wordByte[c]:
		kind = Ident
		l.word()
	case c == '"':
		kind = l.quoted()
	default:
		kind = l.punctuator(c)
	}
	t := Token{l.text[start:l.at], l.base + diag.Pos(start), kind, l.pending}
	l.pending = 0
	return t
}

func (l *lexer) skipSpace() {
	for l.at < len(l.text) {
		switch c := l.text[l.at]; {
		case c == ' ' || c == '\t' || c == '\v' || c == '\f':
			l.at++
		case c == '\n' && !l.directive:
			if l.pending&lineStart != 0 && l.lineIsBlank() {
				l.pending |= afterBlank
			}
			l.pending |= lineStart
			l.at++
		case c == '/' && l.peek(1) == '/':
			l.lineComment()
		case c == '/' && l.peek(1) == '*':
			l.blockComment()
		case c == '\\' || c >= utf8.RuneSelf:
			if !l.skipOddSpace() {
				return
			}
		default:
			return
		}
		l.pending |= spaced
	}
}

func (l *lexer) lineIsBlank() bool {
	before := strings.TrimRight(l.text[:l.at], " \t")
	return strings.HasSuffix(before, "\n")
}

// skipOddSpace passes a line continuation, or a space that came with text pasted from a web page.
func (l *lexer) skipOddSpace() bool {
	r, size := utf8.DecodeRuneInString(l.text[l.at:])
	if r == '\\' {
		rest := strings.TrimLeft(l.text[l.at+1:], " \t")
		if !strings.HasPrefix(rest, "\n") {
			return false
		}
		size = len(l.text) - l.at - len(rest) + 1
	} else if !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) {
		return false
	}
	l.at += size
	return true
}

func (l *lexer) lineComment() {
	start := l.at + 2
	for {
		end := strings.IndexByte(l.text[l.at:], '\n')
		if end < 0 {
			l.at = len(l.text)
			break
		}
		// After an undecodable byte, a backslash is the second half of a character.
		if l.at += end; l.text[l.at-1] != '\\' || strings.HasSuffix(l.text[:l.at-1], "\ufffd") {
			break
		}
		l.at++
	}
	l.found(l.text[start:l.at])
}

func (l *lexer) blockComment() {
	text, _, closed := strings.Cut(l.text[l.at+2:], "*/")
	if !closed {
		l.unclosed = l.base + diag.Pos(l.at)
	}
	l.at = min(len(l.text), l.at+len(text)+4)
	l.found(text)
}

func (l *lexer) found(comment string) {
	if l.comment != nil {
		l.comment(comment, l.pending)
		l.pending &^= afterBlank
	}
}

func (l *lexer) word() {
	for l.at < len(l.text) && wordByte[l.text[l.at]] {
		l.at++
	}
}

func (l *lexer) digits() {
	for isDigit(l.peek(0)) {
		l.at++
	}
}

func (l *lexer) number() {
	l.digits()
	if next := l.peek(1); l.peek(0) == '.' && next != 'x' && next != 'r' { // 1.xxx is a swizzle
		if l.at++; strings.HasPrefix(l.text[l.at:], "#INF") {
			l.at++
		}
		l.digits()
	}
	if sign := l.peek(1); l.peek(0)|0x20 == 'e' && (sign == '+' || sign == '-') {
		l.at += 2
	}
	l.word()
}

func (l *lexer) quoted() Kind {
	l.at++
	end := strings.IndexAny(l.text[l.at:], "\"\n")
	if end < 0 || l.text[l.at+end] == '\n' {
		return Stray
	}
	l.at += end + 1
	return String
}

func (l *lexer) punctuator(c byte) Kind {
	kind, size := Kind(c), 1
	switch next := l.peek(1); c {
	case '(', ')', '[', ']', '{', '}', ',', ';', '?', ':', '~':
	case '.':
		if next == '.' && l.peek(2) == '.' {
			kind, size = ellipsis, 3
		}
	case '+', '-', '*', '/', '%', '&', '|', '^', '<', '>', '=', '!', '#':
		switch {
		case next == c && (c == '<' || c == '>') && l.peek(2) == '=':
			kind, size = Compound, 3
		case next == c && doubled[c] != 0:
			kind, size = doubled[c], 2
		case next == '=' && c != '#':
			kind, size = Compound, 2
			if beforeEquals[c] != 0 {
				kind = beforeEquals[c]
			}
		}
	default:
		_, size = utf8.DecodeRuneInString(l.text[l.at:])
		kind = Stray
	}
	l.at += size
	return kind
}

var (
	doubled      = [128]Kind{'+': Increment, '-': Decrement, '<': ShiftLeft, '>': ShiftRight, '=': Equals, '&': AndAnd, '|': OrOr, '#': paste}
	beforeEquals = [128]Kind{'<': LessEquals, '>': GreaterEquals, '!': NotEquals}
)
