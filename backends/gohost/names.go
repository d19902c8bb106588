package gohost

import (
	"go/build"
	"go/token"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/mod/module"
)

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) })
}

func capitalised(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

// exported turns _MainTex_ST into MainTexST. A name that cannot start with a capital gets the prefix.
func exported(text, prefix string) (name string) {
	for _, word := range words(text) {
		name += capitalised(word)
	}
	if !token.IsExported(name) {
		return prefix + name
	}
	return name
}

// keywordName turns _FOAM_ON into FoamOn. The result may start with a digit.
func keywordName(keywords ...string) (name string) {
	for _, word := range words(strings.Join(keywords, " ")) {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		name += capitalised(word)
	}
	return name
}

// unexported turns CRTMask into crtMask.
func unexported(name string) string {
	runes := []rune(name)
	for i := 0; i < len(runes) && unicode.IsUpper(runes[i]); i++ {
		if i > 0 && i+1 < len(runes) && unicode.IsLower(runes[i+1]) {
			break
		}
		runes[i] = unicode.ToLower(runes[i])
	}
	return string(runes)
}

// firstFree returns the name, with a number from 2 after the separator if it is taken.
func firstFree(name, separator string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = name + separator + strconv.Itoa(n)
	}
	return free
}

// importable returns the nearest path to dir that Go can import from outside it.
func importable(dir string) string {
	if dir == "." {
		return dir
	}
	elements := strings.Split(filepath.ToSlash(dir), "/")
	for i, element := range elements {
		if module.CheckImportPath(element) == nil && element != "internal" && element != "vendor" && element[0] != '+' {
			continue
		}
		var plain []string
		for _, word := range words(element) {
			plain = append(plain, strings.NewReplacer(`\`, "", `"`, "").Replace(strconv.QuoteToASCII(word)))
		}
		if elements[i] = strings.Join(plain, "-"); elements[i] == element || module.CheckImportPath(elements[i]) != nil || elements[i] == "internal" || elements[i] == "vendor" {
			elements[i] = strings.TrimSuffix("shaders-"+elements[i], "-")
		}
	}
	return filepath.Join(elements...)
}

// packageNamed returns the name of a package that only its folder names.
func packageNamed(dir string) string {
	name := strings.ToLower(strings.Join(words(filepath.Base(dir)), ""))
	if CheckName(name) != nil || name == "main" {
		return "shaders" + name
	}
	return name
}

// embeddable reports whether go:embed takes the name, and not as a pattern.
func embeddable(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	startsSafely := isWordRune(first) || first == '.' || first == '_' && !strings.HasPrefix(name, "_cgo_")
	return startsSafely && module.CheckFilePath(name) == nil && !strings.ContainsAny(name, "[/")
}

// goStem returns the stem, or the nearest to it whose .go file is built on every system.
func goStem(stem string) string {
	if first, _ := utf8.DecodeRuneInString(stem); isWordRune(first) && module.CheckFilePath(stem+".go") == nil && builtEverywhere(stem+".go") {
		return stem
	}
	plain := strings.Join(words(stem), "-")
	if plain == "" || module.CheckFilePath(plain+".go") != nil {
		return strings.TrimSuffix("shader-"+strings.Map(asciiOnly, plain), "-")
	}
	return plain
}

func asciiOnly(r rune) rune {
	if r >= utf8.RuneSelf {
		return -1
	}
	return r
}

func builtEverywhere(name string) bool {
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	built, _ := nowhere.MatchFile("", name)
	return built && !strings.HasSuffix(name, "_test.go")
}
