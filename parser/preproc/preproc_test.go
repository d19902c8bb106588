package preproc

import (
	"strings"
	"testing"

	"github.com/shaderport/shaderport/diag"
)

func run(text string, headers map[string]string) *Result {
	files := new(diag.Files)
	include := func(name string, _ *diag.File, _ diag.Pos) (diag.File, *diag.Diagnostic) {
		return diag.File{Name: name, Text: headers[name]}, nil
	}
	return Run(files, []Region{Whole(files.Add(diag.File{Name: "a", Text: text}))}, []string{"ON", "TWO=1+1"}, include)
}

func TestExpansion(t *testing.T) {
	headers := map[string]string{"once": "#pragma once\nx", "nested": "#include \"once\"\ny"}
	for text, want := range map[string]string{
		"ON TWO":                                           "1 1 + 1",
		"#define A A B\n#define B A\nA":                    "A A",
		"#define F(x) x*x\nF(a+b) F":                       "a + b * a + b F",
		"#define F(x) [x]\nF(F((1,2)))":                    "[ [ ( 1 , 2 ) ] ]",
		"#define F(x) x\n#define G F\nG\n(7)":              "7",
		"#define F (x)\nF":                                 "( x )",
		"#define S(x) #x\nS(a + TWO)":                      `"a + TWO"`,
		"#define J(a,b) a##b\nJ(T,WO) J(,x) J(x,) J(ON,1)": "1 + 1 x x ON1",
		"#define J(a) a##.xy\nJ(uv)":                       "uv . xy",
		"#define V(a,...) a(__VA_ARGS__)\nV(f,1,2) V(g)":   "f ( 1 , 2 ) g ( )",
		"#define L a \\ \n b\nL c":                         "a b c",
		"#undef ON\nON __LINE__":                           "ON 2",
		"#if defined ON && !defined(OFF) && TWO * 2 == 3\na\n#else\nb\n#endif":                                    "a",
		"#if 0\n#if 1\na\n#else\n'\"\n#endif\n#elif UNSET\nb\n#elif 1 ? 0x10 >> 4 : 1 / 0\nc\n#elif 1\nd\n#endif": "c",
		"a /* #error */ b // c \\\n d\n  #  define X e\nX":                                                        "a b e",
		"#include \"nested\"\n#include <once>\n#define H \"nested\"\n#include H":                                  "x y y",
		"1.5e-3f 1.xx 0x1F .5 a<<=b>=c":                                                                           "1.5e-3f 1 . xx 0x1F .5 a <<= b >= c",
		"a\u00a0b\u3000\u200bc":                                                                                   "a b c",
	} {
		result := run(text, headers)
		var words []string
		for _, token := range result.Tokens[:len(result.Tokens)-1] {
			words = append(words, token.Text)
		}
		if got := strings.Join(words, " "); got != want || len(result.Diagnostics) > 0 {
			t.Errorf("%q gives %q, want %q\n%v", text, got, want, result.Diagnostics)
		}
	}
}

func TestErrors(t *testing.T) {
	doubling := "#define A0 x x\n"
	for i := 1; i < 40; i++ {
		doubling += "#define A" + strings.Repeat("0", i+1) + " A" + strings.Repeat("0", i) + " A" + strings.Repeat("0", i) + "\n"
	}
	for text, want := range map[string]string{
		"#if 1\n":                                "has no #endif",
		"#endif":                                 "has no #if",
		"#if 1\n#else\n#else\n#endif":            "comes after #else",
		"#if 1 +\n#endif":                        "not a valid integer expression",
		"#error stop here":                       "stop here",
		"#inclde \"a\"":                          "not a directive",
		"#define F(a) a\nF(1, 2)":                "takes 1 arguments, not 2",
		"#define F(a) a\nF(1":                    "never closed",
		"/* a":                                   "never closed",
		"#include \"self\"":                      "includes go more than",
		doubling + "A" + strings.Repeat("0", 40): "tokens",
	} {
		if got := run(text, map[string]string{"self": "#include \"self\""}).Diagnostics.Error(); !strings.Contains(got, want) {
			t.Errorf("%.40q gives %q, want %q", text, got, want)
		}
	}
}
