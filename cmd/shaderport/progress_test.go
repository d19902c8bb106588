package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shaderport/shaderport"
)

// screen returns what a terminal is left showing, where a carriage return writes over its line.
func screen(written string) string {
	lines := strings.Split(written, "\n")
	for i, line := range lines {
		var cells []rune
		for part := range strings.SplitSeq(line, "\r") {
			over := []rune(part)
			cells = append(over, cells[min(len(over), len(cells)):]...)
		}
		lines[i] = strings.TrimRight(string(cells), " ")
	}
	return strings.Join(lines, "\n")
}

func TestTheBarComesLateAndLeavesNothing(t *testing.T) {
	for _, files := range []int{3, 4} { // a whole run, and one that is interrupted
		synctest.Test(t, func(t *testing.T) {
			var terminal bytes.Buffer
			bar := newProgress(&terminal, files)
			finishFile := bar.counting(func([]shaderport.Result) { fmt.Fprintln(&terminal, "pass") })
			finishFile(nil)
			if terminal.String() != "pass\n" {
				t.Errorf("a short run shows %q", &terminal)
			}
			time.Sleep(longRun)
			synctest.Wait()
			for done := 1; done <= 2; done++ {
				if shown := screen(terminal.String()); !strings.HasPrefix(shown, strings.Repeat("pass\n", done)+"files") || !strings.Contains(shown, fmt.Sprintf("(%d/%d)", done, files)) {
					t.Errorf("a long run shows %q", shown)
				}
				finishFile(nil)
			}
			bar.end()
			if screen(terminal.String()) != "pass\npass\npass\n" {
				t.Errorf("the run leaves %q", screen(terminal.String()))
			}
		})
	}
}

func TestALogGetsNoBar(t *testing.T) {
	if watch(new(bytes.Buffer), []string{"../../examples"}, shaderport.Shard{}) != nil {
		t.Error("there is a bar without a terminal")
	}
}
