package shaderport_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/synth"
)

// BenchmarkConvert is for profiles: after the first round, it finds its files written already.
func BenchmarkConvert(b *testing.B) {
	dir := b.TempDir()
	paths := []string{"examples/BlackHole.shader", "examples/HeatHaze.shader"}
	for _, shape := range synth.Shapes {
		path := filepath.Join(dir, strings.Fields(shape.Name)[0]+".shader")
		if err := os.WriteFile(path, []byte(shape.Shader("Long", 5000)), 0o666); err != nil {
			b.Fatal(err)
		}
		paths = append(paths, path)
	}
	for _, target := range []shaderport.Target{shaderport.GLSL, shaderport.WGSL, shaderport.Kage, shaderport.URP, shaderport.Builtin, shaderport.Web} {
		for _, path := range paths {
			b.Run(string(target)+"/"+strings.TrimSuffix(filepath.Base(path), ".shader"), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					results, err := shaderport.Convert(b.Context(), []string{path}, shaderport.ConvertOptions{Targets: []shaderport.Target{target}, OutDir: dir})
					if err != nil || !results[0].Status.Good() {
						b.Fatal(err, results)
					}
				}
			})
		}
	}
}
