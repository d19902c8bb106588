package parser

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/shaderport/shaderport/diag"
)

func textFile(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func including(name string) string { return shader("", program(`#include "`+name+`"`, "VALUE")) }

func TestAnFSHasTheRulesOfTheDisk(t *testing.T) {
	link := func(to string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(to), Mode: fs.ModeSymlink} }
	tree := fstest.MapFS{
		"game/Assets/fx/near.hlsl":   textFile("#define VALUE 1"),
		"game/Assets/lib/Far.hlsl":   textFile("#define VALUE 2"),
		"game/vendor/p/package.json": textFile(`{"name": "com.example.p"}`),
		"game/vendor/p/p.hlsl":       textFile("#define VALUE 3"),
		"extra/extra.hlsl":           textFile("#define VALUE 4"),
		"outside.hlsl":               textFile("#define VALUE 5"),
		"game/Assets/fx/in":          link("../lib"),
		"game/Assets/fx/out.hlsl":    link("../../../outside.hlsl"),
		"game/Assets/fx/loop.hlsl":   link("loop.hlsl"),
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	const path = "game/Assets/fx/a.shader"
	for name, want := range map[string]float64{
		"near.hlsl": 1, `..\\lib\\far.HLSL`: 2, "Assets/lib/Far.hlsl": 2, "in/Far.hlsl": 2, "Packages/com.example.p/p.hlsl": 3, "extra.hlsl": 4,
		"../../../outside.hlsl": 0, "../../../../../extra/extra.hlsl": 0, "out.hlsl": 0, "loop.hlsl": 0,
	} {
		for where, files := range map[string]fs.FS{"the disk": nil, "a map": tree, "os.DirFS": os.DirFS(dir)} {
			s, diagnostics := Load(path, Options{FS: files, IncludeDirs: []string{"extra"}, Overlay: map[string]string{path: including(name)}})
			if want == 0 && !diagnostics.Has(diag.MissingInclude) || want != 0 && (s == nil || red(s.Passes[0]) != want) {
				t.Errorf("%s in %s: want %g, and got %v", name, where, want, diagnostics)
			}
		}
	}
}

func TestAnFSHidesTheDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"v.hlsl": textFile("#define VALUE 1"), "b.shader": textFile(including("v.hlsl"))}); err != nil {
		t.Fatal(err)
	}
	here, _ := os.Getwd()
	options := Options{FS: fstest.MapFS{"a.shader": textFile(including("v.hlsl"))}, IncludeDirs: []string{here}}
	for path, want := range map[string]diag.Code{"a.shader": diag.MissingInclude, "b.shader": diag.Unreadable, filepath.Join(here, "b.shader"): diag.Unreadable} {
		if _, diagnostics := Load(path, options); !diagnostics.Has(want) {
			t.Errorf("%s: got %v", path, diagnostics)
		}
	}
}

func TestAnOverlayLiesOverTheDisk(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{"game/Assets/real.hlsl": textFile(`#include "hidden.hlsl"`), "game/Assets/Hidden.hlsl": textFile("#error")})
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	s := mustLoad(t, "game/Assets/new.shader", Options{Encoding: "gbk", Overlay: map[string]string{
		filepath.Join(dir, "game/Assets/new.shader"): shader(`_A ("色", Float) = 0`, program(`#include "real.hlsl"`, "VALUE")),
		"./game/Assets/Hidden.hlsl":                  "\ufeff#include \"../../beyond.hlsl\"\r\n",
		"beyond.hlsl":                                "#define VALUE 7",
	}})
	if got := red(s.Passes[0]); got != 7 || s.Properties[0].Label != "色" {
		t.Errorf("drew %g, with the label %s", got, s.Properties[0].Label)
	}
	var want []string
	for _, name := range []string{"game/Assets/new.shader", "game/Assets/real.hlsl", "game/Assets/Hidden.hlsl", "beyond.hlsl"} {
		want = append(want, filepath.Join(dir, name))
	}
	if got := s.Files.Paths(); !slices.Equal(got, want) {
		t.Errorf("read %q", got)
	}
}

// caseless finds files as Windows and macOS do.
type caseless struct{ tree fs.FS }

func (c caseless) Open(name string) (fs.File, error) { return c.tree.Open(trueCase(c.tree, name)) }

func TestAFileHasOneNameWhereCaseIsIgnored(t *testing.T) {
	s := mustLoad(t, "a.shader", Options{FS: caseless{fstest.MapFS{
		"a.shader":      textFile(shader("", program("#include \"Lib/Once.hlsl\"\n#include \"lib/once.HLSL\"", "value"))),
		"Lib/Once.hlsl": textFile("#pragma once\nstatic const float value = 3;"),
	}}})
	if got := s.Files.Paths(); !slices.Equal(got, []string{"a.shader", filepath.Join("Lib", "Once.hlsl")}) {
		t.Errorf("read %q", got)
	}
}
