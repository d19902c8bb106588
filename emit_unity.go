package shaderport

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/backends/unity"
	"github.com/shaderport/shaderport/backends/unity/script"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/validator/scene"
)

// emitUnity gives the variant, the author's includes and the scripts.
func emitUnity(c conversion) (outputs []output, diagnostics diag.List) {
	if options, changed := asOneEffect(c.shader, c.batch.Options); changed {
		if c.shader, diagnostics = c.in.load(options); c.shader == nil {
			return nil, diagnostics
		}
	}
	variant, diagnostics := c.in.unityVariant(c.shader, c.target, c.options.Unity.As)
	if variant == nil {
		return nil, diagnostics
	}
	request, problem := c.scriptRequest(variant)
	if problem != nil {
		return nil, append(diagnostics, problem)
	}
	scripts, problems := script.Generate(request)
	diagnostics.Add(problems...)
	if scripts == nil {
		return nil, diagnostics
	}
	outputs = []output{{stem: c.in.stem, extension: ".shader", text: variant.Text}}
	shared := func(name, text string) {
		outputs = append(outputs, output{filepath.FromSlash(strings.TrimSuffix(name, path.Ext(name))), path.Ext(name), text, true})
	}
	for _, f := range scripts {
		shared(path.Join(request.Folder, f.Name), f.Text)
	}
	for _, include := range variant.Includes {
		shared(include.Path, include.Text)
	}
	if refusal := cmp.Or(c.spareInputs(outputs), c.spareAuthoredScripts(outputs)); refusal != nil {
		return nil, append(diagnostics, refusal)
	}
	return outputs, diagnostics
}

func (c conversion) scriptRequest(variant *unity.Variant) (script.Request, *diag.Diagnostic) {
	s, asked := c.shader, c.options.Unity
	renamed := func(names []string) (all []string) {
		for _, name := range names {
			all = append(all, variant.NameOf(name))
		}
		return all
	}
	r := script.Request{
		Name: filepath.Base(c.in.stem), Folder: strings.TrimPrefix(filepath.ToSlash(filepath.Dir(c.in.stem)), "."), Original: s.IR.Name, Variant: variant.Name,
		Shaders: variant.Loaded, URP: c.target == URP, Quad: !variant.FullScreen, Billboard: variant.Reshaped && !variant.FullScreen,
		Anchors: renamed(asked.Anchors), Phases: renamed(asked.Phases), Values: unity.Rename(variant, s.options.Values),
	}
	chain := s.options.steps()
	if asked.Order != nil {
		chain = nil
		for _, pass := range asked.Order {
			chain = append(chain, scene.Step{Pass: strings.TrimSpace(pass)})
		}
	}
	for _, step := range chain {
		i := slices.Index(s.IR.Passes, step.In(s.IR))
		if i < 0 || !variant.FullScreen {
			return r, diag.At(diag.BadSetting, diag.Location{File: s.Path}, "the variant has no full-screen pass %s to put in order", diag.Quote(step.Pass))
		}
		r.Steps = append(r.Steps, script.Step{
			Pass: variant.Loaded[0].Passes[i].Index, Output: step.Output, Width: step.Width, Height: step.Height, Scale: step.Scale,
			Inputs: unity.Rename(variant, step.Inputs), Values: unity.Rename(variant, step.Values),
		})
	}
	return r, nil
}

// spareInputs refuses to write over a shader of the run, or over a file that this one reads.
func (c conversion) spareInputs(outputs []output) *diag.Diagnostic {
	if c.options.FS != nil {
		return nil
	}
	sources := c.shader.IR.Files.Paths()
	for _, in := range c.batch.inputs {
		if strings.EqualFold(filepath.Base(in.stem), filepath.Base(c.in.stem)) {
			sources = append(sources, in.path)
		}
	}
	inputs := files.SetOf(sources)
	for _, o := range outputs {
		if inputs.Has(c.path(o)) {
			return diag.At(diag.Unwritable, diag.Location{File: c.in.path}, "%s is one of the inputs, so it is not overwritten", c.path(o)).
				WithHint("choose a folder for -o that is outside those being converted")
		}
	}
	return nil
}

// spareAuthoredScripts refuses to write over a script that no conversion wrote. Replacing a link loses nothing.
func (c conversion) spareAuthoredScripts(outputs []output) *diag.Diagnostic {
	for _, o := range outputs {
		if o.extension != ".cs" {
			continue
		}
		if existing, err := os.Lstat(c.path(o)); err != nil || !existing.Mode().IsRegular() {
			continue
		}
		text, err := files.Folder(c.options.OutDir).Read(c.path(o))
		if err != nil {
			return diag.At(diag.Unwritable, diag.Location{File: c.in.path}, "cannot write %s: %v", c.path(o), files.Cause(err))
		} else if !script.IsGenerated(string(text)) {
			return diag.At(diag.Unwritable, diag.Location{File: c.in.path}, "%s was not generated, and the variant's script needs its name", c.path(o)).
				WithHint("move that file, or choose another folder for -o")
		}
	}
	return nil
}
