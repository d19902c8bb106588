package shaderport

import (
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/shaderport/shaderport"

func goList(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestImportsRunOneWay(t *testing.T) {
	levels := map[string]int{"diag": 0, "internal/files": 0, "internal/gifs": 0, "ir": 1, "parser": 2, "backends": 2, "backends/unity": 3, "validator": 3, "": 4, "report": 5, "preview": 5, "shaderporttest": 5, "cmd": 6, "internal": 7}
	part := func(path string) string {
		path = strings.TrimPrefix(strings.TrimPrefix(path, module), "/")
		if _, listed := levels[path]; !listed {
			path, _, _ = strings.Cut(path, "/")
		}
		if _, listed := levels[path]; !listed {
			t.Fatalf("%s has no level", path)
		}
		return path
	}
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if !strings.HasPrefix(imported, module) {
				continue
			}
			if from, to := part(paths[0]), part(imported); from != to && levels[to] >= levels[from] {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestTheCommandLinksNoGPUCode(t *testing.T) {
	if deps := goList(t, "-deps", "./cmd/shaderport"); strings.Contains(deps, "/purego") || strings.Contains(deps, "/ebiten/") {
		t.Error("cmd/shaderport depends on purego or Ebitengine")
	}
}
