package parser

import (
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
)

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	utf8Text = unicode.UTF8
)

// Encoding looks a text encoding up by any of its usual names. "" is UTF-8.
func Encoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return utf8Text, nil
	}
	e, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("%q is not a known encoding; try gbk, shift_jis, euc-kr or windows-1252", name)
	}
	return e, nil
}

// readText returns a file's text, with lines that end in \n. A diagnostic that is only a warning comes with the text.
func readText(file fs.File, name string, fallback encoding.Encoding) (string, *diag.Diagnostic) {
	defer file.Close()
	where := diag.Location{File: name}
	if _, overlaid := file.(*files.Text); overlaid {
		fallback = utf8Text
	}
	var raw strings.Builder
	if info, err := file.Stat(); err == nil {
		raw.Grow(int(min(info.Size(), maxFileSize)))
	}
	if _, err := io.CopyBuffer(&raw, io.LimitReader(file, maxFileSize+1), make([]byte, min(raw.Cap()+512, 32<<10))); err != nil {
		return "", unreadable(name, err)
	}
	if raw.Len() > maxFileSize {
		return "", diag.At(diag.Limit, where, "the file is larger than %d MiB", maxFileSize>>20)
	}
	text, err := decode(raw.String(), fallback)
	if err != nil {
		return "", unreadable(name, err)
	}
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if strings.Contains(text, "\x00") {
		return "", diag.At(diag.Unreadable, where, "the file holds zero bytes, so it is not text in this encoding").
			WithHint("if it is UTF-16 with no byte order mark, pass --encoding utf-16le")
	}
	if at := strings.Index(text, "\ufffd"); at >= 0 && !strings.Contains(raw.String(), "\ufffd") {
		var alone diag.Files
		pos := alone.Add(diag.File{Name: name, Text: text}).Base + diag.Pos(at)
		return text, alone.New(diag.Encoding, pos, "some bytes in this file could not be decoded").
			WithHint("name its encoding with --encoding, such as --encoding gbk")
	}
	return text, nil
}

func decode(raw string, fallback encoding.Encoding) (string, error) {
	if fallback == utf8Text && utf8.ValidString(raw) {
		return strings.TrimPrefix(raw, "\ufeff"), nil
	}
	decoded, _, err := transform.String(unicode.BOMOverride(fallback.NewDecoder()), raw)
	return strings.ToValidUTF8(decoded, "\ufffd"), err
}

func unreadable(name string, err error) *diag.Diagnostic {
	return diag.At(diag.Unreadable, diag.Location{File: name}, "cannot read the file: %v", files.Cause(err))
}
