// Package unity moves a shader between Unity's pipelines, and between the full screen and a quad. It edits the source,
// so that comments, layout, macros and every branch of an #if survive.
package unity

import (
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
)

// Pipeline is a set of Unity's headers, with the engine that feeds them.
type Pipeline string

const (
	Builtin Pipeline = "builtin"
	URP     Pipeline = "urp"
	postFX  Pipeline = "pp" // Post Processing v2, which is only read
)

func (p Pipeline) String() string {
	return map[Pipeline]string{Builtin: "Built-in", URP: "URP", postFX: "Post Processing"}[p]
}

// QuadDistance is how far from the camera a quad is taken to be when it becomes a full-screen effect.
// rules/screen.hlsl has the same number.
const QuadDistance = 6

// Request asks for one variant.
type Request struct {
	Path     string
	Load     parser.Options
	Original *ir.Shader // what Path gives with those options
	Root     string     // the folder whose layout the files keep, in full
	To       Pipeline
	As       parser.Geometry // "" keeps the form that the shader has
}

// Variant is a shader for another pipeline, or in another form. Its passes are the original's, in the same order.
type Variant struct {
	Name, Text string
	Includes   []Include
	FullScreen bool
	Reshaped   bool              // it is full screen and the original is not, or the reverse
	Renamed    map[string]string // the new name of a uniform or a texture
	Loaded     []*ir.Shader      // what it gives with the request's options, and then enough others to have had each keyword on

	request     *Request
	overlay     map[string]string
	dropsPasses bool
}

// Include is one of the author's includes, converted.
type Include struct {
	Path string // under Request.Root, with slashes
	Text string
}

// port is one conversion under way. It gives up by panicking with a *diag.Diagnostic.
type port struct {
	Request
	Variant
	*program
	from         Pipeline
	wasScreen    bool
	sources      []string          // the original's names for a post effect's picture
	stage        screenStage       // zero if the mesh stays the same
	oldQuad      screenStage       // the one that an earlier conversion gave the shader, if it has been taken out
	library      library           // what the author's includes of Unity's headers gave
	rules        library           // how to say those things in the new pipeline
	offered      map[string]bool   // our headers for what the new pipeline has
	own          map[string]bool   // the global names that the author declares
	effects      map[string]bool   // the original's functions that have any; nil until hasEffects is asked
	ownFunctions map[string]string // the new name of each of the author's
	carried      map[string]string
	buffer       []string // the declarations that go before all of the author's code
	notes        diag.List
}

// Convert returns nil if the diagnostics include an error.
func Convert(request Request) (*Variant, diag.List) {
	if !parser.IsShaderLab(request.Path) {
		return nil, diag.List{diag.At(diag.UnsupportedByTarget, diag.Location{File: request.Path}, "Unity needs a .shader file, and this is bare HLSL").
			WithHint("put the function in a Pass, and convert that")}
	}
	p := &port{Request: request, Variant: Variant{Renamed: map[string]string{}}, carried: map[string]string{}}
	diagnostics := parser.Read(request.Path, request.Load, p.run)
	if diagnostics.Errors() > 0 {
		return nil, diagnostics
	} else if problem := p.compile(); problem != nil {
		return nil, diag.List{problem}
	}
	return &p.Variant, p.notes
}

func (p *port) run(source *parser.Source) {
	p.program, p.sources = p.read(source), p.textures(ir.SourceTexture)
	p.chooseForm()
	if p.movesVertices() {
		p.stage = stageFor(p.To, p.FullScreen)
	}
	p.openLibraries()
	if p.from != p.To || p.movesVertices() {
		p.requireInputs()
		p.undoQuad()
		p.unwrapDeclarations()
		p.useSamplerType()
		p.renameClashes()
		p.markParameters()
		p.useProjectionFunction()
		p.dropSourceTiling()
		p.rebuildVertexStage()
		p.translateAll()
		p.convertTextures()
		p.unmarkParameters()
		if p.To == URP {
			p.useScreenPositions()
			p.addStereo()
			p.gatherUniforms()
		}
		p.refuseLeftovers()
		p.writePrelude()
		p.editShaderLab()
	}
	p.keepAllKeywords()
	p.rename()
	p.Includes = p.placeIncludes()
	p.Text = p.main.text.String()
}

func (p *port) chooseForm() {
	// Geometry that a Built-in script draws from vertex IDs is no post effect, unless it reads the source and no camera places it.
	p.wasScreen = slices.ContainsFunc(p.Original.Passes, func(pass *ir.Pass) bool {
		if pass.Program.Vertex.Input(ir.VertexID) != nil && pass.Mesh == ir.BlitQuad {
			return p.Request.Load.Geometry == parser.FullScreen
		}
		return pass.Mesh.FullScreen() && (pass.Mesh != ir.VertexIDs || p.pipeline() == URP || len(p.sources) > 0)
	})
	p.from, p.FullScreen = p.pipeline(), p.As == parser.FullScreen || p.As == "" && p.wasScreen
	p.Reshaped = p.FullScreen != p.wasScreen
	kind, other := "a shader for meshes", parser.FullScreen
	if p.wasScreen {
		kind, other = "a post effect", parser.OnQuad
	}
	if p.Request.Load.Geometry == "" {
		p.notes.Add(diag.At(diag.TakenFor, diag.Location{File: p.Path}, "this was taken for %s; if it is not, pass --geometry %s", kind, other))
	}
	if p.Reshaped && len(p.Original.Passes) > 1 {
		panic(p.refusal(p.Original.Passes[1].Pos, "only a shader of one pass can change its form, and this is a second").WithHint("choose one with --pass"))
	}
}

// movesVertices reports whether the vertex stage is given another mesh.
func (p *port) movesVertices() bool {
	switch {
	case p.Reshaped || p.FullScreen && p.from != p.To:
		return true
	case p.To == URP: // URP 12 drew a mesh, and called the source _MainTex
		return p.FullScreen && (slices.ContainsFunc(p.Original.Passes, func(pass *ir.Pass) bool { return pass.Mesh != ir.VertexIDs }) ||
			slices.ContainsFunc(p.sources, func(name string) bool { return name != blitTexture }))
	}
	return false
}

// textures lists those of a role that the original samples.
func (p *port) textures(role ir.Role) (names []string) {
	for _, pass := range p.Original.Passes {
		for _, s := range pass.Program.Usage().Samplers {
			if s.Texture.Role == role && !slices.Contains(names, s.Texture.Name) {
				names = append(names, s.Texture.Name)
			}
		}
	}
	return names
}

// refusal is the error for what the new pipeline or form cannot express.
func (p *port) refusal(pos diag.Pos, format string, args ...any) *diag.Diagnostic {
	return p.Files.New(diag.UnsupportedByTarget, pos, format, args...)
}

// warn says what a person must know or do, because the pipelines differ.
func (p *port) warn(pos diag.Pos, hint, format string, args ...any) {
	p.notes.Add(p.Files.New(diag.PipelineDiffers, pos, format, args...).WithHint(hint))
}
