package parser

import (
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/shaderlab"
)

// Source is a .shader file as it is written, for those who edit it.
type Source struct {
	Files     *diag.Files
	Main      *diag.File
	Lab       *shaderlab.Shader
	SubShader *shaderlab.SubShader // the one that Load takes
	loader    *loader
}

// Read calls work with a shader's source. Work may give up by panicking with a *diag.Diagnostic.
func Read(path string, options Options, work func(*Source)) diag.List {
	_, diagnostics := run(path, options, func(l *loader) {
		main := l.mainFile()
		shader := l.shaderLab(main)
		work(&Source{l.files, main, shader, l.subShader(shader, main), l})
	})
	return diagnostics
}

// Include finds a file as Load does, and adds it to Files. It returns nil if there is none.
func (s *Source) Include(name string, from *diag.File, pos diag.Pos) *diag.File {
	file, problem := s.loader.include(name, from, pos)
	if problem != nil && problem.Severity == diag.Error {
		return nil
	}
	file.IncludedAt = pos
	return s.Files.Add(file)
}
