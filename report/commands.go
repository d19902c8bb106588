package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shaderport/shaderport"
)

// redraw gives the shell commands that draw a case again, and that trace its worst pixel.
func redraw(r shaderport.Result, c shaderport.Case, runFlags []string) string {
	file := r.File
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	arguments := shellWords(slices.Concat([]string{file}, runFlags, c.Flags))
	text := fmt.Sprintf("shaderport render %s%s -o case.png", arguments, runtimeFlag(r.Target, c))
	if c.Worst != nil {
		text += fmt.Sprintf("\nshaderport trace %s --pixel %d,%d", arguments, c.Worst.X, c.Worst.Y)
	}
	return text
}

// runtimeFlag names the language that drew a case. A Unity variant has none, so its command draws the original.
func runtimeFlag(target shaderport.Target, c shaderport.Case) string {
	if language := cmp.Or(c.Language, target); slices.Contains(shaderport.Targets, language) {
		return " --on " + string(language)
	}
	return ""
}

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w./,:+-][\w./,:+=-]*$`) })

// shellWords quotes words for a POSIX shell.
func shellWords(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord().MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
