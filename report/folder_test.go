package report

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/testkit"
)

func TestSaveReplacesOnlyAnEarlierPage(t *testing.T) {
	dir := filepath.Dir(testkit.Write(t, "notes.txt", "mine", "site/index.html", "mine", "empty/index.html", "", "folder/index.html/a", "mine"))
	for _, file := range []string{"first.shader", "second.shader"} {
		path, err := Page{Results: []shaderport.Result{passed(file, shaderport.GLSL, nil)}}.Save(dir)
		if text, _ := os.ReadFile(path); err != nil || !strings.Contains(string(text), file) {
			t.Fatalf("the page lacks %s: %v", file, err)
		}
	}
	if err := errors.Join(os.Mkdir(filepath.Join(dir, "link"), 0o777), os.Symlink("../gone", filepath.Join(dir, "link", "index.html"))); err != nil {
		t.Fatal(err)
	}
	for _, taken := range []string{"site", "empty", "folder", "link", "notes.txt"} {
		if _, err := (Page{}).Save(filepath.Join(dir, taken)); err == nil {
			t.Errorf("a page was saved in %s", taken)
		}
	}
	for _, name := range []string{"notes.txt", "site/index.html", "folder/index.html/a"} {
		if text, err := os.ReadFile(filepath.Join(dir, name)); string(text) != "mine" {
			t.Errorf("%s now holds %q: %v", name, text, err)
		}
	}
}
