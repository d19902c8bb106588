package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/shaderport/shaderport"
)

// longRun is how long a run goes without a bar.
const longRun = 2 * time.Second

// progress keeps a bar below a run's lines. A nil one shows nothing.
// Its errors are dropped: a terminal that has gone must not end the run.
type progress struct {
	mu          sync.Mutex
	terminal    io.Writer
	timer       *time.Timer
	done, files int
	bar         string // what is on the terminal; "" until the run is long
	ended       bool
}

// watch returns a run's progress if standard error is a terminal.
func watch(stderr io.Writer, paths []string, shard shaderport.Shard) *progress {
	if file, ok := stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	files, _ := shaderport.Files(paths, shaderport.Options{}, shard) // the run reports the error
	if len(files) < 2 {
		return nil
	}
	return newProgress(stderr, len(files))
}

func newProgress(terminal io.Writer, files int) *progress {
	p := &progress{terminal: terminal, files: files}
	p.timer = time.AfterFunc(longRun, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if !p.ended {
			p.draw()
		}
	})
	return p
}

func (p *progress) draw() {
	const width = 30
	p.bar = fmt.Sprintf("files [%-*s] (%d/%d)", width, strings.Repeat("=", width*p.done/p.files), p.done, p.files)
	fmt.Fprint(p.terminal, p.bar)
}

// clear writes spaces, which work on a terminal that knows no escape sequences too.
func (p *progress) clear() {
	if p.bar != "" {
		fmt.Fprintf(p.terminal, "\r%*s\r", len(p.bar), "")
	}
}

// counting wraps the function that prints a file's results, and takes the bar out of its way.
func (p *progress) counting(show func([]shaderport.Result)) func([]shaderport.Result) {
	if p == nil {
		return show
	}
	return func(results []shaderport.Result) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.clear()
		show(results)
		if p.done++; p.bar != "" {
			p.draw()
		}
	}
}

func (p *progress) end() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer.Stop()
	p.ended = true
	p.clear()
}
