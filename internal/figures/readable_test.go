package figures

import (
	"errors"
	"fmt"
	"go/format"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
)

var (
	// A function of any target, with the comment above it.
	functionPattern = regexp.MustCompile(`(?m)(?://.*\n)*^[\w\[\]]+ (\w+)\((?s:.*?)^}`)
	renamedPattern  = regexp.MustCompile(`_\d*$`)
)

// readability adds up one target's figures.
type readability struct {
	names, exactNames, params, comments share
	ratios                              []float64
}

func total(s *share) int { return s.good + len(s.failures) }

func lostUnless(survives bool) error {
	if survives {
		return nil
	}
	return errors.New("lost")
}

// add looks for each function's names and comments in the translation's function of the same name.
func (r *readability) add(path string, pass *ir.Pass, t *backends.Translation) {
	functions := map[string]string{}
	for _, file := range t.Files {
		for _, m := range functionPattern.FindAllStringSubmatch(file.Text, -1) {
			functions[m[1]] += m[0]
			functions[renamedPattern.ReplaceAllString(m[1], "")] += m[0]
		}
	}
	p := pass.Program
	for _, f := range authoredFunctions(p.Files, p.Vertex.Main, p.Fragment.Main) {
		text, where := functions[f.name], path+": "+f.name+": "
		words := tokenPattern.FindAllString(withoutComments(text), -1)
		survives := func(name string) error {
			return lostUnless(slices.ContainsFunc(words, func(w string) bool { return w == name || strings.HasPrefix(w, name+"_") }))
		}
		locals, params := f.declared()
		for _, name := range locals {
			r.names.add(where+name, survives(name))
			r.exactNames.add(where+name, lostUnless(slices.Contains(words, name)))
		}
		for _, name := range params {
			r.params.add(where+name, survives(name))
		}
		kept := gist(strings.Join(commentPattern.FindAllString(text, -1), ""))
		for _, comment := range f.comments() {
			r.comments.add(where+comment, lostUnless(strings.Contains(kept, comment)))
		}
	}
	if fragment, source := t.Source(".frag"), sourceLines(p.Files, p.Fragment.Main); fragment != "" && source > 0 {
		r.ratios = append(r.ratios, float64(codeLines(withoutComments(fragment)))/float64(source))
	}
}

func translated(r row, target shaderport.Target) (*shaderport.Shader, []*backends.Translation) {
	s, err := shaderport.Load(r.path, r.options())
	if err != nil {
		return nil, nil
	}
	translations, _ := s.Translate(target)
	return s, translations
}

// TestReadable measures how much of what the authors wrote is in the output. With -v it lists what is not.
func TestReadable(t *testing.T) {
	rows := effects(corpus(t))
	for _, target := range shaderport.Targets {
		var figures readability
		for _, r := range rows {
			s, translations := translated(r, target)
			if _, again := translated(r, target); !reflect.DeepEqual(translations, again) {
				t.Errorf("%s: two runs give different %s", r.path, target)
			}
			for i, translation := range translations {
				figures.add(r.path, s.IR.Passes[i], translation)
				kage := translation.Source(".kage")
				if formatted, err := format.Source([]byte(kage)); err != nil || string(formatted) != kage {
					t.Errorf("%s: gofmt would change the Kage", r.path)
				}
			}
		}
		names, comments := &figures.names, &figures.comments
		fmt.Printf("%s: %.1f%% of %d local names survive, %.1f%% with no suffix; %.1f%% of %d parameters; %.1f%% of %d comments\n", target,
			names.percent(), total(names), figures.exactNames.percent(), figures.params.percent(), total(&figures.params), comments.percent(), total(comments))
		for _, lost := range slices.Concat(names.failures, comments.failures) {
			t.Log(target, lost)
		}
		if names.percent() < 98 || comments.percent() < 95 {
			t.Errorf("%s: want at least 98%% of the names and 95%% of the comments", target)
		}
		slices.Sort(figures.ratios)
		if len(figures.ratios) > 0 {
			median := figures.ratios[len(figures.ratios)/2]
			fmt.Printf("%s: the median of %d fragment shaders has %.2f times the lines of its HLSL\n", target, len(figures.ratios), median)
			if median > 1.5 {
				t.Errorf("%s: want at most 1.5 times the lines", target)
			}
		}
	}
}
