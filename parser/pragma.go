package parser

import (
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser/lower"
	"github.com/shaderport/shaderport/parser/preproc"
	"github.com/shaderport/shaderport/parser/unity"
)

// settings are what a pass's pragmas say.
type settings struct {
	vertex, fragment lower.Entry
	target           string
	keywordSets      []ir.KeywordSet
	stages           []string // the stage that each set is for, or ""
	dynamic          []bool   // each set is a dynamic_branch
	differsByStage   bool
	unsupported      *diag.Diagnostic
}

func (l *loader) readPragmas(pragmas []preproc.Pragma) (s settings) {
	for _, p := range pragmas {
		name, args := p.Words[0], p.Words[1:]
		if shortcut := unity.KeywordShortcuts[name]; shortcut != nil {
			name, args = "multi_compile", shortcut
		}
		switch {
		case len(args) == 0:
		case name == "vertex":
			s.vertex = lower.Entry{Name: args[0], Pos: p.Pos}
		case name == "fragment":
			s.fragment = lower.Entry{Name: args[0], Pos: p.Pos}
		case name == "target":
			s.target = args[0]
		case name == "surface":
			s.unsupported = l.files.New(diag.UnsupportedSurface, p.Pos, "surface shaders are not supported").
				WithHint("move the effect to an unlit pass with a vertex and a fragment function")
		case (name == "geometry" || name == "hull" || name == "domain" || name == "raytracing") && s.unsupported == nil:
			s.unsupported = l.files.New(diag.UnsupportedStage, p.Pos, "%s shaders are not supported", name).
				WithHint("build the geometry on the host, and keep the vertex and fragment functions")
		case strings.HasPrefix(name, "multi_compile") || strings.HasPrefix(name, "shader_feature") || strings.HasPrefix(name, "dynamic_branch"):
			s.addKeywords(name, l.keywordSet(name, args))
		}
	}
	return s
}

func (s *settings) addKeywords(pragma string, set ir.KeywordSet) {
	stage := ""
	for _, only := range []string{"vertex", "fragment"} {
		if strings.HasSuffix(pragma, "_"+only) {
			stage = only
		}
	}
	s.keywordSets, s.stages = append(s.keywordSets, set), append(s.stages, stage)
	s.dynamic = append(s.dynamic, strings.HasPrefix(pragma, "dynamic_branch"))
	s.differsByStage = s.differsByStage || stage != "" && set.Active != ""
}

// keywordSet chooses a keyword: one that was asked for, else one that the material turns on, else the first.
func (l *loader) keywordSet(pragma string, words []string) ir.KeywordSet {
	var set ir.KeywordSet
	if len(words) == 1 && !strings.HasPrefix(pragma, "multi_compile") {
		set.Keywords = []string{""}
	}
	for _, word := range words {
		if strings.Trim(word, "_") == "" {
			word = ""
		}
		set.Keywords = append(set.Keywords, word)
	}
	set.Active = set.Keywords[0]
	choose := func(keywords []string) {
		for _, keyword := range keywords {
			if slices.Contains(set.Keywords, keyword) {
				set.Active = keyword
			}
		}
	}
	choose(l.implied)
	set.Active = set.Keywords[(slices.Index(set.Keywords, set.Active)+l.Variant)%len(set.Keywords)]
	choose(l.Keywords)
	return set
}

// materialKeywords lists the keywords that attributes such as [Toggle] turn on for their property's value.
func (l *loader) materialKeywords() (keywords []string) {
	for _, p := range l.shader.Properties {
		value, _ := l.valueOr(p.Name, p.Default)
		for _, attribute := range p.Attributes {
			if keyword := unity.PropertyKeyword(p.Name, attribute, value); keyword != "" {
				keywords = append(keywords, keyword)
			}
		}
	}
	return keywords
}
