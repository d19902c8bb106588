package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/shaderport/shaderport"
)

// longRun is how long a run goes without a bar.
const longRun = 2 * time.Second

// progress keeps a bar below a run's lines. A nil one shows nothing.
// Its errors are dropped: a terminal that has gone must not end the run.
type progress struct {
	mu    sync.Mutex
	bar   *progressbar.ProgressBar
	timer *time.Timer
	done  int
	shown bool
	ended bool
}

// watch returns a run's progress if standard error is a terminal.
func watch(stderr io.Writer, paths []string, shard shaderport.Shard) *progress {
	if file, ok := stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	files, _ := shaderport.Files(paths, shard) // the run reports the error
	if len(files) < 2 {
		return nil
	}
	return newProgress(stderr, len(files))
}

func newProgress(terminal io.Writer, files int) *progress {
	p := &progress{bar: progressbar.NewOptions(files,
		progressbar.OptionSetWriter(terminal), progressbar.OptionSetDescription("files"), progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionClearOnFinish())}
	p.timer = time.AfterFunc(longRun, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.shown = !p.ended; p.shown {
			_ = p.bar.Set(p.done)
		}
	})
	return p
}

// counting wraps the function that prints a file's results, and takes the bar out of its way.
func (p *progress) counting(show func([]shaderport.Result)) func([]shaderport.Result) {
	if p == nil {
		return show
	}
	return func(results []shaderport.Result) {
		p.mu.Lock()
		defer p.mu.Unlock()
		_ = p.bar.Clear()
		show(results)
		if p.done++; p.shown {
			_ = p.bar.Set(p.done)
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
	_ = p.bar.Clear()
}
