package report

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/internal/testkit/browser"
)

func (b tab) want(selector string, texts ...string) {
	b.Helper()
	if got := b.Texts(selector); !slices.Equal(got, texts) {
		b.Errorf("%s: %s", selector, cmp.Diff(texts, got))
	}
}

// pixel returns what the browser decodes at a point of the page's nth picture.
func (b tab) pixel(n int, at image.Point) [4]int {
	b.Helper()
	return browser.Evaluate[[4]int](b.Tab, fmt.Sprintf(`document.images[%d].decode().then(() => {
		const canvas = new OffscreenCanvas(1, 1).getContext("2d");
		canvas.drawImage(document.images[%[1]d], -%d, -%d);
		return [...canvas.getImageData(0, 0, 1, 1).data];
	})`, n, at.X, at.Y))
}

func TestThePageShowsAFailure(t *testing.T) {
	pictures := grainy(300, 170)
	b := open(t, Page{Flags: []string{"--size=300x170"}, Shard: shaderport.Shard{Index: 2, Count: 3}, Results: []shaderport.Result{
		passed("a.shader", shaderport.GLSL, pictures), stopped("b.shader", shaderport.Unsupported, diag.UnsupportedSurface),
		failed("c d.shader", shaderport.WGSL, pictures, "bright"),
	}})
	b.want("h1 small", "shard 2 of 3")
	b.want("nav a", "1 fail", "1 unsupported", "1 pass")
	b.want(".file", "c d.shader", "b.shader", "a.shader")
	b.want("[open] .file", "c d.shader", "b.shader")
	b.want("#fail .diagnostic p:first-child", "error it differs: bright [mismatch]")
	b.want("#fail .result > summary", "fail c d.shader wgsl 2 cases, 66% of 3 statements [mismatch]")
	b.want("#fail figcaption", "Reference", "wgsl", "Difference", "Loose and unexplained")
	b.want(".blame .source", "c = fmod(a, b); // bright")
	b.want(".blame dd", "-0.25", "0.75")
	b.want("#fail .coverage summary", "Statements reached: 2 of 3. No case reached these.")
	const arguments = "'c d.shader' --size=300x170 --set _Pull=0.5 --scene bright"
	b.want("#fail .commands", "shaderport render "+arguments+" --on wgsl -o case.png\nshaderport trace "+arguments+" --pixel 201,31")

	exact := pictures.Reference.NRGBAAt(faultyPixel.X, faultyPixel.Y)
	black := [4]int{0, 0, 0, 255}
	for _, probe := range []struct {
		picture int
		at      image.Point
		want    [4]int
	}{
		{0, faultyPixel, [4]int{int(exact.R), int(exact.G), int(exact.B), 255}}, {1, faultyPixel, [4]int{}},
		{2, faultyPixel, [4]int{0xff, 0xff, 0xc8, 255}}, {2, loosePixel, [4]int{0xd9, 0x46, 0x5f, 255}}, {2, image.Pt(5, 5), black},
		{3, faultyPixel, [4]int{0xff, 0x7a, 0x45, 255}}, {3, loosePixel, [4]int{0x3d, 0x8b, 0xfd, 255}}, {3, image.Pt(5, 5), black},
	} {
		if got := b.pixel(probe.picture, probe.at); got != probe.want {
			t.Errorf("picture %d has %v at %v, not %v", probe.picture, got, probe.at, probe.want)
		}
	}

	b.Do(chromedp.Click("#pass summary"), chromedp.WaitVisible("#pass img"))
	if got := b.pixel(7, faultyPixel.Div(2)); got != [4]int{0xff, 0x7a, 0x45, 255} {
		t.Errorf("a reduced map loses a lone pixel: it has %v", got)
	}

	for scheme, want := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(20, 22, 26)"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		if _, err := chromedp.Call(b.Ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
			t.Fatal(err)
		}
		if got := browser.Evaluate[string](b.Tab, "getComputedStyle(document.body).backgroundColor"); got != want {
			t.Errorf("the %s page is %s", scheme, got)
		}
	}
	b.Do(chromedp.EmulateViewport(360, 700))
	if !browser.Evaluate[bool](b.Tab, "document.documentElement.scrollWidth <= innerWidth") {
		t.Error("the page is wider than a phone")
	}
}

func TestMarkupStaysText(t *testing.T) {
	const (
		file    = `<img src=x class=leak>"'&amp;.shader`
		name    = `</pre><script class=leak>document.title='leak'</script>`
		comment = `</details></style><h1 class="leak">{{.File}}</h1><!--`
	)
	// The name and the comment share a line with a warning, so that the page quotes them.
	path := testkit.Write(t, file, `Shader "`+name+`" { SubShader { Pass { CGPROGRAM float _Gain = 1; // `+comment+`
		#pragma vertex vert_img
		#pragma fragment frag
		#include "UnityCG.cginc"
		float4 frag(v2f_img i) : SV_Target { return float4(i.uv, _Gain, 1); }
		ENDCG } } }`)
	results, err := shaderport.Check(t.Context(), []string{path}, shaderport.CheckOptions{Targets: []shaderport.Target{shaderport.GLSL}, KeepPictures: true})
	if err != nil || results[0].Status != shaderport.Pass {
		t.Fatal(results, err)
	}
	built := failed(file, shaderport.WGSL, grainy(300, 170), name+comment)
	built.Adapter = comment
	b := open(t, Page{Results: append(results, built), Flags: []string{comment}})

	b.want(".leak, script")
	b.want("title", "shaderport: 1 pass, 1 fail")
	b.want(".file", file, path)
	b.want("#pass figcaption", "Reference", "glsl", "Difference", "Loose and unexplained")
	b.want(".blame .source", "c = fmod(a, b); // "+name+comment)
	b.want("#fail h3", "Pass 0, "+name+comment+": differs")
	if quoted := strings.Join(b.Texts("#pass .source"), "\n"); !strings.Contains(quoted, name) || !strings.Contains(quoted, comment) {
		t.Errorf("the shader is quoted as %q", quoted)
	}
}

func TestALargeRunKeepsToItsBudget(t *testing.T) {
	const budget = 2 << 20
	pictures := grainy(300, 170)
	page := Page{Budget: budget}
	for i := range 600 {
		if file := fmt.Sprint(i, ".shader"); i%20 == 19 {
			page.Results = append(page.Results, failed(file, shaderport.GLSL, pictures, "bright"))
		} else {
			page.Results = append(page.Results, passed(file, shaderport.GLSL, pictures))
		}
	}
	b := open(t, page)
	b.want("nav a", "30 fail", "570 pass")
	b.want("#fail .omitted")
	if n := len(b.Texts(".result[open]")); n != openResults {
		t.Errorf("%d results are unfolded", n)
	}
	if shown, omitted := len(b.Texts(".figures")), len(b.Texts(".omitted")); omitted == 0 || shown+omitted != 600 {
		t.Errorf("%d results have pictures, and %d say that they have none", shown, omitted)
	}
	if size := browser.Evaluate[int](b.Tab, "[...document.images].reduce((sum, e) => sum + e.src.length, 0)"); size > budget {
		t.Errorf("the pictures take %d bytes", size)
	}
	if size := browser.Evaluate[int](b.Tab, "document.documentElement.outerHTML.length"); size > budget+600*2000 {
		t.Errorf("the page takes %d bytes", size)
	}
}
