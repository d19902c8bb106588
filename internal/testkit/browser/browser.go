// Package browser opens pages in headless Chromium, with WebGL 2 and WebGPU on SwiftShader.
package browser

import (
	"context"
	"encoding/json"
	"image"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Browser is one Chromium, for a test and its subtests.
type Browser struct{ ctx context.Context }

// Start starts a browser that can reach nothing but 127.0.0.1.
func Start(t *testing.T) Browser {
	t.Helper()
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WindowSize(860, 600),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-webgpu", true), chromedp.Flag("use-webgpu-adapter", "swiftshader"),
		// The toolbar, which nobody sees, would cost a third of the time.
		chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"),
		// Without Vulkan, a WebGPU device is lost as soon as it draws to a canvas.
		chromedp.Flag("enable-features", "Vulkan"), chromedp.Flag("use-vulkan", "swiftshader"))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("cannot start Chromium, which `make test` installs: %v", err)
	}
	return Browser{ctx}
}

// Serve returns the address of a folder. A browser in a snap cannot read the temporary folder itself.
func Serve(t *testing.T, dir string) string {
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// Tab is an open page.
type Tab struct {
	*testing.T
	Ctx context.Context
}

// Open fails the test if the page throws, breaks a rule of the browser's, or asks for anything but itself and the given paths.
func (b Browser) Open(t *testing.T, address string, paths ...string) Tab {
	t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithNewWindow(false))
	t.Cleanup(cancel)

	var requests, complaints sync.Map
	err := chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			requests.Store(event.Request.URL, true)
		case *runtime.EventExceptionThrown:
			complaints.Store(event.ExceptionDetails.Text+" "+event.ExceptionDetails.Exception.Description, true)
		case *log.EventEntryAdded:
			if e := event.Entry; e.Source == "security" || e.Source == "rendering" && !strings.Contains(e.Text, "Performance") && !strings.HasPrefix(e.Text, "Compilation log") {
				complaints.Store(e.Text, true)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		page, _, _ := strings.Cut(address, "#")
		if _, seen := requests.LoadAndDelete(page); !seen {
			t.Error("requests are not being watched")
		}
		for request := range requests.Range {
			if u, _ := url.Parse(request.(string)); u == nil || u.Scheme != "data" && u.Scheme != "blob" && !slices.Contains(paths, u.Path) {
				t.Errorf("the page asks for %s", request)
			}
		}
		for complaint := range complaints.Range {
			t.Errorf("the browser says: %s", complaint)
		}
	})
	tab := Tab{t, ctx}
	tab.Do(chromedp.Navigate(address))
	return tab
}

// Do takes some steps.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.Ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// Click clicks the first element that each selector matches.
func (b Tab) Click(selectors ...string) {
	b.Helper()
	for _, selector := range selectors {
		b.Do(chromedp.Click(chromedp.CSS(selector)))
	}
}

// Evaluate returns the value of an expression, or of the promise that it gives.
func Evaluate[T any](b Tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.Ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// Await waits until an expression is true.
func (b Tab) Await(expression string) {
	b.Helper()
	if !Evaluate[bool](b, `(async () => {
		for (const end = Date.now() + 60000; Date.now() < end; await new Promise(go => setTimeout(go, 20))) if (`+expression+`) return true;
		return false;
	})()`) {
		b.Fatalf("it never came true that %s", expression)
	}
}

// Texts returns the text of each element that a selector matches.
func (b Tab) Texts(selector string) []string {
	b.Helper()
	return Evaluate[[]string](b, "[...document.querySelectorAll(`"+selector+"`)].map(e => e.textContent)")
}

// Enter gives a form element a value, as a user would.
func (b Tab) Enter(selector, value string) {
	b.Helper()
	arguments, _ := json.Marshal([]string{selector, value})
	Evaluate[bool](b, `((selector, value) => {
		const element = Object.assign(document.querySelector(selector), {value});
		return ["input", "change"].every(kind => element.dispatchEvent(new Event(kind)));
	})(...`+string(arguments)+`)`)
}

// Picture returns the ImageData that an expression promises.
func (b Tab) Picture(expression string) *image.NRGBA {
	b.Helper()
	got := Evaluate[struct {
		Width, Height int
		Pix           []byte
	}](b, `Promise.resolve(`+expression+`).then(p => {
		if (!p) throw new Error("there is no picture: " + document.querySelector("[role=alert]")?.textContent);
		return {Width: p.width, Height: p.height, Pix: btoa(Array.from(p.data, byte => String.fromCharCode(byte)).join(""))};
	})`)
	return &image.NRGBA{Pix: got.Pix, Stride: 4 * got.Width, Rect: image.Rect(0, 0, got.Width, got.Height)}
}
