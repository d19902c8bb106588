package parser

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/unity"
)

// include finds a file as Unity does. Our own header stands in for one of Unity's that is not found.
func (l *loader) include(name string, from *diag.File, pos diag.Pos) (diag.File, *diag.Diagnostic) {
	name = strings.ReplaceAll(name, `\`, "/")
	isUnity := unity.Owns(name)
	if from.Path != "" || len(l.IncludeDirs) > 0 && isUnity {
		if file, found := l.locate(name, from.Path, isUnity); file != nil {
			return l.read(file, found, from.Library || isUnity)
		}
	}
	if header, ok := unity.Header(name); ok {
		return header, nil
	}
	if isUnity {
		return diag.File{}, unity.ExplainHeader(l.files, name, pos)
	}
	return diag.File{}, l.files.New(diag.MissingInclude, pos, "cannot find %s beside this file or in the project", diag.Quote(name)).
		WithHint("files outside the project, " + l.projectName() + ", are not read; add any other folder with -I")
}

// projectName avoids a path of nothing but dots, which says little in a sentence.
func (l *loader) projectName() string {
	dir := l.project.folders[0].dir
	if shown := l.shown(dir); strings.Trim(shown, `./\`) != "" {
		return shown
	} else if dir == "." {
		return "the root of the file system that was given"
	}
	return dir
}

func (l *loader) locate(name, beside string, isUnity bool) (fs.File, string) {
	var candidates []string
	if beside != "" {
		candidates = append(candidates, filepath.Join(filepath.Dir(beside), name))
	}
	top, rest, _ := strings.Cut(name, "/")
	rooted := strings.EqualFold(top, "Assets") || strings.EqualFold(top, "Packages")
	for i, f := range l.project.folders {
		candidates = append(candidates, filepath.Join(f.dir, name))
		if rooted && (i > 0 || !isUnity) { // the folder may be the inside of Assets or Packages
			candidates = append(candidates, filepath.Join(f.dir, rest))
		}
	}
	if file, found := l.firstOf(candidates, !isUnity || len(l.IncludeDirs) > 0); file != nil || !rooted || isUnity && len(l.IncludeDirs) == 0 {
		return file, found
	}
	return l.firstOf(l.relocated(name, beside), true)
}

// relocated lists where a path under Assets or Packages may be when the folders are not laid out as Unity sees them.
func (l *loader) relocated(name, beside string) (candidates []string) {
	if parts := strings.SplitN(name, "/", 3); len(parts) == 3 && strings.EqualFold(parts[0], "Packages") {
		if dir := l.project.packageDir(parts[1]); dir != "" {
			candidates = append(candidates, filepath.Join(dir, parts[2]))
		}
	}
	// The project may be a folder that lies inside Assets, or may hold one further down.
	for dir := beside; beside != "" && dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		candidates = append(candidates, filepath.Join(dir, name))
	}
	return candidates
}

func (l *loader) firstOf(candidates []string, anyCase bool) (fs.File, string) {
	for _, ignoreCase := range []bool{false, true} {
		for _, name := range candidates {
			if ignoreCase && !anyCase {
				break
			}
			if file, found := l.project.open(name, ignoreCase); file != nil {
				return file, found
			}
		}
	}
	return nil, ""
}

func (l *loader) read(file fs.File, path string, library bool) (diag.File, *diag.Diagnostic) {
	included := diag.File{Name: l.shown(path), Path: path, Library: library}
	if text, known := l.texts[path]; known {
		file.Close()
		included.Text = text
		return included, nil
	}
	text, problem := readText(file, included.Name, l.encoding)
	if included.Text = text; problem == nil {
		l.texts[path] = text
	}
	return included, problem
}

// shown spells an absolute path the way that the shader's own was given.
func (l *loader) shown(path string) string {
	rel, err := filepath.Rel(filepath.Dir(l.path), path)
	if err != nil {
		return path
	}
	return filepath.Join(filepath.Dir(l.name), rel)
}
