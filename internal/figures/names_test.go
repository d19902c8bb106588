package figures

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shaderport/shaderport/parser/edit"
	"github.com/shaderport/shaderport/parser/preproc"
)

var update = flag.Bool("update", false, "rewrite the lists of the names in Unity's headers")

// languageWord matches HLSL's own words, which the headers define again for old compilers, and a generator's parameters.
var languageWord = regexp.MustCompile(`^#?(.|(float|half|u?int|min1\d\w+?)[\dx]*|tex[123CR]\w+|as(float|uint)|dd[xy]_\w+|f\d\dtof\d\d|rcp|mad|sampler(RECT|2DArray)|Texture\w+|SV_\w+)$`)

// declaredNames follows every branch of a header and of its includes. A macro's name gets a # before it.
func declaredNames(names, seen map[string]bool, path string, dirs []string) {
	text, err := os.ReadFile(path)
	if err != nil || seen[path] {
		return
	}
	seen[path] = true
	code := edit.Parse(strings.ReplaceAll(string(text), "\r", ""), 0)
	for t := range code.Tokens() {
		switch name := t.Next.Next; {
		case t.Directive != t:
		case t.Command() == "define":
			names["#"+name.Text] = true
		case strings.HasPrefix(t.Command(), "include"):
			for _, dir := range append([]string{filepath.Dir(path)}, dirs...) {
				declaredNames(names, seen, filepath.Join(dir, strings.Trim(name.Text, `"`)), dirs)
			}
		}
	}
	for _, item := range code.Outline() {
		for _, t := range item.Declares() {
			if item.Kind != edit.Macro && t.Kind == preproc.Ident && len(t.Text) > 1 {
				names[t.Text] = true
			}
		}
	}
}

// TestHeaderNames holds the lists by which a Unity variant avoids the names of the real headers.
func TestHeaderNames(t *testing.T) {
	const urp, core = "Packages/com.unity.render-pipelines.universal/ShaderLibrary/", "Packages/com.unity.render-pipelines.core/"
	lists := []struct {
		name, pipeline string
		headers        []string
	}{
		{"builtin", "builtin", []string{"HLSLSupport.cginc", "UnityCG.cginc", "UnityLightingCommon.cginc"}},
		{"pp", "ppv2", []string{"PostProcessing/Shaders/StdLib.hlsl"}},
		{"urp", "urp", []string{urp + "Core.hlsl", urp + "DeclareOpaqueTexture.hlsl", urp + "DeclareDepthTexture.hlsl", urp + "DeclareNormalsTexture.hlsl"}},
		{"blit", "urp", []string{core + "Runtime/Utilities/Blit.hlsl"}},
	}
	var earlier map[string]bool
	for _, list := range lists {
		names := map[string]bool{}
		for _, set := range realHeaders(t) {
			for _, header := range list.headers {
				if set.pipeline == list.pipeline {
					declaredNames(names, map[string]bool{}, filepath.Join(set.dirs[0], header), set.dirs)
				}
			}
		}
		maps.DeleteFunc(names, func(name string, _ bool) bool {
			return names["#"+name] || list.name == "blit" && earlier[name] || languageWord.MatchString(name)
		})
		earlier = names
		var text strings.Builder
		width := 0
		for _, name := range slices.Sorted(maps.Keys(names)) {
			if width += len(name) + 1; width > 160 {
				text.WriteByte('\n')
				width = len(name) + 1
			} else if text.Len() > 0 {
				text.WriteByte(' ')
			}
			text.WriteString(name)
		}
		path := filepath.Join("../../backends/unity/names", list.name+".txt")
		if *update {
			if err := os.WriteFile(path, []byte(text.String()+"\n"), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if stored, _ := os.ReadFile(path); string(stored) != text.String()+"\n" {
			t.Errorf("%s does not list the %d names of these headers; -update rewrites it", path, len(names))
		}
	}
}
