package gohost

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shaderport/shaderport/ir"
)

// choice is the field that picks from one set of keywords.
type choice struct {
	name     string
	set      int
	keywords []string // those that some variant has; "" stands for none
}

// isSwitch reports whether the choice is one keyword, on or off.
func (c choice) isSwitch() bool { return len(c.keywords) == 2 && slices.Contains(c.keywords, "") }

// findChoices leaves out the sets in which all the variants agree.
func (b *binding) findChoices() (choices []choice) {
	for i, set := range b.variants[0].Manifest.Keywords {
		c := choice{set: i}
		for _, keyword := range set.Keywords {
			has := func(v Variant) bool { return v.Manifest.Keywords[i].Active == keyword }
			if slices.ContainsFunc(b.variants, has) && !slices.Contains(c.keywords, keyword) {
				c.keywords = append(c.keywords, keyword)
			}
		}
		if len(c.keywords) > 1 {
			c.name = firstFree(exported(keywordName(sharedWords(c.keywords)...), "Variant"), "_", func(name string) bool {
				return slices.ContainsFunc(choices, func(o choice) bool { return o.name == name })
			})
			choices = append(choices, c)
		}
	}
	return choices
}

// sharedWords returns the words that are in every keyword: BLUR, for BLUR_LOW and BLUR_HIGH.
func sharedWords(keywords []string) []string {
	shared := words(slices.Max(keywords))
	for _, keyword := range keywords {
		shared = slices.DeleteFunc(shared, func(word string) bool { return keyword != "" && !slices.Contains(words(keyword), word) })
	}
	return shared
}

func (p *printer) keywordStruct() {
	p.comment("%s pick one of %s's variants.", p.keywords, p.params)
	p.line("type %s struct {", p.keywords)
	for _, c := range p.choices {
		if c.isSwitch() {
			p.comment("%s turns on %q.", c.name, slices.Max(c.keywords))
			p.line("%s bool\n", c.name)
			continue
		}
		var quoted []string
		for _, keyword := range c.keywords {
			quoted = append(quoted, strconv.Quote(keyword))
		}
		last := len(quoted) - 1
		p.comment("%s must be %s or %s.", c.name, strings.Join(quoted[:last], ", "), quoted[last])
		p.line("%s string\n", c.name)
	}
	p.line("}\n")
}

// keyOf returns the literal that picks a variant, less its type.
func (p *printer) keyOf(sets []ir.KeywordSet) string {
	var values []string
	for _, c := range p.choices {
		switch active := sets[c.set].Active; {
		case active == "":
		case c.isSwitch():
			values = append(values, c.name+": true")
		default:
			values = append(values, fmt.Sprintf("%s: %q", c.name, active))
		}
	}
	return "{" + strings.Join(values, ", ") + "}"
}
