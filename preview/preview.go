package preview

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/backends/web"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/validator/scenefile"
)

// Preview is one shader to serve.
type Preview struct {
	Path string
	Port uint16 // 0 for a free one
	// Options is called for every load, so that it can read its pictures again. Files lists those.
	Options func() (shaderport.Options, error)
	Files   []string

	// Serving is called once, and then Loaded each time that the page changes, the first time too.
	Serving func(url string)
	Loaded  func(diag.List)
}

// Run serves until the context ends. A shader with errors is served too; options that are wrong from the start are not.
func (p Preview) Run(ctx context.Context) error {
	page, files, err := p.load(ctx)
	if err != nil {
		return err
	}
	w, err := newWatcher()
	if err != nil {
		return err
	}
	defer w.Close()
	s := new(server)
	if _, err := s.publish(page); err != nil {
		return err
	}
	listener, err := listen(p.Port)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	httpServer := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	defer httpServer.Close()
	go func() { stop(httpServer.Serve(listener)) }()
	p.Serving("http://" + listener.Addr().String() + "/")
	p.Loaded(page.Diagnostics)

	for {
		if err := w.wait(ctx, files, page.Variants == nil); err != nil {
			return err
		}
		if page, files, err = p.load(ctx); err != nil {
			page = p.failure(diag.List{diag.At(diag.BadSetting, diag.Location{File: p.Path}, "%v", err)})
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		changed, err := s.publish(page)
		if err != nil {
			return err
		} else if changed {
			p.Loaded(page.Diagnostics)
		}
	}
}

// load returns the page, which may hold nothing but errors, and the files that are known to bear on it.
func (p Preview) load(ctx context.Context) (page *web.Page, files []string, err error) {
	files = append([]string{p.Path, scenefile.Beside(p.Path)}, p.Files...)
	options, err := p.Options()
	if err != nil {
		return nil, files, err
	}
	shader, err := shaderport.Load(p.Path, options)
	if diagnostics, ok := errors.AsType[diag.List](err); ok {
		for _, d := range diagnostics {
			files = append(files, d.File)
		}
		return p.failure(diagnostics), files, nil
	} else if err != nil {
		return nil, files, err
	}
	page, more := shader.WebPage(ctx)
	if page == nil {
		page = p.failure(nil)
	}
	page.Diagnostics = slices.Concat(shader.Warnings, more)
	return page, append(files, shader.Files()...), nil
}

func (p Preview) failure(diagnostics diag.List) *web.Page {
	return &web.Page{Name: filepath.Base(p.Path), Diagnostics: diagnostics}
}
