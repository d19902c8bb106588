package report

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// tab is a saved page, open in Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

// open also fails the test if the page asks for anything but itself.
func open(t *testing.T, page Page) tab {
	t.Helper()
	dir := t.TempDir()
	if _, err := page.Save(dir); err != nil {
		t.Fatal(err)
	}
	// Served, because a browser in a snap cannot read the temporary folder.
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)

	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1340, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	var requests sync.Map
	err := chromedp.Listen(ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok && !strings.HasPrefix(sent.Request.URL, "data:") {
			requests.Store(sent.Request.URL, true)
		}
	})
	if err != nil {
		t.Fatalf("cannot start Chromium, which `make test` installs: %v", err)
	}
	t.Cleanup(func() {
		if _, seen := requests.LoadAndDelete(server.URL + "/"); !seen {
			t.Error("requests are not being watched")
		}
		for url := range requests.Range {
			t.Errorf("the page asks for %s", url)
		}
	})
	b := tab{t, ctx}
	b.do(chromedp.Navigate(server.URL))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// texts returns the text of each element that a selector matches.
func (b tab) texts(selector string) []string {
	b.Helper()
	return evaluate[[]string](b, "[...document.querySelectorAll(`"+selector+"`)].map(e => e.textContent)")
}
