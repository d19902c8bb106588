package shaderport

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/scenefile"
)

// exportInputs writes each picture that a draw reads as <stem>.<texture>.png, and its settings as <stem>.case.toml.
// It returns the paths.
func exportInputs(stem string, d scene.Draw) (paths []string, err error) {
	pathOf := func(name string) string { return stem + "." + name + ".png" }
	pictures := d.Inputs()
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		if err := files.WritePNG(pathOf(name), pictures[name]); err != nil {
			return paths, err
		}
		paths = append(paths, pathOf(name))
	}
	// With the usual suffix, it could replace the scene file beside the shader.
	settings := stem + ".case.toml"
	text, err := scenefile.Describe(d, func(texture string) string { return filepath.Base(pathOf(texture)) })
	if err == nil {
		err = files.Write(settings, text)
	}
	if err != nil {
		return paths, err
	}
	return append(paths, settings), nil
}
