package parser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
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
