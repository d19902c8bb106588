package gpu

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const (
	workerName = "shaderport-gpu"
	// WorkerVariable names the worker's program, in place of looking for it.
	WorkerVariable = "SHADERPORT_GPU"

	startTimeout = time.Minute
	// DefaultTimeout is how long one picture may take before its worker is taken for hung.
	DefaultTimeout = 2 * time.Minute
)

// Pool keeps one worker for each target, started when it is first needed. It is safe for concurrent use.
type Pool struct {
	Timeout time.Duration // 0 for DefaultTimeout

	mu    sync.Mutex
	slots map[string]*slot
}

type slot struct {
	sync.Mutex
	worker  *worker
	missing *MissingError // so that a runtime is looked for only once
}

func (p *Pool) slot(target string) *slot {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.slots == nil {
		p.slots = map[string]*slot{}
	}
	if p.slots[target] == nil {
		p.slots[target] = new(slot)
	}
	return p.slots[target]
}

func (s *slot) start(ctx context.Context, target string) (err error) {
	switch {
	case s.missing != nil:
		return s.missing
	case s.worker == nil:
		s.worker, err = startWorker(ctx, target)
		s.missing, _ = errors.AsType[*MissingError](err)
	}
	return err
}

// Adapter starts a target's runtime and says what it draws on. The error is a *MissingError if it cannot start.
func (p *Pool) Adapter(ctx context.Context, target string) (string, error) {
	s := p.slot(target)
	s.Lock()
	defer s.Unlock()
	if err := s.start(ctx, target); err != nil {
		return "", err
	}
	return s.worker.adapter, nil
}

// Render draws jobs one after another, and returns the upright picture.
func (p *Pool) Render(ctx context.Context, jobs ...Job) (*image.NRGBA, error) {
	request := NewRequest(jobs...)
	pixels, err := p.Draw(ctx, request)
	if err != nil {
		return nil, err
	}
	return request.picture(pixels), nil
}

// Draw returns the target's bytes. The error is a *RejectedError if the runtime refuses the shader.
func (p *Pool) Draw(ctx context.Context, request *Request) ([]byte, error) {
	target := request.Draws[0].Manifest.Target
	s := p.slot(target)
	s.Lock()
	defer s.Unlock()
	if err := s.start(ctx, target); err != nil {
		return nil, err
	}
	timeout := p.Timeout
	if timeout == 0 {
		timeout = DefaultTimeout
	}
	var response Response
	w := s.worker
	err := w.exchange(ctx, timeout, request, &response)
	if err == nil && !response.Exiting && !slices.ContainsFunc(response.Pixels, func(b byte) bool { return b != 0 }) {
		err = w.proveAlive(ctx, timeout)
	}
	if err != nil || response.Exiting {
		w.stop()
		s.worker = nil
	}
	switch {
	case err != nil:
		return nil, err
	case response.Rejected != "":
		return nil, &RejectedError{w.adapter, response.Rejected}
	case len(response.Pixels) != request.Width*request.Height*request.PixelBytes():
		return nil, fmt.Errorf("the worker gave %d bytes for a picture of %dx%d", len(response.Pixels), request.Width, request.Height)
	}
	return response.Pixels, nil
}

// Close stops the workers.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.slots {
		s.Lock()
		if s.worker != nil {
			s.worker.stop()
			s.worker = nil
		}
		s.Unlock()
	}
}

// FindWorker returns the worker's program: the one that WorkerVariable names, beside this program, or on the PATH.
func FindWorker() (string, error) {
	candidates := []string{os.Getenv(WorkerVariable)}
	if candidates[0] == "" {
		self, _ := os.Executable()
		candidates = []string{filepath.Join(filepath.Dir(self), workerName), workerName}
	}
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", &MissingError{
		Problem: "cannot find " + candidates[len(candidates)-1] + ", the program that draws",
		Hint:    "install it beside shaderport: in the checkout, on Linux, run `go install ./cmd/...`",
	}
}
