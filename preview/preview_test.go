package preview

import (
	"bufio"
	"context"
	"errors"
	"image/color"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/internal/testkit/browser"
)

const source = `#include "lib/green.hlsl"
float red, alpha;
float4 main() : SV_Target { return float4(red, green, 0.0, 1 - alpha); }`

// serve returns the shader's path, and the address of its preview.
func serve(t *testing.T, text string) (path, url string) {
	path = testkit.Write(t, "a.hlsl", text, "lib/green.hlsl", "static const float green = 0;")
	urls, ended := make(chan string), make(chan error)
	go func() {
		ended <- Preview{
			Path: path, Options: func() (shaderport.Options, error) { return shaderport.Options{}, nil },
			Serving: func(url string) { urls <- url }, Loaded: func(diag.List) {},
		}.Run(t.Context())
	}()
	select {
	case url = <-urls:
	case err := <-ended:
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	})
	return path, url
}

func TestOnlyThePageIsServedAndOnlyToLoopback(t *testing.T) {
	_, url := serve(t, source)
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Errorf("it listens at %s", url)
	}
	for _, c := range []struct {
		method, host, path string
		status             int
	}{
		{"GET", "", "", 200}, {"GET", "LocalHost:8080", "", 200}, {"GET", "[::1]:80", "", 200}, {"HEAD", "127.0.0.1", "events", 200},
		{"GET", "shaders.example", "", 403}, {"GET", "shaders.example", "events", 403}, {"GET", "localhost.example:80", "", 403},
		{"GET", "127.0.0.1.example", "", 403}, {"GET", "192.0.2.1", "", 403},
		{"GET", "", "a.hlsl", 404}, {"GET", "", "../a.hlsl", 404}, {"GET", "", "lib/", 404}, {"POST", "", "", 405},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), c.method, url+c.path, nil)
		request.Host = c.host
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != c.status || strings.Contains(string(body), "green") != (c.status == 200 && c.method == "GET") {
			t.Errorf("%+v gives %s and %d bytes", c, response.Status, len(body))
		}
	}
}

func TestAShaderPastALimitIsReportedAndServingGoesOn(t *testing.T) {
	path, url := serve(t, strings.Replace(source, "0.0", strings.Repeat("(", 300)+"0"+strings.Repeat(")", 300), 1))
	request, _ := http.NewRequestWithContext(t.Context(), "GET", url+eventsPath[1:], nil)
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	events := bufio.NewReader(response.Body)
	await := func(words string) {
		t.Helper()
		for line := ""; !strings.Contains(line, words); {
			if line, err = events.ReadString('\n'); err != nil {
				t.Fatalf("no event says %q: %v", words, err)
			}
		}
	}
	await("code nests")
	for _, save := range [][2]string{{source, "@fragment"}, {source + strings.Repeat(" ", 8<<20), "larger than 8 MiB"}, {source, "@fragment"}} {
		if err := files.Write(path, []byte(save[0])); err != nil {
			t.Fatal(err)
		}
		await(save[1])
	}
}

func TestThePageFollowsEachSave(t *testing.T) {
	broken := strings.Replace(source, "0.0,", "bleu /*<b>*/,", 1)
	path, url := serve(t, broken)
	dir := filepath.Dir(path)
	tab := browser.Start(t).Open(t, url, eventsPath)
	save := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	saveByRename := func(name, text string) {
		save(name+"~", text)
		if err := os.Rename(filepath.Join(dir, name+"~"), filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	shows := func(rgba string) {
		t.Helper()
		tab.Await(`(await page.readPixels())?.data.slice(0, 4).join() === "` + rgba + `"`)
	}
	showsTheError := func() {
		t.Helper()
		tab.Await(`document.querySelector("#problems mark")?.textContent === "bleu"`)
		if said := tab.Texts("#problems")[0]; !strings.Contains(said, "a.hlsl:3:") || !strings.Contains(said, "green, bleu /*<b>*/, 1") {
			t.Errorf("the error is shown as %q", said)
		}
	}

	showsTheError()
	save("a.hlsl", source)
	shows("0,0,0,255")
	tab.Enter("[data-name=red] input", "0.2")
	shows("51,0,0,255")
	saveByRename("lib/green.hlsl", "static const float green = 0.4;")
	shows("51,102,0,255")
	saveByRename("a.hlsl", broken)
	showsTheError()
	shows("51,102,0,255")
	saveByRename("a.hlsl", strings.Replace(source, "0.0,", "0.6,", 1))
	shows("51,102,153,255")
	tab.Await(`document.querySelector("#problems").hidden`)
	save("a.scene.toml", "version = 1\nsize = [9, 5]\nvalues = {alpha = 0.2, red = 1}")
	shows("51,102,153,204")

	tab.Click("#copy-scene")
	shader, err := shaderport.Load(path, shaderport.Options{Scene: testkit.Write(t, "tuned.toml", tab.Texts("#listing")[0])})
	if err != nil {
		t.Fatal(err)
	}
	if picture, err := shader.Render(t.Context()); err != nil || picture.Rect.Dx() != 9 || picture.At(0, 0) != (color.NRGBA{51, 102, 153, 204}) {
		t.Errorf("this scene gives another picture, or %v:\n%s", err, tab.Texts("#listing"))
	}
}
