package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/report"
)

// output prints results to standard output, and in text form, diagnostics to standard error.
type output struct {
	stdout, stderr io.Writer
	format         string
}

func formatsOf(command string) []string {
	if command == "convert" || command == "check" {
		return []string{"text", "json", "junit", "github"}
	}
	return []string{"text", "json"}
}

func (o *output) validate(command string) error {
	switch format := o.format; {
	case slices.Contains(formatsOf(command), format):
	case slices.Contains(formatsOf("check"), format):
		o.format = "text"
		return fmt.Errorf("--format %s is for convert and check; %s prints text or json", format, command)
	default:
		return fmt.Errorf("--format %s: expected text, json, junit or github", format)
	}
	return nil
}

func (o *output) isText() bool { return o.format == "text" }

func (o *output) json(object any) error {
	encoder := json.NewEncoder(o.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}

func (o *output) diagnostics(list diag.List) {
	for _, d := range list {
		if o.isText() {
			fmt.Fprint(o.stderr, d.String())
		}
	}
}

func (o *output) wrote(path string) {
	if o.isText() {
		fmt.Fprintf(o.stdout, "%-12s %s\n", "wrote", diag.Printable(path))
	}
}

// fatal says why a command could not run.
func (o *output) fatal(err error) {
	if o.format == "github" { // the runner reads commands from standard error too
		fmt.Fprintln(o.stderr, report.GitHubError(err.Error()))
	} else {
		fmt.Fprintln(o.stderr, "shaderport:", printableLines(err.Error()))
	}
}

// printableLines keeps only the line breaks that start an indented line, as a hint's does. Any other may be in a file's name.
func printableLines(text string) string {
	lines := strings.Split(text, "\n  ")
	for i := range lines {
		lines[i] = diag.Printable(lines[i])
	}
	return strings.Join(lines, "\n  ")
}

// failure reports why a command gave no results.
func (o *output) failure(list diag.List) {
	switch o.format {
	case "text":
		o.diagnostics(list)
	case "json":
		_ = o.json(map[string]any{"diagnostics": list}) // the exit status already says that it failed
	default:
		o.fatal(list)
	}
}

// file prints the results of one file.
func (o *output) file(results []shaderport.Result) {
	if !o.isText() {
		return
	}
	var all diag.List
	var statuses []shaderport.Status
	targets := map[shaderport.Status][]string{}
	fullest := map[shaderport.Status]shaderport.Result{} // Kage draws fewer cases than the others
	for _, r := range results {
		if len(r.Cases) > len(fullest[r.Status].Cases) {
			fullest[r.Status] = r
		}
		all.Add(r.Diagnostics...)
		if targets[r.Status] == nil {
			statuses = append(statuses, r.Status)
		}
		targets[r.Status] = append(targets[r.Status], string(r.Target))
	}
	o.diagnostics(all)
	for _, status := range statuses {
		line := fmt.Sprintf("%-12s %s (%s)", status, diag.Printable(results[0].File), strings.Join(targets[status], ", "))
		if extent := report.Extent(fullest[status]); extent != "" {
			line += ": " + extent
		}
		fmt.Fprintln(o.stdout, line)
	}
}

// finish prints what follows the files, and gives the exit status.
func (o *output) finish(results []shaderport.Result) (err error) {
	switch o.format {
	case "json":
		err = o.json(map[string]any{"results": results})
	case "junit":
		err = report.JUnit(o.stdout, results)
	case "github":
		err = report.GitHub(o.stdout, results, os.Getenv("GITHUB_WORKSPACE"))
	default:
		_, err = fmt.Fprintln(o.stdout, strings.Join(append(report.Adapters(results), report.Tally(results)), "\n"))
	}
	if err != nil {
		return err
	}
	if slices.ContainsFunc(results, func(r shaderport.Result) bool { return !r.Status.Good() }) {
		return exitStatus(someBad)
	}
	return nil
}
