package parser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/preproc"
	"github.com/shaderport/shaderport/parser/shaderlab"
	"github.com/shaderport/shaderport/parser/unity"
)

// subShader picks the SubShader to convert.
func (l *loader) subShader(source *shaderlab.Shader, file *diag.File) *shaderlab.SubShader {
	switch n := len(source.SubShaders); {
	case n == 0:
		panic(l.files.New(diag.UnsupportedFixedFunction, file.Base, "the shader has no SubShader of its own").WithHint("convert the shader that its Fallback names"))
	case l.SubShader > n:
		panic(diag.At(diag.BadSetting, diag.Location{File: l.name}, "there is no SubShader %d: the shader has %d", l.SubShader, n))
	case l.SubShader > 0:
		return source.SubShaders[l.SubShader-1]
	}
	for _, s := range source.SubShaders {
		if !unity.IsHDRP(s.Tags["renderpipeline"]) {
			return s
		}
	}
	panic(unity.RefuseHDRP(l.files, source.SubShaders[0].Pos))
}

func (l *loader) passes(source *shaderlab.Shader, file *diag.File) {
	sub := l.subShader(source, file)
	if len(sub.Passes) > maxPasses {
		panic(l.files.New(diag.Limit, sub.Passes[maxPasses].Pos, "this SubShader has more than %d passes", maxPasses))
	}
	var grabs, available []string
	grabbed, chosen := false, 0
	for index, p := range sub.Passes {
		if p.Grab != "" {
			grabs, grabbed = append(grabs, p.Grab), true
			continue
		}
		name := p.Name
		if p.Use != "" {
			name = p.Use[strings.LastIndexByte(p.Use, '/')+1:]
		}
		available = append(available, strings.TrimSpace(strconv.Itoa(index)+" "+name))
		purpose := unity.OffscreenPurpose(p.Tags["lightmode"])
		if p.Use != "" {
			purpose = unity.OffscreenPurpose(name)
		}
		switch {
		case l.Pass != "" && l.Pass != strconv.Itoa(index) && !strings.EqualFold(l.Pass, name):
		case l.Pass == "" && purpose != "":
			l.diagnostics.Add(l.files.New(diag.SkippedPass, p.Pos, "pass %d is left out: Unity draws it only for %s", index, purpose))
		case l.diagnostics.Has(diag.Limit):
		default:
			chosen++
			l.attempt(func() { l.pass(l.resolveUse(p, 0), &ir.Pass{Index: index, Pos: p.Pos, Grabs: grabbed}, grabs) })
			grabbed = false
		}
	}
	l.shader.PassCount = len(available)
	switch {
	case chosen == 0 && l.Pass != "":
		panic(diag.At(diag.BadSetting, diag.Location{File: l.name}, "there is no pass %s; the passes are: %s", diag.Quote(l.Pass), strings.Join(available, ", ")))
	case chosen == 0:
		panic(l.files.New(diag.UnsupportedFixedFunction, sub.Pos, "this SubShader has no pass that the camera draws").WithHint("choose a pass with --pass"))
	}
}

func (l *loader) pass(source *shaderlab.Pass, pass *ir.Pass, grabs []string) {
	var problem *diag.Diagnostic
	pass.Name, pass.LightMode = source.Name, source.Tags["lightmode"]
	pass.State, problem = source.State(l.value)
	l.must(problem)
	c := compilation{loader: l, pass: pass, regions: append(slices.Clone(source.Includes), source.Program)}
	switch {
	case source.Language == "GLSL":
		panic(l.files.New(diag.UnsupportedLanguage, source.Pos, "GLSLPROGRAM is not supported").WithHint("write the pass in HLSL"))
	case source.Language == "" && pass.State.ColorMask != "":
		panic(l.files.New(diag.UnsupportedFixedFunction, source.Pos, "this pass has no program, and fixed-function shading is not supported").
			WithHint("write it with a vertex and a fragment function; Unity's \"Show generated code\" gives a start"))
	case source.Language == "":
		c.regions = []preproc.Region{preproc.Whole(l.files.Add(unity.Preamble)), preproc.Whole(l.files.Add(unity.ColourlessPass))}
	case source.Language == "CG":
		c.regions = slices.Insert(c.regions, 0, preproc.Whole(l.files.Add(unity.Preamble)))
	}
	if c.compile() {
		pass.Mesh = l.mesh(pass, c.vertex)
		l.describeTextures(pass, grabs)
		l.shader.Passes = append(l.shader.Passes, pass)
	}
}

// resolveUse follows a UsePass to the pass that it names, in any shader of the project.
func (l *loader) resolveUse(p *shaderlab.Pass, depth int) *shaderlab.Pass {
	if p.Use == "" {
		return p
	}
	cut := max(strings.LastIndexByte(p.Use, '/'), 0)
	shaderName, passName := p.Use[:cut], strings.TrimPrefix(p.Use[cut:], "/")
	const maxDepth = 8
	if other := l.findShader(shaderName); other != nil && depth < maxDepth {
		for _, sub := range other.SubShaders {
			for _, q := range sub.Passes {
				if strings.EqualFold(q.Name, passName) || q.Use != "" && strings.HasSuffix(strings.ToLower(q.Use), "/"+strings.ToLower(passName)) {
					return l.resolveUse(q, depth+1)
				}
				if q.Bare { // Unity generates its passes, so they cannot be found by name
					return q
				}
			}
		}
	}
	panic(l.files.New(diag.MissingInclude, p.Pos, "no shader %s with a pass %s is in the project", diag.Quote(shaderName), diag.Quote(passName)).
		WithHint("add the folder that holds it with -I"))
}

func (l *loader) findShader(name string) (found *shaderlab.Shader) {
	if found, known := l.others[name]; known {
		return found
	}
	l.project.walk(func(path string) bool {
		if !IsShaderLab(path) {
			return true
		}
		opened, _ := l.project.open(path, false)
		if opened == nil {
			return true
		}
		if file, _ := l.read(opened, path, false); shaderlab.Name(file.Text) == name {
			var problem *diag.Diagnostic
			found, problem = shaderlab.Parse(l.files, l.files.Add(file))
			l.must(problem)
		}
		return found == nil
	})
	l.others[name] = found
	return found
}
