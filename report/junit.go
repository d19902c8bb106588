package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitRun struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    shaderport.Status `xml:"type,attr"`
	Message string            `xml:"message,attr"`
	Text    string            `xml:",chardata"`
}

// JUnit writes a suite for each file, with a test for each target. None is skipped: a viewer would show that as green.
func JUnit(w io.Writer, results []shaderport.Result) error {
	run := junitRun{junitCounts: junitCounts{Name: "shaderport"}}
	for i, r := range results {
		if i == 0 || r.File != results[i-1].File {
			run.Suites = append(run.Suites, junitSuite{junitCounts: junitCounts{Name: r.File}})
		}
		suite, test := &run.Suites[len(run.Suites)-1], newJUnitCase(r)
		suite.Cases = append(suite.Cases, test)
		suite.add(test)
		run.add(test)
	}
	text, err := xml.MarshalIndent(run, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func (c *junitCounts) add(test junitCase) {
	c.Tests++
	if test.Failure != nil {
		c.Failures++
	} else if test.Error != nil {
		c.Errors++
	}
}

func newJUnitCase(r shaderport.Result) junitCase {
	test := junitCase{Name: string(r.Target), Class: r.File, File: r.File}
	output := []string{Extent(r), r.Adapter}
	problem := &junitProblem{Type: r.Status, Text: r.Diagnostics.Error()}
	if i := slices.IndexFunc(r.Diagnostics, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
		problem.Message, _, _ = strings.Cut(r.Diagnostics[i].Message, "\n")
	}
	switch {
	case r.Status.Good():
		output = append(output, problem.Text)
	case r.Status == shaderport.Fail || r.Status == shaderport.Inconclusive:
		test.Failure = problem
	default:
		test.Error = problem
	}
	test.Output = strings.Join(slices.DeleteFunc(output, func(line string) bool { return line == "" }), "\n")
	return test
}
