// Package preview serves a shader's web page on loopback, and hands it the shader anew whenever a file is saved.
package preview

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/backends/web"
)

const eventsPath = "/events"

// edition is the page between two saves.
type edition struct {
	html     string
	data     []byte
	outdated chan struct{}
}

// server answers with the latest edition, and never reads a file.
type server struct {
	mu     sync.Mutex
	latest *edition
}

func (s *server) current() *edition {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.latest
}

// publish reports whether the page differs from the last one.
func (s *server) publish(page *web.Page) (bool, error) {
	page.Events = eventsPath
	data, err := page.JSON()
	if err != nil {
		return false, err
	}
	old := s.current()
	if old != nil && bytes.Equal(old.data, data) {
		return false, nil
	}
	html, err := page.HTML()
	if err != nil {
		return false, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest = (&edition{html, data, make(chan struct{})}); old != nil {
		close(old.outdated)
	}
	return true, nil
}

// isLoopback refuses any other name, even one that resolves to loopback: a web site could make its own do so.
func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	switch {
	case !isLoopback(r.Host):
		http.Error(w, "preview answers only to localhost and to loopback addresses", http.StatusForbidden)
	case r.URL.Path != "/" && r.URL.Path != eventsPath:
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "preview can only be read", http.StatusMethodNotAllowed)
	case r.URL.Path == eventsPath:
		s.stream(w, r)
	default:
		header.Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, s.current().html) // the browser may have left
	}
}

// stream sends the latest data at once, since a save may have come after the page, and then all that follows.
func (s *server) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for r.Method == http.MethodGet {
		e := s.current()
		if _, err := fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", e.data); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-e.outdated:
		case <-r.Context().Done():
			return
		}
	}
}

// listen takes a free port for 0.
func listen(port uint16) (net.Listener, error) {
	return net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(port)})
}
