package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"sync"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
)

// Page is an HTML report that needs no other file, no network and no script.
type Page struct {
	Results []shaderport.Result // from a check with KeepPictures
	Flags   []string            // the run's own source and scene flags, for the commands that draw a case again
	Shard   shaderport.Shard

	// Budget bounds the bytes of the pictures; 0 for 24 MiB. The worst results are served first.
	Budget int
}

const (
	defaultBudget = 24 << 20
	openResults   = 20 // bad results that start unfolded
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	styleText string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"extent": Extent, "outcome": outcome, "proven": proven, "place": place, "excerpt": newExcerpt, "shell": shellWords,
		"style": func() template.CSS { return template.CSS(styleText) },
	}).Parse(signature + "\n" + pageText))
})

type pageView struct {
	Shard    shaderport.Shard
	Tally    string
	Adapters []string
	Sections []section
}

// section holds the results that have one status.
type section struct {
	Status  shaderport.Status
	Results []resultView
}

type resultView struct {
	shaderport.Result
	Open  bool
	Shown []caseView // the cases that are more than a row of the table
}

// Codes lets a folded result say what is wrong with it.
func (r resultView) Codes() (codes []diag.Code) {
	for _, d := range r.Diagnostics {
		if d.Severity != diag.Info && !slices.Contains(codes, d.Code) {
			codes = append(codes, d.Code)
		}
	}
	return codes
}

type caseView struct {
	shaderport.Case
	Commands string
	Figures  *figures
}

// Write writes the page.
func (p Page) Write(w io.Writer) error {
	if p.Budget == 0 {
		p.Budget = defaultBudget
	}
	view := pageView{Shard: p.Shard, Tally: Tally(p.Results), Adapters: Adapters(p.Results)}
	pictures, listed := album{left: p.Budget, reserve: p.Budget / 2}, 0
	for _, status := range worstFirst {
		s := section{Status: status}
		for _, r := range p.Results {
			if r.Status != status {
				continue
			}
			shown, err := p.shownCases(r, &pictures)
			if err != nil {
				return fmt.Errorf("the pictures of %s: %w", r.File, err)
			}
			listed++
			s.Results = append(s.Results, resultView{r, !status.Good() && listed <= openResults, shown})
		}
		if s.Results != nil {
			view.Sections = append(view.Sections, s)
		}
	}
	return pageTemplate().Execute(w, view)
}

func (p Page) shownCases(r shaderport.Result, pictures *album) (shown []caseView, err error) {
	for _, good := range []bool{false, true} {
		for _, c := range r.Cases {
			if proven(c) != good || c.Pictures == nil && c.Blame == nil {
				continue
			}
			view := caseView{Case: c, Commands: redraw(r, c, p.Flags)}
			if c.Pictures != nil {
				// A result can be bad though its pictures agree, as when they are blank or a golden is stale.
				exact := !r.Status.Good() && (!good || shown == nil)
				if view.Figures, err = pictures.add(c.Pictures, r.Target, exact); err != nil {
					return nil, err
				}
			}
			shown = append(shown, view)
		}
	}
	return shown, nil
}

// album spends the budget. Exact pictures leave the reserve for previews.
type album struct{ left, reserve int }

// add returns nil once there is no room.
func (a *album) add(p *shaderport.Pictures, target shaderport.Target, exact bool) (*figures, error) {
	if a.left == 0 {
		return nil, nil
	}
	exact = exact && a.left > a.reserve
	f, err := newFigures(p, target, exact)
	switch {
	case err != nil:
		return nil, err
	case f.bytes() <= a.left:
		a.left -= f.bytes()
		return f, nil
	case exact:
		return a.add(p, target, false)
	}
	a.left = 0
	return nil, nil
}
