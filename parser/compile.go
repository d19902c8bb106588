package parser

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/hlsl"
	"github.com/shaderport/shaderport/parser/lower"
	"github.com/shaderport/shaderport/parser/preproc"
	"github.com/shaderport/shaderport/parser/unity"
)

// compilation takes one pass's HLSL to IR.
type compilation struct {
	*loader
	pass       *ir.Pass
	regions    []preproc.Region
	standalone bool
	vertex     string // the vertex function's name, once it is known
}

func (c *compilation) compile() (ok bool) {
	fragmentSource, settings := c.preprocess("fragment", guessPragmas(c.regions))
	defer fragmentSource.Release()
	c.pass.Keywords = settings.keywordSets
	c.must(settings.unsupported)
	vertexSource := fragmentSource
	if fragmentSource.TestsStage || settings.differsByStage {
		vertexSource, _ = c.preprocess("vertex", fragmentSource.Pragmas)
		defer vertexSource.Release()
	}
	request := lower.Request{Files: c.files, Standalone: c.standalone, Vertex: settings.vertex, Fragment: settings.fragment}
	request.Explain = func(name string, pos diag.Pos) *diag.Diagnostic { return unity.ExplainName(c.files, name, pos) }
	if request.Fragment.Unit = c.parse(fragmentSource); request.Fragment.Unit == nil {
		return false
	}
	if request.Vertex.Unit = request.Fragment.Unit; vertexSource != fragmentSource && !c.standalone {
		if request.Vertex.Unit = c.parse(vertexSource); request.Vertex.Unit == nil {
			return false
		}
	}
	if c.standalone {
		c.standaloneEntries(&request)
	}
	if request.Vertex.Name == "" || request.Fragment.Name == "" {
		panic(c.files.New(diag.EntryPoint, c.pass.Pos, "this pass needs both a #pragma vertex and a #pragma fragment"))
	}
	program, size, diagnostics := lower.Program(request)
	c.diagnostics.Add(diagnostics...)
	c.spend(size * workOfLowering)
	c.pass.Program, c.vertex = program, request.Vertex.Name
	return program != nil
}

// preprocess runs until the pragmas that it finds are those that chose its keywords.
func (c *compilation) preprocess(stage string, pragmas []preproc.Pragma) (*preproc.Result, settings) {
	defines := c.defines(stage, c.readPragmas(pragmas))
	for attempt := 1; ; attempt++ {
		result := preproc.Run(c.files, c.regions, defines, c.include)
		found := c.readPragmas(result.Pragmas)
		if result.Diagnostics.Has(diag.Limit) {
			return result, found
		}
		c.spend(result.Work + len(result.Tokens)*workOfParsing)
		used := defines
		if defines = c.defines(stage, found); slices.Equal(defines, used) || attempt == 3 {
			found.spellKeywords(result.Tokens, stage)
			return result, found
		}
	}
}

// guessPragmas finds the lines that look like pragmas, which nearly always saves a second run of the preprocessor.
func guessPragmas(regions []preproc.Region) (pragmas []preproc.Pragma) {
	for _, r := range regions {
		for text := r.File.Text[r.Start:r.End]; ; {
			before, after, found := strings.Cut(text, "#pragma")
			if !found {
				break
			}
			line, _, _ := strings.Cut(after, "\n")
			line, _, _ = strings.Cut(line, "//")
			if words := strings.Fields(line); len(words) > 0 && !strings.HasSuffix(strings.TrimRight(before, " \t"), "/") {
				pragmas = append(pragmas, preproc.Pragma{Words: words})
			}
			text = after
		}
	}
	return pragmas
}

func (c *compilation) defines(stage string, s settings) []string {
	defines := unity.Defines(c.shader.Platform, stage, s.target, c.pass.LightMode)
	if !c.Linear {
		defines = append(defines, "UNITY_COLORSPACE_GAMMA")
	}
	if c.standalone {
		defines = append(defines, slices.DeleteFunc(slices.Clone(c.Keywords), func(k string) bool { return k == "" })...)
	}
	return slices.Concat(defines, s.keywordMacros(stage), c.Defines)
}

func (c *compilation) parse(source *preproc.Result) *hlsl.Unit {
	c.diagnostics.Add(source.Diagnostics...)
	if source.Diagnostics.Errors() > 0 {
		return nil
	}
	unit, diagnostics := hlsl.Parse(c.files, source)
	c.diagnostics.Add(diagnostics...)
	if diagnostics.Errors() > 0 {
		return nil
	}
	return unit
}

func (c *compilation) standaloneEntries(request *lower.Request) {
	named := func(name string) bool {
		return slices.ContainsFunc(request.Fragment.Unit.Decls, func(d hlsl.Decl) bool {
			f, ok := d.(*hlsl.Function)
			return ok && f.Name == name
		})
	}
	switch fragment := &request.Fragment; {
	case c.Entry != "":
		fragment.Name, fragment.Pos = c.Entry, c.pass.Pos
	case fragment.Name != "":
	case named("frag") && !named("main"):
		fragment.Name, fragment.Pos = "frag", c.pass.Pos
	default:
		fragment.Name, fragment.Pos = "main", c.pass.Pos
	}
	vertex := preproc.Run(c.files, []preproc.Region{preproc.Whole(c.files.Add(unity.FullScreenVertex))}, unity.Defines(c.shader.Platform, "vertex", "", ""), nil)
	request.Vertex = lower.Entry{Unit: c.parse(vertex), Name: "fullScreen"}
}
