package gohost_test

import (
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/backends/gohost"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/internal/testkit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func run(t *testing.T, dir string, environment []string, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env = dir, slices.Concat(os.Environ(), environment, []string{"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-buildvcs=false"})
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, printed)
	}
	return string(printed)
}

// newModule makes the module "game", with this module's requirements.
func newModule(t *testing.T) string {
	requirements := regexp.MustCompile(`(?m)^(module|tool) .*$`).ReplaceAllString(read(t, filepath.Join(testkit.Root(), "go.mod")), "")
	return filepath.Dir(testkit.Write(t, "go.mod", "module game\n"+requirements, "go.sum", read(t, filepath.Join(testkit.Root(), "go.sum"))))
}

// convert returns the Go files that it wrote.
func convert(t *testing.T, options shaderport.ConvertOptions, paths ...string) (generated []string) {
	t.Helper()
	options.Targets = []shaderport.Target{shaderport.Kage}
	results, err := shaderport.Convert(t.Context(), paths, options)
	must(t, err)
	for _, r := range results {
		must(t, r.Diagnostics.Err())
		generated = append(generated, slices.DeleteFunc(r.Outputs, func(path string) bool { return filepath.Ext(path) != ".go" })...)
	}
	return generated
}

func constructors(t *testing.T, paths ...string) (names []string) {
	for _, path := range paths {
		for _, found := range regexp.MustCompile(`(?m)^func (New.*)\(\)`).FindAllStringSubmatch(read(t, path), -1) {
			names = append(names, found[1])
		}
	}
	return names
}

func shaderWith(name, properties, code string) string {
	return "Shader \"" + name + "\" { Properties { " + properties + " } SubShader { Pass { CGPROGRAM\n" +
		"#pragma vertex vert_img\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n" + code + "\nENDCG } } }"
}

var plainShader = shaderWith("Plain", "", "// `quoted`\nfloat4 frag() : SV_Target { return 1; }")

func TestAwkwardNamesMakeOnePackage(t *testing.T) {
	dir := newModule(t)
	own := "package effects\n\ntype Mine struct{}\n\nvar _ Effect = NewAB()\n"
	must(t, files.Write(filepath.Join(dir, "kage", "main.go"), []byte(own)))
	sources := []string{
		"text.shader", shaderWith("*/ ` \\ //go:embed x", `_A ("`+strings.Repeat("word ", 18)+"+build ignore \r\u2028\ufeff */ ``"+`", Range(0, 1)) = 1e39
			_a ("", Float) = 1 Keywords ("", Float) = 1 _1 ("", Int) = 2`,
			"float _A, _a, Keywords; int _1; float4 frag() : SV_Target { return _A + _a + Keywords + _1; }"),
		"sizes.shader", shaderWith("Sizes", "", `#pragma multi_compile FEW MANY
			#if FEW
			float _Taps[2];
			#else
			float _Taps[3];
			#endif
			float4 frag() : SV_Target { return _Taps[1]; }`),
		"nested.shader", shaderWith("Nested", "", `#pragma multi_compile _ A a b/../../c
			#if A
			#pragma multi_compile _ INNER
			#endif
			float4 frag() : SV_Target { return 1; }`),
	}
	for _, name := range []string{
		"a-b", "a_b", "A B", "NewAB", "x_test", "x_linux", "x_windows_arm64.1", "x-test", "_hidden", "-dash", "it's [a];`", "con", "3d", "水", "%s",
		"main", "Mine", "Camera", "shaderport", "Post Effects/a", "type/a", "internal/a", "水/a", "main/a",
	} {
		sources = append(sources, name+".shader", plainShader)
	}
	folder := filepath.Dir(testkit.Write(t, sources...))
	options := shaderport.ConvertOptions{OutDir: dir, AllVariants: true}
	generated := convert(t, options, folder)
	generated = append(generated, convert(t, options, testkit.Write(t, "aB.shader", plainShader), testkit.Write(t, ".dot.shader", plainShader))...)
	generated = append(generated, convert(t, options, testkit.Write(t, "Ab.shader", plainShader))...)

	built := run(t, dir, nil, "go", "list", "-f", `{{$dir := .Dir}}{{range .GoFiles}}{{$dir}}/{{.}}{{"\n"}}{{end}}`, "./...")
	before := map[string]string{}
	for _, path := range generated {
		before[path] = read(t, path)
		if formatted, err := format.Source([]byte(before[path])); err != nil || string(formatted) != before[path] {
			t.Errorf("gofmt would change %s: %v", path, err)
		}
		if !strings.Contains(filepath.ToSlash(built), filepath.ToSlash(path)+"\n") {
			t.Errorf("Go does not build %s", path)
		}
	}
	run(t, dir, nil, "go", "vet", "./...")
	if read(t, filepath.Join(dir, "kage", "main.go")) != own {
		t.Error("the user's file was replaced")
	}
	for _, path := range convert(t, options, folder) {
		if diff := cmp.Diff(before[path], read(t, path)); diff != "" {
			t.Errorf("a second run changes %s:\n%s", path, diff)
		}
	}
}

func BenchmarkBind(b *testing.B) {
	shader, err := shaderport.Load(filepath.Join(testkit.Root(), "examples", "HeatHaze.shader"), shaderport.Options{})
	if err != nil {
		b.Fatal(err)
	}
	translations, _ := shader.Translate(shaderport.Kage)
	pass := gohost.Pass{Shader: "HeatHaze", Stem: "HeatHaze", Alone: true, Variants: []gohost.Variant{{Stem: "HeatHaze", Translation: translations[0]}}}
	packages := gohost.Packages{Root: b.TempDir()}
	for b.Loop() {
		if _, err := packages.Bind(pass); err != nil {
			b.Fatal(err)
		}
	}
}

func TestPackageNames(t *testing.T) {
	shader, other := testkit.Write(t, "a.shader", plainShader), testkit.Write(t, "b.shader", plainShader)
	t.Chdir(t.TempDir())
	t.Setenv("GOPACKAGE", "main")
	want := func(name string, options shaderport.ConvertOptions, path string) {
		t.Helper()
		convert(t, options, path)
		all, _ := filepath.Glob(filepath.Join(options.OutDir, "kage", "*.go"))
		for _, path := range all {
			if !strings.Contains(read(t, path), "\npackage "+name+"\n") {
				t.Errorf("%s is not in package %s", path, name)
			}
		}
	}
	want("kage", shaderport.ConvertOptions{OutDir: "."}, shader) // a folder under the one that go generate runs in
	want("fx", shaderport.ConvertOptions{OutDir: ".", GoPackage: "fx"}, other)
	want("fx", shaderport.ConvertOptions{OutDir: "."}, shader)
	t.Chdir("kage")
	t.Setenv("GOPACKAGE", "effects_test")
	want("effects", shaderport.ConvertOptions{OutDir: ".."}, shader)
}
