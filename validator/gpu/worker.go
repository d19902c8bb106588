package gpu

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
)

// worker is a running worker process.
type worker struct {
	process *exec.Cmd
	conn    *Conn
	pipes   []*os.File
	log     tail
	adapter string
	display *exec.Cmd // its own X server, if it has one
}

// tail keeps the end of what a process prints.
type tail struct {
	sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.Lock()
	defer t.Unlock()
	const kept = 2048
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(data), nil
}

func (t *tail) String() string {
	t.Lock()
	defer t.Unlock()
	return strings.TrimSpace(string(t.text))
}

func startWorker(ctx context.Context, target string) (*worker, error) {
	program, err := FindWorker()
	if err != nil {
		return nil, err
	}
	if target != "kage" {
		return launch(ctx, program, target)
	}
	// Ebitengine needs a display: the user's if that works, or else one of its own.
	if os.Getenv("DISPLAY") != "" {
		if w, err := launch(ctx, program, target); err == nil {
			return w, nil
		}
	}
	display, name, err := startDisplay(ctx)
	if err != nil {
		return nil, err
	}
	var w *worker
	if _, err := os.Stat("/dev/nvidiactl"); err == nil {
		// Only desktop GL through GLX reaches NVIDIA's driver from Xvfb, and SteamEnv makes Ebitengine take that.
		w, _ = launch(ctx, program, target, name, "__GLX_VENDOR_LIBRARY_NAME=nvidia", "SteamEnv=1")
	}
	if w == nil {
		if w, err = launch(ctx, program, target, name); err != nil {
			stopDisplay(display)
			return nil, err
		}
	}
	w.display = display
	return w, nil
}

func launch(ctx context.Context, program, target string, environment ...string) (*worker, error) {
	requests, toWorker, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	fromWorker, responses, err := os.Pipe()
	if err != nil {
		requests.Close()
		toWorker.Close()
		return nil, err
	}
	w := &worker{process: exec.Command(program, target), conn: newConn(fromWorker, toWorker), pipes: []*os.File{toWorker, fromWorker}}
	w.process.Env = append(os.Environ(), environment...)
	w.process.ExtraFiles, w.process.Stdout, w.process.Stderr = []*os.File{requests, responses}, &w.log, &w.log
	err = StartChild(w.process, syscall.SIGKILL)
	requests.Close() // or a worker that ends would leave its pipes open
	responses.Close()
	var hello Hello
	if err == nil {
		err = w.exchange(ctx, startTimeout, nil, &hello)
	}
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case err != nil:
		err = &MissingError{fmt.Sprintf("the %s runtime did not start: %v", target, err), SetupHint}
	case hello.Protocol != Protocol:
		err = &MissingError{program + " is from another release", installHint}
	case hello.Missing != nil:
		err = hello.Missing
	default:
		w.adapter = hello.Adapter
		return w, nil
	}
	w.stop()
	return nil, err
}

// exchange sends a request, if there is one, and waits for the reply. After an error the worker is dead.
func (w *worker) exchange(ctx context.Context, timeout time.Duration, request *Request, reply any) (err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the worker gave no answer in %v", timeout))
	defer cancel()
	spare := context.AfterFunc(ctx, w.interrupt)
	if request != nil {
		err = w.conn.out.Encode(request)
	}
	if err == nil {
		err = w.conn.in.Decode(reply)
	}
	if !spare() {
		return context.Cause(ctx)
	}
	if err != nil {
		w.interrupt()
		return fmt.Errorf("the worker ended (%v): %s", w.process.Wait(), w.log.String())
	}
	return nil
}

// proveAlive has the worker hand a pixel back. A driver that has lost its context may say nothing of it,
// and only refuse every shader or leave every picture blank.
func (w *worker) proveAlive(ctx context.Context, timeout time.Duration) error {
	request := &Request{Width: 1, Height: 1, Color: []byte{40, 90, 160, 255}}
	var response Response
	err := w.exchange(ctx, timeout, request, &response)
	if err == nil && !bytes.Equal(response.Pixels, request.Color) {
		return fmt.Errorf("%s stopped drawing, as it does when the GPU is reset or hangs", w.adapter)
	}
	return err
}

// interrupt kills the process, and ends any wait on its pipes. Killing also spares the drivers' slow shutdown.
func (w *worker) interrupt() {
	for _, pipe := range w.pipes {
		pipe.Close()
	}
	if w.process.Process != nil {
		_ = w.process.Process.Kill() // it may have ended already
	}
}

func (w *worker) stop() {
	w.interrupt()
	_ = w.process.Wait() // how a killed process ended says nothing
	if w.display != nil {
		stopDisplay(w.display)
	}
}
