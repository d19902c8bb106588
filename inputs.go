package shaderport

import (
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
)

// input is one shader file of a run.
type input struct {
	path   string
	folder string // the folder that was named, if it was found in one
	stem   string // its path under that folder, less the extension
	linked bool   // it was found in a folder, and is not a plain file
}

// stemFor returns the name that a pass's outputs and goldens share.
func (in input) stemFor(shader *ir.Shader, pass *ir.Pass) string {
	if shader.PassCount > 1 {
		return in.stem + "." + strconv.Itoa(pass.Index)
	}
	return in.stem
}

// findInputsIn lists the files that paths name, and the .shader files in the folders that they name.
func findInputsIn(tree files.Tree, paths []string) (inputs []input, err error) {
	seen := map[string]bool{}
	add := func(path, folder, under string, linked bool) {
		if abs := tree.Abs(path); !seen[abs] {
			seen[abs], inputs = true, append(inputs, input{path, folder, strings.TrimSuffix(under, filepath.Ext(under)), linked})
		}
	}
	for _, path := range tree.Expand(paths) {
		info, err := tree.Stat(path)
		if err != nil {
			return nil, usageErrorf("cannot read %s: %v", path, files.Cause(err))
		}
		if !info.IsDir() {
			add(path, "", filepath.Base(path), false)
			continue
		}
		found := false
		err = tree.Walk(path, func(under string, entry fs.DirEntry, err error) error {
			switch full := filepath.Join(path, under); {
			case err != nil:
				return err
			case entry.IsDir() && (parser.Ignored(entry.Name()) || isUnityCache(tree, full)):
				return fs.SkipDir
			case !entry.IsDir() && parser.IsShaderLab(under) && !parser.Ignored(entry.Name()):
				add(full, path, filepath.FromSlash(under), !entry.Type().IsRegular())
				found = true
			}
			return nil
		})
		if err != nil {
			return nil, usageErrorf("cannot search %s: %v", path, err)
		} else if !found {
			return nil, usageErrorf("there is no .shader file in %s", path)
		}
	}
	return inputs, nil
}

// leadsIntoProject judges a link that a search came upon. An error would quote whatever file it leads to.
func leadsIntoProject(link string, options parser.Options) bool {
	project := parser.OpenAssets(link, options)
	defer project.Close()
	if project.Has(link) {
		return true
	}
	target, err := filepath.EvalSymlinks(link) // it may be absolute, or lead to another of the folders
	return err == nil && options.FS == nil && project.Has(target)
}

// isUnityCache recognises a project's Library folder, which holds Unity's own shaders.
func isUnityCache(tree files.Tree, dir string) bool {
	return filepath.Base(dir) == "Library" && tree.Has(filepath.Join(dir, "..", "Assets"))
}
