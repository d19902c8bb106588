package shaderport_test

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"testing/fstest"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
)

//go:embed examples/*.shader examples/*.toml
var embedded embed.FS

func Example() {
	shader, err := shaderport.Load("examples/Blur.shader", shaderport.Options{})
	if err != nil {
		log.Fatal(err)
	}
	passes, diagnostics := shader.Translate(shaderport.WGSL)
	if err := diagnostics.Err(); err != nil {
		log.Fatal(err)
	}
	for _, pass := range passes {
		fmt.Println(pass.Manifest.PassName, pass.Files[0].Extension) // the code is in Files[0].Text
	}
	// Output:
	// Horizontal .wgsl
	// Vertical .wgsl
}

func ExampleLoadFS() {
	project := fstest.MapFS{
		"fx/glow.hlsl":       {Data: []byte("#include \"color.hlsl\"\nfloat _Level;\nfloat4 main() : SV_Target { return float4(ORANGE * _Level, 1); }")},
		"fx/color.hlsl":      {Data: []byte("#define ORANGE float3(1, 0.5, 0)")},
		"fx/glow.scene.toml": {Data: []byte("version = 1\nsize = [4, 2]\nvalues._Level = 0.8")},
	}
	shader, err := shaderport.LoadFS(project, "fx/glow.hlsl", shaderport.Options{})
	if err != nil {
		log.Fatal(err)
	}
	picture, err := shader.Render(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Bounds().Size(), picture.At(0, 0))
	// Output: (4,2) {204 102 0 255}
}

// An editor can have the text in its buffer checked, before it is saved.
func ExampleLoad_overlay() {
	var options shaderport.Options
	options.Overlay = map[string]string{"draft.hlsl": "float4 main() : SV_Target {\n\treturn colour;\n}"}
	_, err := shaderport.Load("draft.hlsl", options)
	if faults, ok := errors.AsType[diag.List](err); ok {
		fmt.Println(faults[0].File, faults[0].Line, faults[0].Column, faults[0].Severity)
	}
	// Output: draft.hlsl 2 9 error
}

func ExampleShader_Render() {
	options := shaderport.Options{Width: 160, Height: 90, Time: new(2.5)}
	options.Values = map[string][]float64{"_Curvature": {0.2}}
	shader, err := shaderport.Load("examples/CRT.shader", options)
	if err != nil {
		log.Fatal(err)
	}
	picture, err := shader.Render(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the bezel is", picture.At(0, 0))
	// Output: the bezel is {0 0 0 255}
}

func ExampleShader_Trace() {
	options := shaderport.Options{Width: 4, Height: 1}
	options.Overlay = map[string]string{"ramp.hlsl": `float4 main(float2 uv : TEXCOORD0) : SV_Target {
		float level = 2 * uv.x;
		return level;
	}`}
	shader, err := shaderport.Load("ramp.hlsl", options)
	if err != nil {
		log.Fatal(err)
	}
	pixel, err := shader.Trace(context.Background(), image.Pt(3, 0))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("line", pixel.Steps[0].Line, pixel.Steps[0].Name, pixel.Steps[0].Value)
	// Output: line 2 level [1.75]
}

func ExampleConvert() {
	out, err := os.MkdirTemp("", "shaders")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(out)

	options := shaderport.ConvertOptions{Targets: []shaderport.Target{shaderport.GLSL, shaderport.WGSL}, OutDir: out}
	options.FS = embedded
	results, err := shaderport.Convert(context.Background(), []string{"examples/Lens.shader"}, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		fmt.Println(r.Target, r.Status, len(r.Outputs), "files")
	}
	// Output:
	// glsl ok 3 files
	// wgsl ok 2 files
}

func ExampleCheck() {
	options := shaderport.CheckOptions{Targets: []shaderport.Target{shaderport.GLSL}}
	results, err := shaderport.Check(context.Background(), []string{"examples/Shockwave.shader"}, options)
	if err != nil {
		log.Fatal(err) // such as a runtime that is not installed
	}
	for _, r := range results {
		fmt.Println(r.File, r.Target, r.Status)
	}
	// Output: examples/Shockwave.shader glsl pass
}

func ExampleCheckGoldens() {
	options := shaderport.GoldenOptions{Goldens: "examples/goldens"}
	options.Values = map[string][]float64{"_Zoom": {3}} // the golden has 2
	results, err := shaderport.CheckGoldens(context.Background(), []string{"examples/Lens.shader"}, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Status, results[0].Diagnostics[0].Code)
	// Output: fail stale-golden
}
