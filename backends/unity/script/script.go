// Package script writes the C# that makes a Unity variant run, and an editor command that moves materials over to it.
// docs/scripts.md says how the scripts are used.
package script

import (
	"embed"
	"fmt"
	"strings"
	"sync"
	"text/template"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// Request describes one variant.
type Request struct {
	Name     string       // the variant's file name, less its extension; any text
	Folder   string       // where it lies in the output, with slashes; it tells apart variants that share both names
	Original string       // the original's ShaderLab name; "" if it has none, and so no materials
	Variant  string       // the variant's ShaderLab name
	Shaders  []*ir.Shader // the variant, loaded: the default first, then with other keywords, so that every uniform is seen

	URP       bool // else Built-in
	Quad      bool // drawn on a mesh in the scene; else a full-screen effect
	Billboard bool // the quad was a post effect, so it faces the camera by default

	Steps           []Step               // of a full-screen effect; nil if nobody gave an order
	Anchors, Phases []string             // what follows a Transform, and what is fed with wrapped time
	Values          map[string][]float64 // defaults for the fields, in place of the shader's
}

// Step is one draw of a full-screen effect. It means what a step of a scene's chain does.
type Step struct {
	Pass          int // as ir.Pass.Index counts
	Output        string
	Width, Height int               // 0 for the screen's size times Scale
	Scale         float64           // 0 for 1
	Inputs        map[string]string // "source" or an earlier Output, by the variant's name for the texture that reads it
	Values        map[string][]float64
}

// File is one script.
type File struct {
	Name string // ends in .cs, and starts at the shader's folder, with slashes
	Text string
}

// IsGenerated reports whether a script's text starts with the banner in templates/shared.tmpl.
func IsGenerated(text string) bool {
	return strings.HasPrefix(strings.TrimPrefix(text, "\ufeff"), "// Written by shaderport ")
}

// Generate returns the scripts, the main one first, or nil if the diagnostics include an error.
func Generate(r Request) ([]File, diag.List) {
	s := &script{Request: r, reads: readsOf(r.Shaders, r.Quad), idOf: map[string]string{}, fieldOf: map[string]*field{}}
	s.nameClass()
	s.addProperties()
	s.addUniforms()
	s.addKeywordSets()
	s.addAnchors()
	s.addPhases()
	if !r.Quad {
		s.addConstants()
		s.planChain()
		s.followTargetSize()
	}
	if s.diagnostics.Errors() > 0 {
		return nil, s.diagnostics
	}
	return s.files(), s.diagnostics
}

// script is what the templates read.
type script struct {
	Request
	Namespace, Class string
	Fields           []*field
	Enums            []enum
	IDs              []id
	Constants        []string // calls that set what never changes
	Followers        []*field // those with an anchor
	Chain            chain

	reads       reads
	members     names
	idOf        map[string]string // by setting
	fieldOf     map[string]*field // by setting
	diagnostics diag.List
}

// id is a cached Shader.PropertyToID.
type id struct{ Name, Setting string }

// ID returns the member that holds a setting's id, and declares it if it is new.
func (s *script) ID(setting string) string {
	if s.idOf[setting] == "" {
		s.idOf[setting] = s.members.take(pascal(setting) + "Id")
		s.IDs = append(s.IDs, id{s.idOf[setting], setting})
	}
	return s.idOf[setting]
}

func (s *script) report(code diag.Code, format string, args ...any) *diag.Diagnostic {
	var where diag.Location
	if shader := s.Shaders[0]; len(shader.Passes) > 0 {
		where.File = shader.Files.Locate(shader.Passes[0].Pos).File
	}
	d := diag.At(code, where, format, args...)
	s.diagnostics.Add(d)
	return d
}

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{"quote": quote, "join": strings.Join, "menu": menuPath}
	return template.Must(template.New("").Funcs(funcs).ParseFS(templateFiles, "templates/*"))
})

// Prepare reads the templates, which the first Generate would otherwise wait for.
func Prepare() { templates() }

func (s *script) files() (files []File) {
	add := func(name, form string) {
		var text strings.Builder
		if err := templates().ExecuteTemplate(&text, form+".cs.tmpl", s); err != nil {
			panic(fmt.Sprint("a script's template is wrong: ", err))
		}
		files = append(files, File{name + ".cs", strings.ReplaceAll(text.String(), "\r", "")})
	}
	switch {
	case s.Quad:
		add(s.Class, "quad")
	case s.URP:
		add(s.Class, "feature")
		if s.Followers != nil {
			add(s.Class+"Anchors", "anchors")
		}
	default:
		add(s.Class, "camera")
	}
	if s.Original != "" && s.Original != s.Variant {
		add("Editor/"+s.Class+".Materials", "materials") // the dot keeps it apart from every class's own file
	}
	return files
}
