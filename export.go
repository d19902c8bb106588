package shaderport

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/scenefile"
)

// exportInputs writes each picture that a draw reads as <stem>.<texture>.png, and its settings as <stem>.case.toml.
// It returns the paths, which are under dir, and writes over none of the sources.
func exportInputs(dir, stem string, d scene.Draw, sources files.Set) (paths []string, err error) {
	pathOf := func(name string) string { return filepath.Join(dir, stem+"."+name+".png") }
	pictures := d.Inputs()
	// With the usual suffix, it could replace the scene file beside the shader.
	settings := filepath.Join(dir, stem+".case.toml")
	wanted := []string{settings}
	for name := range pictures {
		wanted = append(wanted, pathOf(name))
	}
	slices.Sort(wanted)
	if i := slices.IndexFunc(wanted, sources.Has); i >= 0 {
		return nil, fmt.Errorf("%s is one of the inputs, so it is not overwritten", wanted[i])
	}
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		if err := files.Folder(dir).WritePNG(pathOf(name), pictures[name]); err != nil {
			return paths, err
		}
		paths = append(paths, pathOf(name))
	}
	text, err := scenefile.Describe(d, func(texture string) string { return filepath.Base(pathOf(texture)) })
	if err == nil {
		err = files.Folder(dir).Write(settings, text)
	}
	if err != nil {
		return paths, err
	}
	return append(paths, settings), nil
}
