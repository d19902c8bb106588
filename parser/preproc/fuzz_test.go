package preproc

import "testing"

func FuzzRun(f *testing.F) {
	f.Add("#define GROW(x, ...) (x * __VA_ARGS__) + #x\n#define JOIN(a, b) a##b\nGROW(JOIN(O, N), TWO, 1.5e-3f) __LINE__ __FILE__ // end\n", "")
	f.Add("#if defined(ON) && (TWO << 2) % 3 >= 1 ? ~0 : -0x10 / 2\n#include \"h\"\n#elif !UNSET\n#error no\n#else\n/* b */\n#endif\nH(1)", "#pragma once\n#define H(n) n \\\n + n\n")
	f.Add("#ifndef A\n#define A <h>\n#include A\n#undef A\n#endif\n#line 7\n#pragma vertex v\n#warning w\n'a' \"b\\\"\"", "#ifdef A\n#include_with_pragmas \"other\"\n#endif")
	f.Fuzz(func(t *testing.T, text, header string) {
		result := run(text, map[string]string{"h": header})
		if last := result.Tokens[len(result.Tokens)-1]; last.Kind != EOF {
			t.Errorf("the tokens end with %q", last.Text)
		}
		for _, d := range result.Diagnostics {
			if d.Message == "" || d.String() == "" {
				t.Errorf("a diagnostic says nothing: %+v", *d)
			}
		}
	})
}
