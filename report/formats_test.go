package report

import (
	"encoding/xml"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
)

func TestJUnitShowsNoBadResultAsGreen(t *testing.T) {
	const file = `<a> & "b".shader`
	var text strings.Builder
	err := JUnit(&text, []shaderport.Result{
		passed(file, shaderport.GLSL, nil), failed(file, shaderport.WGSL, nil, "]]></failure>\x00\xff"),
		stopped(file, shaderport.Unsupported, diag.UnsupportedByTarget),
		stopped("c", shaderport.Inconclusive, diag.Unproven), stopped("d", shaderport.Error, diag.Syntax),
	})
	if err != nil {
		t.Fatal(err)
	}
	var run junitRun
	if err := xml.Unmarshal([]byte(text.String()), &run); err != nil {
		t.Fatal(err)
	}
	counts := []junitCounts{run.junitCounts}
	for _, suite := range run.Suites {
		counts = append(counts, suite.junitCounts)
	}
	if diff := cmp.Diff([]junitCounts{{"shaderport", 5, 2, 2}, {file, 3, 1, 1}, {"c", 1, 1, 0}, {"d", 1, 0, 1}}, counts); diff != "" {
		t.Fatal(diff)
	}
	tests := run.Suites[0].Cases
	if tests[0].Output != "2 cases, 100% of 4 statements\nllvmpipe" || !strings.Contains(tests[1].Failure.Text, "7 | c = fmod(a, b); // ]]></failure>") || tests[2].Error.Message != "first" {
		t.Error(text.String())
	}
}

func annotate(t *testing.T, workspace string, results ...shaderport.Result) []string {
	t.Helper()
	var text strings.Builder
	if err := GitHub(&text, results, workspace); err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(text.String(), func(r rune) bool { return r == '\n' || r == '\r' })
}

func TestAnnotationsAreMergedWithErrorsFirst(t *testing.T) {
	workspace := t.TempDir()
	t.Chdir(workspace)
	warned := passed("./a.shader", shaderport.GLSL, nil)
	warned.Diagnostics = diag.List{diag.At(diag.IgnoredInitializer, diag.Location{File: "./a.shader", Line: 2, Column: 1, Source: "x"}, "100%%")}
	again := warned
	again.Target = shaderport.WGSL
	want := []string{
		"::error file=fx/b.shader,title=shaderport syntax::kage: " + filepath.Join(workspace, "fx", "b.shader") + ": error: first%0A    second [syntax]",
		"::warning file=a.shader,line=2,col=1,title=shaderport ignored-initializer::glsl, wgsl: ./a.shader:2:1: warning: 100%25 [ignored-initializer]%0A     2 | x%0A       | ^",
		"2 pass, 1 error",
	}
	if diff := cmp.Diff(want, annotate(t, workspace, warned, again, stopped(filepath.Join(workspace, "fx", "b.shader"), shaderport.Error, diag.Syntax))); diff != "" {
		t.Error(diff)
	}
}

func TestUsersTextIsNoWorkflowCommand(t *testing.T) {
	const text = "x,line=1::%0A\n::notice::a\r::notice::b ##[notice]c"
	lines := annotate(t, "", failed(text, shaderport.GLSL, nil, text))
	const start = "::error file=x%2Cline=1%3A%3A%250A%0A%3A%3Anotice%3A%3Aa%0D%3A%3Anotice%3A%3Ab ##[notice]c,line=7,col=3,title=shaderport mismatch::glsl: "
	if len(lines) != 2 || !strings.HasPrefix(lines[0], start) || lines[1] != "1 fail" {
		t.Errorf("%q", lines)
	}
	if line := GitHubError(text); !strings.HasPrefix(line, "::error::") || strings.ContainsAny(line, "\r\n") {
		t.Errorf("%q", line)
	}
}

func TestTheShellReadsWordsBackUnchanged(t *testing.T) {
	words := []string{"a.shader", "", "it's", "two words", "$HOME", "`echo x`", "~", "*", "a;b", "#c", `\`, "line\nbreak", "--set=_A=1,2"}
	out, err := exec.Command("sh", "-c", `printf '%s\0' `+shellWords(words)).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) {
		t.Errorf("%q, %v", got, err)
	}
}

func TestACaseIsRedrawnOnARuntimeThatRenderHas(t *testing.T) {
	for _, test := range []struct {
		target, language shaderport.Target
		want             string
	}{
		{shaderport.Kage, "", "shaderport render a.shader --on kage -o case.png"},
		{shaderport.Web, shaderport.GLSLES, "shaderport render a.shader --on glsl-es -o case.png"},
		{shaderport.Web, shaderport.WGSL, "shaderport render a.shader --on wgsl -o case.png"},
		{shaderport.URP, "", "shaderport render a.shader -o case.png"},
	} {
		if got := redraw(shaderport.Result{File: "a.shader", Target: test.target}, shaderport.Case{Name: "default", Language: test.language}, nil); got != test.want {
			t.Errorf("%s, %s: got %q, want %q", test.target, test.language, got, test.want)
		}
	}
}

func TestOnlyFullCoverageIsAHundredPercent(t *testing.T) {
	r := shaderport.Result{Cases: make([]shaderport.Case, 1)}
	for want, coverage := range map[string]*shaderport.Coverage{"": nil, "1 case": {}, "1 case, 99% of 1000 statements": {Statements: 1000, Reached: 999}} {
		if r.Coverage = coverage; Extent(r) != want {
			t.Errorf("%q, not %q", Extent(r), want)
		}
	}
}
