package figures

import (
	"fmt"
	"image"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/parser/hlsl"
	"github.com/shaderport/shaderport/parser/preproc"
	"github.com/shaderport/shaderport/parser/unity"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

// realHeaders reads SHADERPORT_UNITY_HEADERS: entries such as "urp@202230=DIR:DIR", with semicolons between them.
func realHeaders(t *testing.T) (sets []headerSet) {
	for entry := range strings.SplitSeq(testkit.Env(t, "SHADERPORT_UNITY_HEADERS"), ";") {
		name, dirs, _ := strings.Cut(entry, "=")
		pipeline, version, _ := strings.Cut(name, "@")
		sets = append(sets, headerSet{pipeline, version, filepath.SplitList(dirs)})
	}
	return sets
}

type headerSet struct {
	pipeline, version string
	dirs              []string
}

// samePictures judges each pass as drawn with Unity's headers against the same pass with ours.
func samePictures(t *testing.T, ours, theirs *shaderport.Shader) error {
	for i, pass := range ours.IR.Passes {
		if other := theirs.IR.Passes[i].Mesh; other != pass.Mesh {
			fmt.Printf("  %s: not compared: Unity's header expects another mesh, %s\n", filepath.Base(ours.Path), other)
			continue
		}
		for _, tilted := range []bool{false, true} {
			draw := func(s *ir.Shader) (scene.Draw, *image.NRGBA, error) {
				set, _ := scene.New(s, scene.Settings{Width: corpusWidth, Height: corpusHeight, Tilted: tilted})
				d := scene.Draw{Scene: set, Pass: s.Passes[i]}
				picture, err := reference.Render(t.Context(), d)
				return d, picture, err
			}
			d, want, err := draw(ours.IR)
			if err != nil || tilted && pass.Mesh.FullScreen() {
				continue
			}
			_, got, err := draw(theirs.IR)
			if err != nil {
				return err
			}
			if v, err := (&verdict.Oracle{Picture: want, Rerun: reference.NewNoisy(d).Run}).Judge(t.Context(), got, nil); err != nil {
				return err
			} else if v.Unexplained > 0 {
				return fmt.Errorf("pass %d differs in %d pixels, such as %+v", pass.Index, v.Unexplained, *v.Worst)
			}
		}
	}
	return nil
}

func TestRealHeaders(t *testing.T) {
	rows := effects(corpus(t))
	for _, set := range realHeaders(t) {
		for _, platform := range []ir.Platform{ir.OpenGL, ir.Direct3D} {
			var same, loads share
			for _, r := range rows {
				options := r.options()
				options.Platform, options.Defines = platform, []string{"UNITY_VERSION=" + set.version}
				ours, err := shaderport.Load(r.path, options)
				if err != nil || r.pipeline != set.pipeline {
					continue
				}
				options.IncludeDirs = set.dirs
				theirs, err := shaderport.Load(r.path, options)
				loads.add(filepath.Base(r.path), err)
				if err == nil {
					same.add(filepath.Base(r.path), samePictures(t, ours, theirs))
				}
			}
			name := fmt.Sprintf("%s %s on %s", set.pipeline, set.version, platform)
			loads.require(t, name+", load with Unity's headers", 85) // the rest are written for another version
			same.require(t, name+", same picture", 100)
		}
	}
}

const (
	urpLibrary  = "Packages/com.unity.render-pipelines.universal/ShaderLibrary/"
	coreLibrary = "Packages/com.unity.render-pipelines.core/ShaderLibrary/"
	postLibrary = "PostProcessing/Shaders/"
)

// unsettled matches calls whose value depends on the version of the headers.
var unsettled = regexp.MustCompile(`SampleSceneNormals|UnpackNormalRGB|LinearEyeDepth\(float2`)

// functionHeaders are those whose functions are compared. One that a version lacks is left out.
var functionHeaders = map[string][]string{
	"builtin": {"HLSLSupport.cginc", "UnityCG.cginc", "UnityUI.cginc", "UnityStandardUtils.cginc", "UnityStandardBRDF.cginc"},
	"ppv2":    {postLibrary + "StdLib.hlsl", postLibrary + "Colors.hlsl", "Packages/com.unity.postprocessing/" + postLibrary + "StdLib.hlsl", "Packages/com.unity.postprocessing/" + postLibrary + "Colors.hlsl"},
	"urp": {
		urpLibrary + "Core.hlsl", coreLibrary + "Color.hlsl", coreLibrary + "CommonMaterial.hlsl", coreLibrary + "ParallaxMapping.hlsl",
		coreLibrary + "Filtering.hlsl", coreLibrary + "DynamicScalingClamping.hlsl", urpLibrary + "DeclareDepthTexture.hlsl",
		urpLibrary + "DeclareOpaqueTexture.hlsl", urpLibrary + "DeclareNormalsTexture.hlsl", urpLibrary + "../Shaders/PostProcessing/Common.hlsl",
	},
}

func (set headerSet) find(name string, beside ...string) (file diag.File, found bool) {
	for _, dir := range append(beside, set.dirs...) {
		path := filepath.Join(dir, name)
		if text, err := os.ReadFile(path); err == nil {
			return diag.File{Name: name, Path: path, Text: strings.TrimPrefix(string(text), "\ufeff")}, true
		}
	}
	return unity.Header(name)
}

// declarations reads some includes, with our headers if the set has no folders.
func (set headerSet) declarations(includes string) *hlsl.Unit {
	files := &diag.Files{}
	defines := append(unity.Defines(ir.OpenGL, "fragment", "3.5", ""), "UNITY_VERSION="+set.version)
	unit, _ := hlsl.Parse(files, preproc.Run(files, []preproc.Region{preproc.Whole(files.Add(diag.File{Text: includes}))}, defines,
		func(name string, from *diag.File, _ diag.Pos) (diag.File, *diag.Diagnostic) {
			file, _ := set.find(name, filepath.Dir(from.Path))
			return file, nil
		}))
	return unit
}

var floatName = regexp.MustCompile(`^(half|fixed|real|min16float)`)

// callsOf writes statements that call a function on made-up values: in 0..1, beyond it and zero, and with and without its defaults.
func callsOf(f *hlsl.Function) (calls []string) {
	plain := func(t *hlsl.Type) string { return floatName.ReplaceAllString(t.Name, "float") }
	for _, spread := range []float64{1, -3, 0} {
		var outs, args []string
		call := func() {
			text := f.Name + "(" + strings.Join(args, ", ") + ")"
			if result := plain(f.Result); hlsl.NumericType(result) != nil {
				// Halving tells an integer from a float.
				text = "float" + strings.TrimLeftFunc(result, unicode.IsLetter) + " result = " + text + " / 2"
			}
			var reads string
			for _, out := range outs {
				reads += out + "2 = " + strings.Fields(out)[1] + "; "
			}
			calls = append(calls, strings.Join(append(outs, text+"; "+reads), "; "))
		}
		seed := 0.0
		for _, p := range f.Params {
			t := hlsl.NumericType(plain(p.Type))
			if t == nil || p.Dims != nil {
				return nil
			} else if p.Value != nil {
				call()
			}
			var parts []string
			for range t.Size() {
				seed++
				x := math.Mod(seed*seed*0.137+0.17, 1)*spread + max(-spread, 0)/2
				if strings.Contains(p.Type.Name, "int") {
					x = math.Abs(x) * 20
				}
				parts = append(parts, fmt.Sprintf("%.3f", x))
			}
			if args = append(args, plain(p.Type)+"("+strings.Join(parts, ", ")+")"); p.Type.Modifiers&hlsl.Out != 0 {
				outs = append(outs, plain(p.Type)+" "+p.Name)
				args[len(args)-1] = p.Name
			}
		}
		call()
	}
	return calls
}

// values runs some statements, and returns all that they assign.
func (set headerSet) values(includes, statements string) (values []float64, err error) {
	const path = "call.hlsl"
	source := includes + "float4 main() : SV_Target { " + statements + " return 0; }"
	options := parser.Options{IncludeDirs: set.dirs, Defines: []string{"UNITY_VERSION=" + set.version}, Overlay: map[string]string{path: source}}
	shader, err := shaderport.Load(path, shaderport.Options{Options: options})
	if err != nil {
		return nil, err
	}
	around, _ := scene.New(shader.IR, scene.Settings{Width: 8, Height: 4})
	fragment, err := reference.Trace(scene.Draw{Scene: around, Pass: shader.IR.Passes[0]}, image.Pt(1, 1))
	for _, step := range fragment.Steps {
		values = append(values, step.Value...)
	}
	return values, err
}

// TestRealOverloads calls each function that both sides have, in each form that either declares.
// A form that one lacks would bind to another without a word.
func TestRealOverloads(t *testing.T) {
	near := func(a, b float64) bool {
		return a == b || math.Abs(a-b) <= 2e-4*max(1, math.Abs(b)) || math.IsNaN(b) // what is undefined may be anything
	}
	for _, theirs := range realHeaders(t) {
		ours, includes := headerSet{version: theirs.version}, ""
		for _, name := range functionHeaders[theirs.pipeline] {
			if file, _ := theirs.find(name); file.Path != "" {
				includes += "#include \"" + filepath.ToSlash(filepath.Clean(name)) + "\"\n"
			}
		}
		own, calls := ours.declarations(includes), map[string]bool{}
		known := slices.Collect(own.Macros())
		for _, decl := range slices.Concat(own.Decls, theirs.declarations(includes).Decls) {
			f, isFunction := decl.(*hlsl.Function)
			if !isFunction {
				continue
			} else if slices.Contains(own.Decls, decl) {
				known = append(known, f.Name)
			}
			if slices.Contains(known, f.Name) {
				for _, call := range callsOf(f) {
					calls[call] = true
				}
			}
		}
		var same share
		for _, call := range slices.Sorted(maps.Keys(calls)) {
			want, err := theirs.values(includes, call)
			if err != nil || unsettled.MatchString(call) {
				continue
			}
			got, err := ours.values(includes, call)
			if err == nil && !slices.EqualFunc(got, want, near) {
				err = fmt.Errorf("%.4g, and Unity's gives %.4g", got, want)
			}
			same.add(call, err)
		}
		same.require(t, theirs.pipeline+" "+theirs.version+", calls with the same value", 100)
	}
}
