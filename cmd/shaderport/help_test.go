package main

import (
	"bytes"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout bytes.Buffer
	if status := run(args, &stdout, io.Discard); status != allGood {
		t.Errorf("%q ends with status %d", args, status)
	}
	return stdout.String()
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	silent := &output{stdout: io.Discard, stderr: io.Discard}
	names := []string{""}
	for _, command := range rootCommand(silent).Commands() {
		if !command.Hidden {
			names = append(names, command.Name())
		}
	}
	for _, name := range names {
		_, examples, _ := strings.Cut(printed(t, strings.Fields(name+" --help")...), "\nExamples:\n")
		examples, _, _ = strings.Cut(examples, "\n\n")
		if !strings.Contains(examples, "shaderport "+name) {
			t.Errorf("`shaderport %s --help` has no example", name)
		}
		for _, example := range regexp.MustCompile(`shaderport ([^|>)#\n]*)`).FindAllStringSubmatch(examples, -1) {
			command, flags, err := rootCommand(silent).Find(strings.Fields(example[1]))
			if err == nil {
				err = command.ParseFlags(flags)
			}
			if err != nil {
				t.Errorf("%s: %v", example[0], err)
			}
		}
	}
}

func TestCompletions(t *testing.T) {
	t.Chdir(filepath.Join(testkit.Root(), "examples"))
	for line, want := range map[string]string{ // the number is one of cobra's directives
		"convert ":                    "shader hlsl :8",
		"convert --to ":               "glsl glsl-es wgsl kage urp builtin web :4",
		"inspect --to ":               "glsl glsl-es wgsl kage urp builtin web :4",
		"render --on ":                "glsl glsl-es wgsl kage :4",
		"convert --to glsl,urp,web,k": "glsl,urp,web,glsl-es glsl,urp,web,wgsl glsl,urp,web,kage glsl,urp,web,builtin :4",
		"trace --geometry ":           "fullscreen quad :4",
		"render --precision ":         "float half :4",
		"check --format ":             "text json junit github :4",
		"doctor --format ":            "text json :4",
		"check --goldens ":            ":16",
		"check --scene ":              "toml :8",
		"render -o ":                  ":0",
		"render --size ":              ":4",
		"render Blur.shader --pass ":  "Horizontal Vertical :4",
		"render Blur.shader --set ":   "_Radius= :6",
		"render absent --set ":        ":4",
		"check ChromaticAberration.shader --keyword ": "_SMOOTH_SPECTRUM :4",
	} {
		lines := strings.Fields(printed(t, strings.Split("__completeNoDesc "+line, " ")...))
		got := strings.Join(lines, " ")
		if !strings.HasSuffix(got, want) || !strings.HasPrefix(got, want) && !strings.HasPrefix(got, "-") { // required flags come first
			t.Errorf("%q gives %q", line, got)
		}
	}
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		if !strings.Contains(printed(t, "completion", shell), "__complete") {
			t.Errorf("there is no script for %s", shell)
		}
	}
}

func TestVersion(t *testing.T) {
	defer func(was string) { release = was }(release)
	for release = range map[string]bool{"": true, "v1.2.3": true} {
		if got := printed(t, "--version"); !regexp.MustCompile(`^shaderport version \S+ \(go.*\)\n$`).MatchString(got) || !strings.Contains(got, release) {
			t.Errorf("got %q", got)
		}
	}
}
