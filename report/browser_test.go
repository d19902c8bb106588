package report

import (
	"testing"

	"github.com/shaderport/shaderport/internal/testkit/browser"
)

type tab struct{ browser.Tab }

// open shows a saved page in Chromium.
func open(t *testing.T, page Page) tab {
	t.Helper()
	dir := t.TempDir()
	if _, err := page.Save(dir); err != nil {
		t.Fatal(err)
	}
	return tab{browser.Start(t).Open(t, browser.Serve(t, dir))}
}
