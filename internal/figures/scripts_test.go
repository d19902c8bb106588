package figures

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/backends/unity/script"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/parser"
)

// scriptedRows returns the examples, the generator's own test shaders, the seeds and the corpus's effects.
func scriptedRows(t *testing.T) (rows []row) {
	root := testkit.Root()
	for _, dir := range []string{filepath.Join(root, "examples"), filepath.Join(root, "backends/unity/script/testdata"), testkit.Env(t, "SHADERPORT_SEEDS")} {
		paths, _ := filepath.Glob(filepath.Join(dir, "*.shader"))
		for _, path := range paths {
			rows = append(rows, row{repo: dir, path: path})
		}
	}
	return append(rows, effects(corpus(t))...)
}

// scriptSets converts a shader to both pipelines: plainly, and with every option that it can take.
func scriptSets(t *testing.T, r row) (sets [][]script.File) {
	s, err := shaderport.Load(r.path, r.options())
	if err != nil {
		return nil
	}
	var full shaderport.UnityOptions
	for _, p := range s.IR.Properties {
		if p.Type == "vector" {
			full.Anchors = append(full.Anchors, p.Name)
		} else if p.Type == "float" && p.Attributes == nil {
			full.Phases = append(full.Phases, p.Name)
		}
	}
	if first := s.IR.Passes[0]; first.Mesh.FullScreen() && len(s.IR.Passes) == 1 {
		full.As = parser.OnQuad
	} else if first.Mesh.FullScreen() {
		full.Order = []string{s.IR.Passes[1].Label(), first.Label(), first.Label()}
	} else {
		full.As = parser.FullScreen
	}
	for _, unity := range []shaderport.UnityOptions{{}, full} {
		options := shaderport.ConvertOptions{Options: r.options(), Targets: []shaderport.Target{shaderport.URP, shaderport.Builtin}, OutDir: t.TempDir(), Unity: unity}
		results, err := shaderport.Convert(t.Context(), []string{r.path}, options)
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range results {
			var files []script.File
			for _, path := range result.Outputs {
				if text, err := os.ReadFile(path); err == nil && filepath.Ext(path) == ".cs" {
					files = append(files, script.File{Name: filepath.Base(path), Text: string(text)})
				}
			}
			if files != nil {
				sets = append(sets, files)
			}
		}
	}
	return sets
}

// oneFile joins scripts, since the checker binds each file alone. Their using lines move into their namespaces.
func oneFile(files []script.File) (text string) {
	usings := regexp.MustCompile(`(?ms)^(using .*?)^(namespace [^\n]*\n\{\n)`)
	for _, f := range files {
		text += usings.ReplaceAllString(f.Text, "$2$1")
	}
	return text
}

// bindScripts runs the checker, and returns what it has against each file. docs/scripts.md says how it is called.
func bindScripts(t *testing.T, version, build string, paths []string) map[string]error {
	out, err := exec.CommandContext(t.Context(), testkit.Env(t, "SHADERPORT_CSHARP_CHECKER"), append([]string{version, build}, paths...)...).CombinedOutput()
	verdicts := map[string]error{}
	for _, found := range regexp.MustCompile(`(?m)^(\S.*): \d+ errors, \d+ warnings\n((?:  .*\n)*)`).FindAllStringSubmatch(string(out), -1) {
		if verdicts[found[1]] = nil; found[2] != "" {
			verdicts[found[1]] = errors.New(strings.ReplaceAll(found[2], found[1], ""))
		}
	}
	if len(verdicts) != len(paths) {
		t.Fatalf("the checker answered for %d of %d files: %v\n%.2000s", len(verdicts), len(paths), err, out)
	}
	return verdicts
}

// TestScripts binds the generated C# against Unity's own sources. A warning counts as a failure.
func TestScripts(t *testing.T) {
	testkit.Env(t, "SHADERPORT_CSHARP_CHECKER")
	dir := t.TempDir()
	var paths []string
	var project strings.Builder
	write := func(name, text string) {
		paths = append(paths, filepath.Join(dir, fmt.Sprintf("%d-%s", len(paths), name)))
		if err := os.WriteFile(paths[len(paths)-1], []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	shaders, spaces := 0, map[string]bool{}
	for _, r := range scriptedRows(t) {
		sets := scriptSets(t, r)
		shaders += min(len(sets), 1)
		for _, files := range sets {
			text := oneFile(files)
			write(files[0].Name, text)
			// Converted one by one, the copies of a shader that the corpus has all get the same namespace.
			if space := regexp.MustCompile(`namespace .*`).FindString(text); !spaces[space] {
				spaces[space] = true
				project.WriteString(text)
			}
		}
	}
	fmt.Printf("%d sets of scripts for %d shaders\n", len(paths), shaders)
	write("all-in-one-project.cs", project.String())
	for _, version := range []string{"2022.3", "6000.5"} {
		for _, build := range []string{"editor", "player"} {
			var alone, together share
			verdicts, last := bindScripts(t, version, build, paths), len(paths)-1
			for _, path := range paths[:last] {
				alone.add(filepath.Base(path), verdicts[path])
			}
			together.add(filepath.Base(paths[last]), verdicts[paths[last]])
			alone.require(t, fmt.Sprintf("Unity %s, %s, sets that bind", version, build), 100)
			together.require(t, fmt.Sprintf("Unity %s, %s, all in one project", version, build), 100)
		}
	}
}
