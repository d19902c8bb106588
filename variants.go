package shaderport

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// MaxVariants is the most variants of one pass that Convert writes.
const MaxVariants = 256

// variant is one pass, compiled for one choice of keywords.
type variant struct {
	shader *ir.Shader
	pass   *ir.Pass
	suffix string // tells its files from the other variants'
}

// passVariants is each pass's variants, the default one first, and what kept any others from being compiled.
type passVariants struct {
	passes      [][]variant
	diagnostics diag.List
}

// variants returns those that the conversion writes.
func (c conversion) variants() passVariants {
	if c.everyVariant != nil {
		return c.everyVariant()
	}
	return c.shader.defaultVariants()
}

// defaultVariants has only the variant that the shader was loaded in.
func (s *Shader) defaultVariants() (v passVariants) {
	for _, pass := range s.IR.Passes {
		v.passes = append(v.passes, []variant{{shader: s.IR, pass: pass}})
	}
	return v
}

// allVariants compiles every choice of keywords, but for the sets that a pinned keyword is in.
func (s *Shader) allVariants(ctx context.Context, pinned []string) (v passVariants) {
	for _, pass := range s.IR.Passes { // before any work
		if _, refusal := s.keywordChoices(pass, pinned); refusal != nil {
			return passVariants{diagnostics: diag.List{refusal}}
		}
	}
	for _, pass := range s.IR.Passes {
		variants, diagnostics := s.variantsOf(ctx, pass, pinned)
		v.diagnostics.Add(diagnostics...)
		if variants == nil {
			return passVariants{diagnostics: v.diagnostics}
		}
		v.passes = append(v.passes, variants)
	}
	return v
}

func (s *Shader) variantsOf(ctx context.Context, pass *ir.Pass, pinned []string) (variants []variant, diagnostics diag.List) {
	key := func(keywords []string) string { return strings.Join(slices.Sorted(slices.Values(keywords)), " ") }
	variants = []variant{{shader: s.IR, pass: pass}}
	found := map[string]bool{key(backends.ActiveKeywords(pass.Keywords)): true}
	tried := merged(found)
	// Under an #if, one keyword can bring in another set, so each variant's own sets count.
	for i := 0; i < len(variants); i++ {
		if i > 0 && slices.ContainsFunc(variants[:i], func(v variant) bool { return backends.SameSets(v.pass.Keywords, variants[i].pass.Keywords) }) {
			continue
		}
		choices, refusal := s.keywordChoices(variants[i].pass, pinned)
		for _, on := range choices {
			if tried[key(on)] {
				continue
			}
			if tried[key(on)] = true; len(variants) > MaxVariants {
				refusal = s.tooManyVariants(pass)
			}
			if refusal != nil || ctx.Err() != nil {
				break
			}
			loaded, problems := s.with(func(o *Options) { o.Keywords, o.Pass = s.keywordsFor(on), strconv.Itoa(pass.Index) })
			diagnostics.Add(inVariant(problems, on)...)
			if loaded == nil {
				continue
			}
			v := variant{shader: loaded.IR, pass: loaded.IR.Passes[0]}
			if active := key(backends.ActiveKeywords(v.pass.Keywords)); !found[active] {
				v.pass.Grabs = pass.Grabs // alone, a pass would seem the first after the GrabPass
				found[active], variants = true, append(variants, v)
			}
		}
		if refusal != nil {
			return nil, diag.List{refusal}
		} else if ctx.Err() != nil {
			return nil, nil
		}
	}
	nameVariants(variants)
	return variants, diagnostics
}

// keywordsFor returns the Keywords under which those are on, and the rest are off where they can be.
func (s *Shader) keywordsFor(on []string) []string {
	others := slices.Clone(s.options.Keywords) // a bare file defines these
	for _, pass := range s.IR.Passes {
		for _, set := range pass.Keywords {
			others = slices.DeleteFunc(others, func(keyword string) bool { return slices.Contains(set.Keywords, keyword) })
		}
	}
	// "" turns off every set that can be off, and then the last keyword of each set wins.
	return slices.Concat(others, []string{""}, on)
}

// openSets returns what there is to choose from in each set of keywords. A set that is declared twice counts once.
func openSets(pass *ir.Pass, pinned []string) (sets [][]string) {
	for _, set := range pass.Keywords {
		keywords := set.Keywords
		if slices.Contains(pinned, set.Active) {
			keywords = []string{set.Active}
		}
		if !slices.ContainsFunc(sets, func(other []string) bool { return slices.Equal(other, keywords) }) {
			sets = append(sets, keywords)
		}
	}
	return sets
}

// countVariants stops at the largest int32.
func countVariants(pass *ir.Pass, pinned ...string) int {
	count := 1.0
	for _, keywords := range openSets(pass, pinned) {
		count *= float64(len(keywords))
	}
	return int(min(count, math.MaxInt32))
}

// keywordChoices lists every way to take one keyword from each set.
func (s *Shader) keywordChoices(pass *ir.Pass, pinned []string) ([][]string, *diag.Diagnostic) {
	choices := [][]string{nil}
	if countVariants(pass, pinned...) > MaxVariants {
		return nil, s.tooManyVariants(pass)
	}
	for _, keywords := range openSets(pass, pinned) {
		var longer [][]string
		for _, on := range choices {
			for _, keyword := range keywords {
				if keyword == "" {
					longer = append(longer, on)
				} else {
					longer = append(longer, append(slices.Clip(on), keyword))
				}
			}
		}
		choices = longer
	}
	return choices, nil
}

func (s *Shader) tooManyVariants(pass *ir.Pass) *diag.Diagnostic {
	return s.IR.Files.New(diag.Limit, pass.Pos, "this pass has more than %d variants", MaxVariants).
		WithHint("hold a set of keywords at one of them with --keyword, or convert the variants that you need one by one")
}

// inVariant says which variant the errors are in.
func inVariant(diagnostics diag.List, on []string) diag.List {
	for _, d := range diagnostics {
		if d.Severity == diag.Error && len(on) == 0 {
			d.WithNote(diag.Location{}, "in the variant with no keywords")
		} else if d.Severity == diag.Error {
			d.WithNote(diag.Location{}, "in the variant with "+diag.Printable(strings.Join(on, " ")))
		}
	}
	return diagnostics
}

// nameVariants gives each variant a + and the name of each of its keywords. Where that is no fit for a file name
// on every system, a hash of them takes its place.
func nameVariants(variants []variant) {
	const longest = 120
	odd := func(r rune) bool { return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') }
	namesakes := map[string]int{}
	for i := range variants {
		for _, keyword := range backends.ActiveKeywords(variants[i].pass.Keywords) {
			variants[i].suffix += "+" + keyword
		}
		namesakes[strings.ToLower(variants[i].suffix)]++
	}
	for i, v := range variants {
		if len(v.suffix) > longest || namesakes[strings.ToLower(v.suffix)] > 1 || strings.ContainsFunc(strings.Join(backends.ActiveKeywords(v.pass.Keywords), ""), odd) {
			variants[i].suffix = fmt.Sprintf("+%.6x", sha256.Sum256([]byte(v.suffix)))
		}
	}
}
