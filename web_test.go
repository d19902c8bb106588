package shaderport

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/internal/testkit/browser"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/validator/trial"
	"github.com/shaderport/shaderport/validator/verdict"
)

const (
	controlsShader = "testdata/web/controls.shader"
	chainShader    = "testdata/web/chain.shader"
	pagePicture    = "page.readPixels()"
)

var webAPIs = []string{"webgl2", "webgpu"}

func TestWeb(t *testing.T) {
	b := browser.Start(t)
	for name, test := range map[string]func(*testing.T, browser.Browser){
		"scenes": testWebScenes, "controls": testWebControls, "pictures": testWebPictures, "module": testWebModule, "text": testWebText,
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
}

// serveWeb converts a shader, and returns the folder of its files and their address less the extension.
func serveWeb(t *testing.T, path string, options Options) (dir, stem string) {
	t.Helper()
	dir = t.TempDir()
	results, err := Convert(t.Context(), []string{path}, ConvertOptions{Options: options, Targets: []Target{Web}, OutDir: dir})
	if err != nil || results[0].Status != OK {
		t.Fatal(err, results)
	}
	dir = filepath.Join(dir, "web")
	return dir, browser.Serve(t, dir) + strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

func openWeb(t *testing.T, b browser.Browser, path string, options Options) browser.Tab {
	t.Helper()
	_, stem := serveWeb(t, path, options)
	return b.Open(t, stem+".html#webgl2")
}

// unexplained counts the pixels that no honest GPU would draw. The verdict judges one draw; after several, a pixel
// must agree with the reference unless one of them leaves it loose.
func unexplained(t *testing.T, s *Shader, got *image.NRGBA) (count int) {
	t.Helper()
	want, err := s.Render(t.Context())
	if err != nil || want.Rect != got.Rect {
		t.Fatalf("the picture is %v, and the reference gives %v", got.Rect, err)
	}
	if verdict.Differing(want, got, verdict.Tolerance) == 0 {
		return 0
	}
	draws, err := s.draws(t.Context())
	if len(s.options.steps()) == 0 {
		draws = draws[:len(s.drawnPasses())]
	}
	loose := verdict.Set{}
	for _, d := range draws {
		var one *trial.Trial
		var v verdict.Verdict
		if one, err = trial.New(t.Context(), d, interp.MaxWork); err == nil && len(draws) == 1 {
			v, err = one.Oracle.Judge(t.Context(), got, nil)
			count = v.Unexplained
		} else if err == nil {
			v.LoosePixels, err = one.Oracle.Loose(t.Context())
			maps.Copy(loose, v.LoosePixels)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; len(draws) > 1 && i < len(got.Pix)/4; i++ {
		if p := image.Pt(i%got.Rect.Dx(), i/got.Rect.Dx()); verdict.DiffersAt(want, got, p) && !loose[p] {
			count++
		}
	}
	return count
}

func requireDraws(tab browser.Tab, picture, path string, options Options) *image.NRGBA {
	tab.Helper()
	got := tab.Picture(picture)
	if off := unexplained(tab.T, mustLoad(tab.T, path, options), got); off > 0 {
		tab.Errorf("%d pixels are not the reference's for %v; the page says %q", off, options.Values, tab.Texts("#problems"))
	}
	return got
}

// onEachAPI also requires that the canvas shows the very picture that is judged.
func onEachAPI(tab browser.Tab, path string, options Options) {
	tab.Helper()
	for _, api := range webAPIs {
		tab.Enter("#api", api)
		got := requireDraws(tab, pagePicture, path, options)
		shown := tab.Picture(`(() => {
			const canvas = document.querySelector("canvas"), copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
			if (!canvas.getContext("` + api + `")) throw new Error("the canvas is not on ` + api + `");
			document.querySelector("#alpha").dispatchEvent(new Event("change")); // a WebGPU canvas can be read only until it is shown
			copy.drawImage(canvas, 0, 0);
			return copy.getImageData(0, 0, canvas.width, canvas.height);
		})()`)
		if !browser.Evaluate[bool](tab, `document.querySelector("#alpha").checked`) {
			for i := 3; i < len(got.Pix); i += 4 {
				got.Pix[i] = 255
			}
		}
		for i, value := range got.Pix { // a 2D canvas keeps colours times their alpha
			if off := (int(value) - int(shown.Pix[i])) * int(got.Pix[i|3]) / 255; max(off, -off) > 1 {
				tab.Fatalf("on %s, byte %d of the canvas is %d, and not %d", api, i, shown.Pix[i], value)
			}
		}
	}
}

func testWebScenes(t *testing.T, b browser.Browser) {
	examples, _ := filepath.Glob("examples/*.shader")
	if len(examples) == 0 {
		t.Fatal("there are no examples")
	}
	small := Options{Width: 150, Height: 90, VertexColor: &[4]float64{1, 0.5, 0.25, 0.8}}
	scenes := map[string]Options{
		chainShader: {}, chainShader + " data": {Case: "data"}, "testdata/web/grabs.shader": small, "testdata/web/roles.shader": small, "testdata/depth/stencil.shader": small,
		"examples/BlackHole.shader binary": {Scene: "examples/BlackHole.presets.toml", Case: "binary", Width: 160, Height: 90},
	}
	for _, path := range examples {
		scenes[path] = Options{}
	}
	for _, name := range []string{"layers", "mipmaps", "screen", "varyings"} {
		scenes["testdata/drawn/"+name+".shader"] = small
	}
	for _, name := range slices.Sorted(maps.Keys(scenes)) {
		t.Run(name, func(t *testing.T) {
			path, _, _ := strings.Cut(name, " ")
			onEachAPI(openWeb(t, b, path, scenes[name]), path, scenes[name])
		})
	}
}

// row selects an element in a control's row.
func row(name, selector string) string { return fmt.Sprintf("[data-name=%q] %s", name, selector) }

// requireSceneFile holds the reference's picture of the page's scene file to the page's own.
func requireSceneFile(tab browser.Tab, path string) {
	tab.Helper()
	tab.Click("#copy-scene")
	requireDraws(tab, pagePicture, path, Options{Scene: testkit.Write(tab.T, "tuned.toml", tab.Texts("#listing")[0])})
}

func testWebControls(t *testing.T, b browser.Browser) {
	options := Options{Width: 100, Height: 60, ColorSpace: LinearSpace}
	tab := openWeb(t, b, controlsShader, options)
	options.Values = map[string][]float64{}
	start := requireDraws(tab, pagePicture, controlsShader, options)
	last := start
	for _, move := range []struct {
		name, selector, entered string
		value                   []float64
	}{
		{"_Fade", "[type=range]", "0.6", []float64{0.6}},
		{"_Tint", "[type=color]", "#3399cc", []float64{0.2, 0.6, 0.8}},
		{"_Shift", ".field:nth-child(2) input", "0.25", []float64{0, 0.25}},
		{"_Bands", "[type=range]", "4.8", []float64{5}},
		{"_MainTex_ST", "input", "2", []float64{2}},
		{"_Skew", "input:nth-child(2)", "0.5", []float64{0, 0.5}},
		{"constructor", "input", "", []float64{1}},
		{"_Invert", "input", "", []float64{1}},
		{"_Order", "select", "1", []float64{1}},
		{"_Lift", "select", "0.5", []float64{0.5}},
		{"_Src", "select", "2", []float64{2}},
		{"_Dst", "select", "1", []float64{1}},
	} {
		if options.Values[move.name] = move.value; move.entered == "" {
			tab.Click(row(move.name, move.selector))
		} else {
			tab.Enter(row(move.name, move.selector), move.entered)
		}
		got := requireDraws(tab, pagePicture, controlsShader, options)
		if verdict.Differing(last, got, verdict.Tolerance) == 0 {
			t.Errorf("%s changes nothing", move.name)
		}
		last = got
	}
	tab.Enter(row("_Glow", "input:nth-child(1)"), "0.1")
	tab.Enter(row("_Glow", "input:nth-child(3)"), "-3")
	tab.Enter("#time", "4.5")
	options.Values["_Glow"], options.Time = []float64{0.1, 0, -3}, new(4.5)
	onEachAPI(tab, controlsShader, options)
	requireSceneFile(tab, controlsShader)
	if unused := tab.Texts(".unused .row > label"); !slices.Equal(unused, []string{"Spare"}) {
		t.Errorf("these are said to have no effect: %q", unused)
	}

	tab.Enter(row("_Order", "select"), "2")
	tab.Await(`document.querySelector("#problems mark")?.textContent === "missing"`)
	if said := tab.Texts("#problems")[0]; !strings.HasPrefix(said, "controls.shader:") {
		t.Errorf("the broken variant gives %q", said)
	}
	tab.Click("#reset", "#play")
	tab.Await(`document.querySelector("#time").valueAsNumber > 4.6`)
	tab.Click("#play", "#rewind")
	if verdict.Differing(start, tab.Picture(pagePicture), verdict.Tolerance) > 0 || tab.Texts("#problems")[0] != "" {
		t.Error("resetting and rewinding do not lead back to the start")
	}

	tab = openWeb(t, b, chainShader, Options{Case: "data"})
	tab.Enter(row("_Tint", "[type=color]"), "#ff8040")
	requireSceneFile(tab, chainShader)
}

func savedPicture(t *testing.T, picture image.Image) []string {
	path := filepath.Join(t.TempDir(), "mine.png")
	if err := files.WritePNG(path, picture); err != nil {
		t.Fatal(err)
	}
	return []string{path}
}

func testWebPictures(t *testing.T, b browser.Browser) {
	mine := waves(90, 60, 0)
	for path, texture := range map[string]string{"examples/Blur.shader": "_MainTex", "examples/HeatHaze.shader": "_CameraOpaqueTexture", controlsShader: "_MainTex"} {
		tab := openWeb(t, b, path, Options{Width: 120, Height: 60})
		tab.Do(chromedp.SetUploadFiles(chromedp.CSS(row(texture, "[type=file]")), savedPicture(t, mine), chromedp.NodeReady))
		tab.Await(`document.querySelector(".tuned")`)
		options := Options{Textures: map[string]image.Image{texture: mine}} // a screen takes its picture's size
		if path == controlsShader {
			options.Width, options.Height = 120, 60
		}
		onEachAPI(tab, path, options)

		browser.Evaluate[bool](tab, `(() => {
			const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File(["words"], "notes.txt"));
			return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer}));
		})()`)
		requireDraws(tab, pagePicture, path, options)
		if !strings.Contains(tab.Texts("#problems")[0], "notes.txt is not a picture") {
			t.Errorf("a dropped text file gives %q", tab.Texts("#problems"))
		}
	}
}

// openModule opens an empty page beside a shader's module, and returns the expression that imports it.
func openModule(t *testing.T, b browser.Browser, path string) (browser.Tab, string) {
	dir, stem := serveWeb(t, path, Options{})
	if err := os.WriteFile(filepath.Join(dir, "host.html"), []byte(`<!doctype html><link rel="icon" href="data:,">`), 0o666); err != nil {
		t.Fatal(err)
	}
	name := "/" + filepath.Base(stem)
	return b.Open(t, strings.TrimSuffix(stem, name)+"/host.html", name+".js"), `import("` + name + `.js")`
}

func testWebModule(t *testing.T, b browser.Browser) {
	const path = "examples/BlackHole.shader"
	source := waves(70, 110, 1)
	pixels, _ := json.Marshal(source.Pix)
	tab, module := openModule(t, b, path)
	options := values(map[string][]float64{"_Pull": {0.9}, "_RingColor": {0, 1, 0.5}})
	options.Time, options.Textures = new(2.5), map[string]image.Image{"_MainTex": source}
	for _, api := range webAPIs {
		requireDraws(tab, module+`.then(async ({createEffect}) => {
			const image = new ImageData(Uint8ClampedArray.from(atob(`+string(pixels)+`), c => c.charCodeAt(0)), 70);
			const canvas = new OffscreenCanvas(8, 8);
			window.effect = await createEffect(canvas, {api: "`+api+`", textures: {_MainTex: image}});
			effect.draw(0);
			effect.set("_Pull", 0.9);
			effect.set("_RingColor", [0, 1, 0.5]);
			Object.assign(canvas, {width: 70, height: 110});
			effect.draw(2.5);
			return effect.readPixels().finally(() => effect.destroy());
		})`, path, options)
	}
	if said := browser.Evaluate[string](tab, `try { effect.set("_Pul", 1) } catch (e) { e.message }`); !strings.Contains(said, "_Pull") {
		t.Errorf("a misspelt name gives %q", said)
	}

	tab, module = openModule(t, b, controlsShader)
	said := browser.Evaluate[string](tab, module+`.then(m => m.createEffect(new OffscreenCanvas(8, 8), {api: "webgl2"})).then(e => e.set("_Invert", true)).catch(e => e.message)`)
	if !strings.Contains(said, "--set _Invert=1") {
		t.Errorf("a value that chooses a keyword gives %q", said)
	}
}

func testWebText(t *testing.T, b browser.Browser) {
	const text = "</script><!--<img src=x onerror=alert(1)>`${alert(2)}`{{data}}&amp;'"
	path := testkit.Write(t, "a.shader", strings.ReplaceAll(`Shader "TEXT" {
	Properties { [Header(TEXT)] __proto__ ("TEXT", Range(0, 1)) = 0.5 [Enum(<b>, 0, </script>, 1)] _Mode ("Mode", Float) = 0 }
	SubShader { Pass { Name "TEXT" CGPROGRAM
		#pragma vertex vert_img
		#pragma fragment frag
		#include "UnityCG.cginc"
		float __proto__, _Mode;
		// TEXT \n
		float4 frag(v2f_img i) : SV_Target { return float4(i.uv, __proto__ + _Mode, 1); }
	ENDCG } } }`, "TEXT", text))
	tab := openWeb(t, b, path, Options{})
	requireDraws(tab, pagePicture, path, Options{})
	tab.Click("#tabs button")
	if got := tab.Texts("title, h1, h2, .row > label, .row option"); !slices.Equal(got, []string{text, text, text, text, "Mode", "<b>", "</script>"}) {
		t.Errorf("the page's texts are %q", got)
	}
	if !strings.Contains(tab.Texts("#listing")[0], "// "+text) || len(tab.Texts("img, b")) > 0 {
		t.Errorf("the comment is not text:\n%s", tab.Texts("#listing"))
	}

	tab, module := openModule(t, b, path)
	requireDraws(tab, module+`.then(({createEffect}) => createEffect(new OffscreenCanvas(300, 170))).then(effect => (effect.draw(1), effect.readPixels()))`, path, Options{})
	if source := browser.Evaluate[string](tab, `fetch("a.js").then(r => r.text())`); strings.Contains(source, "</script") || strings.Contains(source, "<!--") {
		t.Error("the module would end a script element that held it")
	}
}

func TestWebRefusesMipmapsOfADrawnPicture(t *testing.T) {
	scene := testkit.Write(t, "a.toml", "version = 1\ntextures._MainTex.sampler = 'mipmaps'\nchain = [{pass = 0}, {pass = 0}]")
	if page, diagnostics := mustLoad(t, chainShader, Options{Scene: scene}).WebPage(t.Context()); page != nil || !diagnostics.Unsupported() {
		t.Errorf("the diagnostics are %v", diagnostics)
	}
}

func TestWebHoldsTheNearestVariants(t *testing.T) {
	var properties, pragmas string
	for i := range 8 {
		properties += fmt.Sprintf("[Toggle(K%d)] _K%[1]d (\"\", Float) = 0\n", i)
		pragmas += fmt.Sprintf("#pragma shader_feature K%d\n", i)
	}
	path := testkit.Write(t, "a.shader", `Shader "A" { Properties { `+properties+` } SubShader { Pass { CGPROGRAM
		#pragma vertex vert_img
		#pragma fragment frag
		`+pragmas+`#include "UnityCG.cginc"
		float4 frag() : SV_Target { return 1; }
	ENDCG } } }`)
	page, diagnostics := mustLoad(t, path, Options{}).WebPage(t.Context())
	if page == nil {
		t.Fatal(diagnostics)
	}
	distances := map[int]int{}
	for _, v := range page.Variants {
		distances[len(v.Switched)]++
	}
	if want := map[int]int{0: 1, 1: 8, 2: 28, 3: maxWebVariants - 37}; !maps.Equal(distances, want) {
		t.Errorf("by the number of switched controls, the variants are %v", distances)
	}
}

func BenchmarkWebPage(b *testing.B) {
	s, err := Load("examples/BlackHole.shader", Options{})
	for b.Loop() && err == nil {
		page, _ := s.WebPage(b.Context())
		_, err = page.HTML()
	}
	if err != nil {
		b.Fatal(err)
	}
}
