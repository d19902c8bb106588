package shaderport

import (
	"maps"
	"slices"

	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/validator/scene"
)

// exportInputs writes each picture that a draw reads as <stem>.<texture>.png, and returns the paths.
func exportInputs(stem string, d scene.Draw) (paths []string, err error) {
	pictures := d.Inputs()
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		path := stem + "." + name + ".png"
		if err := files.WritePNG(path, pictures[name]); err != nil {
			return paths, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}
