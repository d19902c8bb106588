package shaderport

import (
	"cmp"
	"io/fs"
	"runtime/debug"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/scenefile"
)

// Shader is one variant of a shader file, with its scene. It is safe for concurrent use.
type Shader struct {
	Path     string
	IR       *ir.Shader
	Warnings diag.List
	options  Options    // with the scene file merged in
	file     *sceneFile // nil if there is none
}

// Load reads a .shader file or a bare .hlsl one. The error is a diag.List or a UsageError.
// It keeps the pictures in Options.Textures, so do not change those while the shader is in use.
func Load(path string, options Options) (*Shader, error) {
	if err := cmp.Or(options.validate(nil), options.validateSources()); err != nil {
		return nil, err
	}
	s, diagnostics := load(path, options.clone())
	if s == nil {
		return nil, diagnostics
	}
	if err := options.requireKnownNames([]*Shader{s}); err != nil {
		return nil, err
	}
	return s, nil
}

// LoadFS is Load, with Options.FS set: the shader, its includes and its scene all come from there.
func LoadFS(tree fs.FS, path string, options Options) (*Shader, error) {
	options.FS = tree
	return Load(path, options)
}

// load reads a shader, in the case of its scene file that the options pick.
func load(path string, options Options) (s *Shader, diagnostics diag.List) {
	defer containPanic(path, &diagnostics)
	file, problem := scenefile.Read(path, options.Scene, options.Options)
	switch {
	case problem != nil:
		return nil, diag.List{problem}
	case file == nil && options.Case != "" && options.Case != scenefile.DefaultCase:
		return nil, diag.List{diag.At(diag.BadSetting, diag.Location{File: path}, "there is no case %q, since the shader has no scene file", options.Case)}
	case file == nil:
		return loadResolved(path, options)
	}
	loaded, diagnostics := (&sceneFile{file, options}).loadCase(path, options.Case)
	if loaded == nil {
		return nil, diagnostics
	}
	if misnamed := file.Verify(loaded.IR, loaded.options.Options); misnamed != nil {
		return nil, append(diagnostics, misnamed...)
	}
	return loaded, diagnostics
}

// loadResolved reads a shader, and no scene file.
func loadResolved(path string, options Options) (s *Shader, diagnostics diag.List) {
	defer containPanic(path, &diagnostics)
	if options.ColorSpace != "" {
		options.Linear, options.ColorSpace = options.ColorSpace == LinearSpace, ""
	}
	shader, diagnostics := parser.Load(path, options.Options)
	if shader == nil {
		return nil, diagnostics
	}
	return &Shader{Path: path, IR: shader, Warnings: diagnostics, options: options}, diagnostics
}

// containPanic turns a bug into an error of the one file that met it.
func containPanic(path string, diagnostics *diag.List) {
	switch r := recover().(type) {
	case nil:
	case *diag.Diagnostic:
		diagnostics.Add(r)
	default:
		stack := strings.Split(string(debug.Stack()), "\n")
		for i := len(stack) - 1; i >= 0; i-- {
			if strings.HasPrefix(stack[i], "panic(") {
				stack = stack[i+2 : min(len(stack), i+8)]
				break
			}
		}
		diagnostics.Add(diag.At(diag.Internal, diag.Location{File: path}, "shaderport has a bug: %v\n%s", r, strings.Join(stack, "\n")).
			WithHint("please report it, with the shader"))
	}
}

// Translate returns a translation of each pass, or nil if the diagnostics include an error.
func (s *Shader) Translate(target Target) (translations []*backends.Translation, diagnostics diag.List) {
	defer containPanic(s.Path, &diagnostics)
	if err := s.options.validate([]Target{target}); err != nil {
		return nil, diag.List{s.problem(diag.BadSetting, err)}
	} else if backendOf[target] == nil {
		return nil, diag.List{s.problem(diag.BadSetting, usageErrorf("%s is not one language, so only Convert writes it", target))}
	}
	var all []*backends.Translation
	for _, pass := range s.IR.Passes {
		t, found := backendOf[target](s.IR, pass)
		all = append(all, t)
		diagnostics.Add(found...)
	}
	if diagnostics.Errors() > 0 {
		return nil, diagnostics
	}
	return all, diagnostics
}

// problem returns err as a diagnostic: itself if it is one, or else one about the whole file.
func (s *Shader) problem(code diag.Code, err error) *diag.Diagnostic {
	if d, ok := err.(*diag.Diagnostic); ok {
		return d
	}
	return diag.At(code, diag.Location{File: s.Path}, "%v", err)
}

func (s *Shader) scene() (*scene.Scene, error) {
	o := s.options
	set, err := scene.New(s.IR, scene.Settings{
		Width: o.Width, Height: o.Height, Time: o.Time, Values: o.Values, Textures: o.Textures, VertexColor: o.VertexColor, Camera: o.camera,
	})
	if err != nil {
		return nil, UsageError(err.Error())
	}
	return set, nil
}
