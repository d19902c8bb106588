package gpu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"sync"
	"time"
)

const (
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
	proven  bool          // it has started before, so a failure to start may pass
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
		if s.worker, err = startWorker(ctx, target); err == nil {
			s.proven = true
		} else if !s.proven {
			s.missing, _ = errors.AsType[*MissingError](err)
		}
	}
	return err
}

func (s *slot) stop() {
	if s.worker != nil {
		s.worker.stop()
		s.worker = nil
	}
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
	timeout := cmp.Or(p.Timeout, DefaultTimeout)
	var response Response
	w := s.worker
	err := w.exchange(ctx, timeout, request, &response)
	if err == nil && !response.Exiting && response.Blank() {
		err = w.proveAlive(ctx, timeout)
	}
	if err != nil || response.Exiting {
		s.stop()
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
		s.stop()
		s.Unlock()
	}
}
