// Package parser turns a .shader or a bare .hlsl file into IR.
package parser

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/preproc"
	"github.com/shaderport/shaderport/parser/shaderlab"
)

// Options choose one variant of a shader, and say where its includes are. The zero value is Unity's default.
type Options struct {
	IncludeDirs []string
	Defines     []string // NAME or NAME=VALUE
	Keywords    []string
	Variant     int    // steps each set of keywords on from its default by this many, unless Keywords has one of them
	Pass        string // a number or a name; "" for every pass that the camera draws
	SubShader   int    // counted from 1; 0 for the first that Unity would take
	Encoding    string
	Entry       string // of a bare file
	Platform    ir.Platform
	Linear      bool // the project's colour space, in place of gamma
	Geometry    Geometry

	// Values are the material's. Render state and keywords can depend on them.
	Values map[string][]float64
	// Samplers override how textures are sampled, by the texture's name.
	Samplers map[string]Sampling
	// Folder is the project of a shader that has none above it.
	Folder string

	// FS holds the shader, its includes and its scene, and every path here is one of its own. It is nil for the disk.
	FS fs.FS
	// Overlay has the UTF-8 text of files that are only in memory, by path.
	// Such a file hides a real one, and counts as inside the project wherever it is.
	Overlay map[string]string
}

// Tree returns where the options say that files are.
func (o *Options) Tree() files.Tree { return files.Tree{FS: o.FS, Overlay: o.Overlay} }

// Geometry says what a pass is drawn on. "" lets the pass decide.
type Geometry string

const (
	FullScreen Geometry = "fullscreen"
	OnQuad     Geometry = "quad"
)

type loader struct {
	Options
	name, path  string // of the main file: as it was given, and in full
	files       *diag.Files
	project     *project
	encoding    encoding.Encoding
	shader      *ir.Shader
	diagnostics diag.List
	work        int                          // see spend
	others      map[string]*shaderlab.Shader // that UsePass has named
	texts       map[string]string            // of the includes, by path, since each pass reads them again
	implied     []string                     // the keywords that the material turns on
}

// Load reads a shader. The result is nil if the diagnostics include an error.
func Load(path string, options Options) (*ir.Shader, diag.List) {
	return run(path, options, (*loader).load)
}

// Properties reads a .shader file's properties, and compiles none of its passes.
func Properties(path string, options Options) ([]ir.Property, diag.List) {
	shader, diagnostics := run(path, options, func(l *loader) { l.shaderLab(l.mainFile()) })
	if shader == nil {
		return nil, diagnostics
	}
	return shader.Properties, diagnostics
}

func run(path string, options Options, work func(*loader)) (*ir.Shader, diag.List) {
	l := &loader{Options: options, name: path, path: options.Tree().Abs(path), files: new(diag.Files), others: map[string]*shaderlab.Shader{}, texts: map[string]string{}}
	l.project = openProject(path, options)
	defer l.project.close()
	l.shader = &ir.Shader{Platform: cmp.Or(options.Platform, ir.OpenGL), Linear: options.Linear, Files: l.files}
	l.attempt(func() { work(l) })
	if l.diagnostics.Errors() > 0 {
		return nil, l.diagnostics
	}
	return l.shader, l.diagnostics
}

func (l *loader) attempt(work func()) {
	if d := diag.Catch(work); d != nil {
		l.diagnostics.Add(d)
	}
}

// must records a warning, and gives up on an error.
func (l *loader) must(d *diag.Diagnostic) {
	if d == nil {
		return
	}
	if d.Severity == diag.Error {
		panic(d)
	}
	l.diagnostics.Add(d)
}

func (l *loader) load() {
	if file := l.mainFile(); IsShaderLab(l.name) {
		l.passes(l.shaderLab(file), file)
	} else {
		l.standalone(file)
	}
}

func (l *loader) mainFile() *diag.File {
	var err error
	if l.encoding, err = Encoding(l.Encoding); err != nil {
		panic(diag.At(diag.BadSetting, diag.Location{File: l.name}, "%v", err))
	}
	opened, err := l.Tree().Open(l.name)
	if err != nil {
		panic(unreadable(l.name, err))
	}
	text, problem := readText(opened, l.name, l.encoding)
	l.must(problem)
	return l.files.Add(diag.File{Name: l.name, Path: l.path, Text: text})
}

func (l *loader) shaderLab(file *diag.File) *shaderlab.Shader {
	source, problem := shaderlab.Parse(l.files, file)
	l.must(problem)
	l.shader.Name, l.shader.Properties = source.Name, source.Properties
	l.implied = l.materialKeywords()
	return source
}

// IsShaderLab tells a .shader file from a bare one.
func IsShaderLab(path string) bool { return strings.EqualFold(filepath.Ext(path), ".shader") }

// standalone makes a full-screen pass of a file that has only a fragment function.
func (l *loader) standalone(file *diag.File) {
	l.shader.Name = strings.TrimSuffix(filepath.Base(l.name), filepath.Ext(l.name))
	pass := &ir.Pass{Pos: file.Base, Mesh: ir.ClipTriangle, State: ir.DefaultState()}
	pass.State.Cull, pass.State.DepthTest, pass.State.DepthWrite = ir.CullNone, ir.Always, false
	c := compilation{loader: l, pass: pass, standalone: true, regions: []preproc.Region{preproc.Whole(file)}}
	if c.compile() {
		l.describeTextures(pass, nil)
		l.shader.Passes = []*ir.Pass{pass}
	}
}

// value returns the first number of a material's value.
func (l *loader) value(name string) (float64, bool) {
	if p := l.shader.Property(name); p != nil {
		return l.valueOr(name, p.Default)
	}
	return l.valueOr(name, nil)
}

func (l *loader) valueOr(name string, fallback []float64) (float64, bool) {
	values := l.Values[name]
	if len(values) == 0 {
		values = fallback
	}
	if len(values) == 0 {
		return 0, false
	}
	return values[0], true
}
