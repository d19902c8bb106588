package shaderport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/unity"
	"github.com/shaderport/shaderport/validator/cases"
)

// maxTriedAlone is how many keywords are compiled one at a time, in search of code that no other variant has.
const maxTriedAlone = 32

// variants returns the shader, and then those of its variants that are to be heard.
func (h *hearing) variants() []*Shader {
	if h.options.From != "" {
		return []*Shader{h.shader}
	}
	v := variantSearch{hearing: h, seen: map[string]bool{}, code: cases.Tally{}}
	v.add(h.shader)
	for n := 1; n < h.shader.IR.KeywordSteps(); n++ {
		v.add(v.load(func(o *Options) { o.Variant += n }))
	}
	for _, keyword := range h.keywordsToTryAlone() { // for code under #if A && !B
		if variant := v.load(func(o *Options) { o.Keywords = append(o.Keywords, keyword) }); variant != nil && slices.ContainsFunc(variant.IR.Passes, v.code.Lacks) {
			v.add(variant)
		}
	}
	return v.found
}

type variantSearch struct {
	*hearing
	found []*Shader
	seen  map[string]bool // their keywords
	code  cases.Tally     // their statements
}

// load returns nil, with a warning, for a variant that does not compile.
func (v *variantSearch) load(change func(*Options)) *Shader {
	variant, diagnostics := v.shader.with(change)
	if variant == nil {
		options := v.shader.options.clone()
		change(&options)
		noteOnce(&v.notes, skipped(strings.Join(v.variantFlags(options), " "), diagnostics))
	}
	return variant
}

func (v *variantSearch) add(variant *Shader) {
	if variant == nil || v.seen[fmt.Sprint(activeKeywords(variant))] {
		return
	}
	v.seen[fmt.Sprint(activeKeywords(variant))], v.found = true, append(v.found, variant)
	for _, pass := range variant.IR.Passes {
		v.code.Add(pass, nil)
	}
}

// keywordsToTryAlone lists those that are off, if there is more than one set to choose from.
func (h *hearing) keywordsToTryAlone() (keywords []string) {
	on := activeKeywords(h.shader)
	for _, pass := range h.shader.IR.Passes {
		if sets := openSets(pass, h.shader.options.Keywords); len(sets) > 1 {
			for _, keyword := range slices.Concat(sets...) {
				if keyword != "" && !slices.Contains(on, keyword) && !slices.Contains(keywords, keyword) && len(keywords) < maxTriedAlone {
					keywords = append(keywords, keyword)
				}
			}
		}
	}
	return keywords
}

// variantFlags returns those that lead from the shader to the variant that the options load.
func (h *hearing) variantFlags(o Options) (flags []string) {
	if o.Variant != h.shader.options.Variant {
		flags = []string{"--variant", strconv.Itoa(o.Variant)}
	}
	for _, keyword := range o.Keywords {
		if keyword != "" && !slices.Contains(h.shader.options.Keywords, keyword) {
			flags = append(flags, "--keyword", keyword)
		}
	}
	return flags
}

// picksKeyword reports whether a property turns on a keyword that the shader has.
func picksKeyword(shader *ir.Shader, name string) bool {
	p := shader.Property(name)
	for i := 0; p != nil && i < len(p.Attributes); i++ {
		keywords := []string{unity.PropertyKeyword(name, p.Attributes[i], 0), unity.PropertyKeyword(name, p.Attributes[i], 1)}
		for _, pass := range shader.Passes {
			for _, set := range pass.Keywords {
				if slices.ContainsFunc(set.Keywords, func(k string) bool { return k != "" && slices.Contains(keywords, k) }) {
					return true
				}
			}
		}
	}
	return false
}

func activeKeywords(s *Shader) []string {
	var sets []ir.KeywordSet
	for _, pass := range s.IR.Passes {
		sets = append(sets, pass.Keywords...)
	}
	return backends.ActiveKeywords(sets)
}
