package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
)

// output prints results to standard output, and in text form, diagnostics to standard error.
type output struct {
	stdout, stderr io.Writer
	format         string
}

func (o *output) validate() error {
	if o.format != "text" && o.format != "json" {
		return fmt.Errorf("--format %s: expected text or json", o.format)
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

// failure reports why a command on one shader gave nothing.
func (o *output) failure(list diag.List) {
	if o.diagnostics(list); !o.isText() {
		_ = o.json(map[string]any{"diagnostics": list}) // the exit status already says that it failed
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
	for _, r := range results {
		if all.Add(r.Diagnostics...); targets[r.Status] == nil {
			statuses = append(statuses, r.Status)
		}
		targets[r.Status] = append(targets[r.Status], string(r.Target))
	}
	o.diagnostics(all)
	for _, status := range statuses {
		fmt.Fprintf(o.stdout, "%-12s %s (%s)\n", status, diag.Printable(results[0].File), strings.Join(targets[status], ", "))
	}
}

// finish prints what follows the files, and gives the exit status.
func (o *output) finish(results []shaderport.Result) error {
	if o.isText() {
		o.summary(results)
	} else if err := o.json(map[string]any{"results": results}); err != nil {
		return err
	}
	if slices.ContainsFunc(results, func(r shaderport.Result) bool { return !r.Status.Good() }) {
		return exitStatus(someBad)
	}
	return nil
}

func (o *output) summary(results []shaderport.Result) {
	counts, named := map[shaderport.Status]int{}, map[shaderport.Target]bool{}
	for _, r := range results {
		if counts[r.Status]++; r.Adapter != "" && !named[r.Target] {
			named[r.Target] = true
			fmt.Fprintf(o.stdout, "%s drew on %s\n", r.Target, r.Adapter)
		}
	}
	var parts []string
	for _, status := range []shaderport.Status{shaderport.OK, shaderport.Pass, shaderport.Fail, shaderport.Inconclusive, shaderport.Unsupported, shaderport.Error} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", status))
		}
	}
	fmt.Fprintln(o.stdout, strings.Join(parts, ", "))
}
