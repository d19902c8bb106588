package shaderport

import (
	"context"
	"slices"
)

// holdForWeb judges both translations that the page carries, and gives them one result.
func (h hearing) holdForWeb(ctx context.Context, results []Result) error {
	i := slices.IndexFunc(results, func(r Result) bool { return r.Target == Web })
	if i < 0 {
		return nil
	}
	r := &results[i]
	page, diagnostics := h.shader.WebPage(ctx)
	r.Diagnostics.Add(diagnostics...)
	if page == nil {
		return nil
	}
	var parts []Result
	for _, language := range Web.languages() {
		adapter, _ := h.workers.Adapter(ctx, string(language)) // it has been started already
		parts = append(parts, Result{File: r.File, Target: language, Adapter: adapter})
	}
	h.options = new(h.options.withoutStorage())
	err := h.hold(ctx, parts)
	for _, part := range parts {
		for _, c := range part.Cases {
			c.Name, c.Language = c.Name+"-"+string(part.Target), part.Target
			r.Cases = append(r.Cases, c)
		}
		r.Diagnostics.Add(part.Diagnostics...)
		r.Coverage = part.Coverage
	}
	return err
}
