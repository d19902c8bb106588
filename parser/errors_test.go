package parser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
)

// A statement with an error is dropped, so an error that is lost would leave a wrong picture.
func TestNoErrorIsLost(t *testing.T) {
	var warned, sum string
	for i := range 30 {
		warned, sum = warned+fmt.Sprintf("float u%d = 1;", i), sum+fmt.Sprintf("u%d + ", i)
	}
	for prelude, want := range map[string]string{
		"struct Ring { Ring next; }; float f() { Ring r; return 1; }":                "needs itself",
		"static const float k = k + 1; float f() { float x = 0; x += k; return x; }": "needs itself",
		warned + "float f() { float x = " + sum + "0; x += missing; return x; }":     "is not declared",
	} {
		s, diagnostics := Load(testkit.Write(t, "a.shader", shader("", program(prelude, "f()"))), Options{})
		if s != nil || !strings.Contains(diagnostics.Error(), want) {
			t.Errorf("%.60s should be refused with %q, and gives\n%v", prelude, want, diagnostics)
		}
	}
}

func TestAnIndexIsAScalar(t *testing.T) {
	for index, refused := range map[string]bool{"one": true, "one.x": false, "(int)one": false, "column[0].x": false} {
		prelude := "float f() { float4 v = 0; int1 one = 1; int2x1 column = 1; return v[" + index + "]; }"
		if s, diagnostics := Load(testkit.Write(t, "a.shader", shader("", program(prelude, "f()"))), Options{}); (s == nil) != refused {
			t.Errorf("v[%s] gives %v", index, diagnostics)
		}
	}
}

// A long body is parsed in runs, and nothing may fall between them.
func TestLongBodies(t *testing.T) {
	const steps = 700
	body := strings.Repeat("// Step.\nx += 1; // Once more.\n\n", steps)
	load := func(end string) (*ir.Shader, diag.List) {
		return Load(testkit.Write(t, "a.shader", shader("", program("float f() { float x = 0;\n"+body+end+"\nreturn x; }", "f()"))), Options{})
	}
	s, diagnostics := load("")
	if s == nil {
		t.Fatal(diagnostics)
	}
	if got := len(s.Passes[0].Program.Usage().Only(func(f *ir.Func) bool { return f.Name == "f" }).Funcs[0].Body); got != 4*steps+2 {
		t.Errorf("%d statements, comments and blank lines are left of %d", got, 4*steps+2)
	}
	if s, diagnostics = load("x +;"); s != nil || len(diagnostics) != 1 || diagnostics[0].Code != diag.Syntax {
		t.Errorf("a late syntax error gives %v", diagnostics)
	}
}
