package shaderlab

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

const (
	wordToken lexer.TokenType = -2 - iota
	commandToken
	numberToken
	stringToken
	bracketToken // an attribute, or a property's name in place of a value
	codeToken    // a whole program or include block
	punctToken
)

// commands are the words that start a statement. Any other word is an argument.
var commands = strings.Fields(`Shader Properties Category SubShader Pass GrabPass UsePass Tags Stencil Name LOD Fallback
	CustomEditor CustomEditorForRenderPipeline Dependency PackageRequirements
	Cull ZWrite ZTest ZClip Blend BlendOp ColorMask Offset AlphaToMask Conservative
	Lighting Fog Material Color ColorMaterial SeparateSpecular SetTexture AlphaTest BindChannels`)

var codeEnds = map[string]string{
	"CGPROGRAM": "ENDCG", "CGINCLUDE": "ENDCG", "HLSLPROGRAM": "ENDHLSL", "HLSLINCLUDE": "ENDHLSL",
	"GLSLPROGRAM": "ENDGLSL", "GLSLINCLUDE": "ENDGLSL",
}

// The limits that docs/limits.md states.
const (
	maxNesting = 64
	maxTokens  = 1 << 18
)

// limitError is a participle.Error of another code than the rest.
type limitError struct{ *participle.ParseError }

func pastLimit(t lexer.Token, message string, limit int) error {
	return limitError{&participle.ParseError{Pos: t.Pos, Msg: fmt.Sprintf(message, limit)}}
}

type definition struct{}

func (definition) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Word": wordToken, "Command": commandToken, "Number": numberToken,
		"String": stringToken, "Bracket": bracketToken, "Code": codeToken, "Punct": punctToken,
	}
}

func (definition) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	return &scanner{text: string(text)}, err
}

func (definition) LexString(_, text string) (lexer.Lexer, error) { return &scanner{text: text}, nil }

type scanner struct {
	text   string
	at     int
	depth  int
	tokens int
}

func (s *scanner) Next() (lexer.Token, error) {
	s.skipSpace()
	t := lexer.Token{Type: lexer.EOF, Pos: lexer.Position{Offset: s.at}}
	if s.at == len(s.text) {
		return t, nil
	}
	if s.tokens++; s.tokens > maxTokens {
		return t, pastLimit(t, "there are more than %d words and signs outside the programs", maxTokens)
	}
	rest := s.text[s.at:]
	_, size := utf8.DecodeRuneInString(rest)
	switch word := leadingWord(rest); {
	case rest[0] == '"' || rest[0] == '[':
		closing := "]"
		if t.Type = bracketToken; rest[0] == '"' {
			t.Type, closing = stringToken, `"`
		}
		inside, _, closed := strings.Cut(rest[1:], closing)
		if !closed {
			return t, participle.Errorf(t.Pos, "this %s is never closed", rest[:1])
		}
		t.Value, s.at = inside, s.at+len(inside)+2
		return t, nil
	case codeEnds[word] != "":
		if size = codeLength(rest, codeEnds[word]); size < 0 {
			return t, participle.Errorf(t.Pos, "this %s has no %s", word, codeEnds[word])
		}
		t.Type, t.Value, s.at = codeToken, rest[:size], s.at+size+len(codeEnds[word])
		return t, nil
	case word != "":
		t.Type, size = classify(word), len(word)
	case rest[0] == '{':
		if t.Type, s.depth = punctToken, s.depth+1; s.depth > maxNesting {
			return t, pastLimit(t, "blocks nest more than %d deep", maxNesting)
		}
	case rest[0] == '}':
		t.Type, s.depth = punctToken, s.depth-1
	default:
		t.Type = punctToken
	}
	t.Value, s.at = rest[:size], s.at+size
	return t, nil
}

func (s *scanner) skipSpace() {
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if n := commentLength(s.text[s.at:]); n > 0 {
			size = n
		} else if !unicode.IsSpace(r) && r != ';' && (r < utf8.RuneSelf || !unicode.Is(unicode.Cf, r)) {
			return
		}
		s.at += size
	}
}

func commentLength(text string) int {
	end := "\n"
	if strings.HasPrefix(text, "/*") {
		end = "*/"
	} else if !strings.HasPrefix(text, "//") {
		return 0
	}
	inside, _, _ := strings.Cut(text[2:], end)
	return min(len(text), 2+len(inside)+len(end))
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// leadingWord returns the word or the number that text starts with.
func leadingWord(text string) string {
	numeric := strings.ContainsRune("+-.0123456789", rune(text[0]))
	for i, r := range text {
		sign := (r == '-' || r == '+') && (i == 0 || text[i-1]|0x20 == 'e')
		if !isWordRune(r) && !(numeric && (r == '.' || sign)) {
			return text[:i]
		}
	}
	return text
}

func parseNumber(word string) (float64, bool) {
	if word == "" || unicode.IsLetter(rune(word[0])) {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.TrimRight(word, "fF"), 64)
	return x, err == nil
}

func classify(word string) lexer.TokenType {
	if word == "-" || word == "+" {
		return punctToken
	}
	if _, ok := parseNumber(word); ok {
		return numberToken
	}
	for _, c := range commands {
		if len(c) == len(word) && strings.EqualFold(c, word) {
			return commandToken
		}
	}
	return wordToken
}

// codeLength finds the word that ends a block of code, outside its comments, or returns -1.
func codeLength(text, end string) int {
	for at, candidate := 0, -1; ; {
		if candidate < at {
			next := strings.Index(text[at:], end)
			if next < 0 {
				return -1
			}
			candidate = at + next
		}
		if slash := strings.IndexByte(text[at:candidate], '/'); slash >= 0 {
			at += slash + max(1, commentLength(text[at+slash:]))
			continue
		}
		if !isWordRune(rune(text[candidate-1])) && leadingWord(text[candidate:]) == end {
			return candidate
		}
		at = candidate + 1
	}
}
