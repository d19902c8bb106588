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
	"github.com/shaderport/shaderport/ir"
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

// scriptRequests takes a shader for a variant of itself, in both pipelines. Where it can, it adds a request that uses every option.
func scriptRequests(r row) (requests []script.Request) {
	plain := script.Request{Name: strings.TrimSuffix(filepath.Base(r.path), ".shader"), Folder: filepath.Dir(r.path)}
	for variant := range 3 {
		options := r.options()
		options.Variant = variant
		if s, err := shaderport.Load(r.path, options); err == nil {
			plain.Shaders = append(plain.Shaders, s.IR)
		}
	}
	if plain.Shaders == nil {
		return nil
	}
	shader := plain.Shaders[0]
	plain.Original, plain.Variant, plain.Quad = shader.Name, shader.Name+" (variant)", !shader.Passes[0].Mesh.FullScreen()
	full := plain
	full.Folder += "/full"
	values := map[string][]float64{}
	for _, p := range shader.Properties {
		if values[p.Name] = []float64{1}; p.Type == "vector" {
			full.Anchors = append(full.Anchors, p.Name)
		} else if p.Type == "float" && p.Attributes == nil {
			full.Phases = append(full.Phases, p.Name)
		}
	}
	for _, pass := range shader.Passes {
		inputs := map[string]string{}
		for _, sampler := range pass.Program.Usage().Samplers {
			if sampler.Texture.Role == ir.MaterialTexture {
				inputs[sampler.Texture.Name] = "source"
			}
		}
		full.Steps = append(full.Steps, script.Step{Pass: pass.Index, Scale: 0.5, Values: values, Inputs: inputs}, script.Step{Pass: pass.Index})
	}
	for _, request := range []script.Request{plain, full} {
		for _, request.URP = range []bool{false, true} {
			requests = append(requests, request)
		}
	}
	return requests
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
	shaders := 0
	for _, r := range scriptedRows(t) {
		requests := scriptRequests(r)
		shaders += min(len(requests), 1)
		for _, request := range requests {
			files, diagnostics := script.Generate(request)
			if files == nil {
				t.Errorf("%s: %v", r.path, diagnostics)
				continue
			}
			text := oneFile(files)
			write(files[0].Name, text)
			project.WriteString(text)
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
