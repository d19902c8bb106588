package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
)

// GitHub's runner obeys "##[...]" anywhere in a line that is not itself a command. So users' text is only ever
// written inside a command, and escaped so that it cannot end one.
func escapeData(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if r == '%' || r == '\r' || r == '\n' {
			fmt.Fprintf(&escaped, "%%%02X", r)
		} else {
			escaped.WriteString(diag.Printable(string(r)))
		}
	}
	return escaped.String()
}

func escapeProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeData(text))
}

// annotation is a diagnostic, however many files and targets gave it.
type annotation struct {
	*diag.Diagnostic
	targets []string
}

// GitHub writes a workflow command for each diagnostic, errors first, and then the tally.
// Files are named from workspace, the root of the checkout, if they lie in it.
func GitHub(w io.Writer, results []shaderport.Result, workspace string) error {
	var text strings.Builder
	all := annotations(results)
	for _, level := range []struct {
		severity diag.Severity
		command  string
	}{{diag.Error, "error"}, {diag.Warning, "warning"}, {diag.Info, "notice"}} {
		for _, a := range all {
			if a.Severity == level.severity {
				fmt.Fprintf(&text, "::%s %s::%s\n", level.command, a.properties(workspace), escapeData(strings.Join(a.targets, ", ")+": "+a.Error()))
			}
		}
	}
	_, err := fmt.Fprintf(w, "%s%s\n", &text, Tally(results))
	return err
}

// GitHubError is the workflow command for a failure that belongs to no file.
func GitHubError(message string) string { return "::error::" + escapeData("shaderport: "+message) }

func annotations(results []shaderport.Result) (all []*annotation) {
	known := map[string]*annotation{}
	for _, r := range results {
		for _, d := range r.Diagnostics {
			placed := *d
			placed.File = cmp.Or(d.File, r.File)
			key := placed.String()
			if known[key] == nil {
				known[key] = &annotation{Diagnostic: &placed}
				all = append(all, known[key])
			}
			if a := known[key]; !slices.Contains(a.targets, string(r.Target)) {
				a.targets = append(a.targets, string(r.Target))
			}
		}
	}
	return all
}

func (a *annotation) properties(workspace string) string {
	file := filepath.Clean(a.File)
	if abs, err := filepath.Abs(file); err == nil && workspace != "" {
		if under, err := filepath.Rel(workspace, abs); err == nil && filepath.IsLocal(under) {
			file = under
		}
	}
	text := "file=" + escapeProperty(filepath.ToSlash(file))
	if a.Line > 0 {
		text += fmt.Sprintf(",line=%d,col=%d", a.Line, a.Column)
	}
	return text + ",title=" + escapeProperty("shaderport "+string(a.Code))
}
