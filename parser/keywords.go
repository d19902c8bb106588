package parser

import (
	"slices"

	"github.com/shaderport/shaderport/parser/preproc"
)

// keywordMacros lists what Unity defines for a stage's keywords. One that branches as the shader runs is no macro.
func (s *settings) keywordMacros(stage string) (macros []string) {
	for i, set := range s.keywordSets {
		for _, keyword := range set.Keywords {
			if keyword != "" {
				macros = append(macros, keyword+"_KEYWORD_DECLARED")
			}
		}
		if s.isOn(i, stage) && !s.dynamic[i] {
			macros = append(macros, set.Active)
		}
	}
	return macros
}

func (s *settings) isOn(set int, stage string) bool {
	return s.keywordSets[set].Active != "" && (s.stages[set] == "" || s.stages[set] == stage)
}

// spellKeywords gives a value to each keyword that is no macro, since code may say if (KEYWORD).
func (s *settings) spellKeywords(tokens []preproc.Token, stage string) {
	if s.keywordSets == nil {
		return
	}
	values := map[string]string{}
	for i, set := range s.keywordSets {
		for _, keyword := range set.Keywords {
			if keyword == set.Active && s.isOn(i, stage) {
				values[keyword] = "true"
			} else if values[keyword] == "" {
				values[keyword] = "false"
			}
		}
	}
	var uses []*preproc.Token
	for i := 1; i < len(tokens); i++ {
		t, before := &tokens[i], tokens[i-1]
		if t.Kind != preproc.Ident || values[t.Text] == "" || before.Kind == '.' {
			continue
		}
		if uses = append(uses, t); before.Kind == preproc.Ident && before.Text != "return" {
			name := t.Text // a type stands before it, so it is a name of the author's while the keyword is off
			delete(values, name)
			uses = slices.DeleteFunc(uses, func(use *preproc.Token) bool { return use.Text == name })
		}
	}
	for _, t := range uses {
		t.Text = values[t.Text]
	}
}
