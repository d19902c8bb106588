package gpu

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"
)

// The test program stands in for the worker, and does what a request's shader name says.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != "glsl" {
		os.Exit(m.Run())
	}
	lost := false
	err := Connect().Serve("a stand-in", func(r *Request) ([]byte, error) {
		if len(r.Draws) == 0 && !lost {
			return r.Color, nil
		} else if lost {
			return make([]byte, 4), nil
		}
		switch r.Draws[0].Manifest.Shader {
		case "crash":
			println("the driver's last words")
			os.Exit(3)
		case "hang":
			time.Sleep(time.Hour)
		case "lose":
			lost = true
		case "lose and refuse":
			lost = true
			fallthrough
		case "refuse":
			return nil, errors.New("no")
		}
		return make([]byte, 4), nil
	})
	if err != nil {
		os.Exit(1)
	}
}

func TestAFaultCostsOnePicture(t *testing.T) {
	t.Setenv(WorkerVariable, os.Args[0])
	pool := Pool{Timeout: time.Second}
	defer pool.Close()
	draw := func(shader string) error {
		request := &Request{Width: 1, Height: 1, Draws: make([]Draw, 1)}
		request.Draws[0].Manifest.Target, request.Draws[0].Manifest.Shader = "glsl", shader
		_, err := pool.Draw(t.Context(), request)
		return err
	}
	for shader, want := range map[string]string{"crash": "last words", "hang": "no answer", "refuse": "a stand-in rejected", "lose": "stopped drawing", "lose and refuse": "stopped drawing"} {
		if err := draw(shader); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", shader, err, want)
		}
		if err := draw("fine"); err != nil {
			t.Errorf("after %s: %v", shader, err)
		}
	}
}

func TestAWorkerThatFailsToRestartIsTriedAgain(t *testing.T) {
	var pool Pool
	defer pool.Close()
	for _, program := range []string{os.Args[0], "false", os.Args[0]} {
		t.Setenv(WorkerVariable, program)
		if _, err := pool.Adapter(t.Context(), "glsl"); (err != nil) != (program == "false") {
			t.Errorf("%s gives %v", program, err)
		}
		pool.Close()
	}
}
