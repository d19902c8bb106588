//go:build linux

// Package ebitengine draws Kage with Ebitengine.
package ebitengine

import (
	"errors"
	"fmt"
	"io"

	"github.com/ebitengine/purego"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/shaderport/shaderport/validator/gpu"
)

// server handles one request in each tick. It answers in the next, since a driver's error only surfaces
// once the frame is over, and until then every read gives zeros.
type server struct {
	conn    *gpu.Conn
	greeted bool
	pending *gpu.Response
	shaders gpu.Cache[*ebiten.Shader]
}

// Serve answers requests until there are no more, or until the driver fails, after which Ebitengine can draw no more.
// Call it once, from the main goroutine.
func Serve(conn *gpu.Conn) error {
	s := &server{conn: conn}
	ebiten.SetWindowVisible(false)
	ebiten.SetWindowSize(32, 32)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	err := s.run()
	switch {
	case err == nil:
		return nil
	case !s.greeted:
		return conn.Refuse(&gpu.MissingError{
			Problem: "Ebitengine cannot start: " + err.Error(),
			Hint:    "install what it loads with `sudo apt-get install libgl1 libgles2 libegl1 libgl1-mesa-dri libxcursor1 libxi6 libxinerama1 libxrandr2`",
		})
	case s.pending != nil:
		return conn.Answer(gpu.Response{Rejected: err.Error(), Exiting: true})
	}
	return err
}

func (s *server) run() (err error) {
	defer func() { // Ebitengine panics over some of the things that it refuses
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	return ebiten.RunGameWithOptions(s, &ebiten.RunGameOptions{InitUnfocused: true, SkipTaskbar: true, SingleThread: true})
}

func (s *server) Update() error {
	var err error
	if !s.greeted {
		s.greeted, err = true, s.conn.Greet(adapter())
	} else if s.pending != nil {
		err = s.conn.Answer(*s.pending)
	}
	if s.pending = nil; err != nil {
		return err
	}
	request, err := s.conn.Next()
	if errors.Is(err, io.EOF) {
		return ebiten.Termination
	} else if err != nil {
		return err
	}
	s.pending = new(gpu.Response)
	if s.pending.Pixels, err = draw(request, &s.shaders); err != nil {
		s.pending.Rejected = err.Error()
	}
	return nil
}

func (*server) Draw(*ebiten.Image)         {}
func (*server) Layout(int, int) (int, int) { return 1, 1 }

// adapter asks OpenGL, since Ebitengine does not say.
func adapter() string {
	const glRenderer, glVersion = 0x1F01, 0x1F02
	for _, name := range []string{"libGLESv2.so.2", "libGL.so.1"} {
		library, err := purego.Dlopen(name, purego.RTLD_NOW)
		if err != nil {
			continue
		}
		var getString func(uint32) string
		if purego.RegisterLibFunc(&getString, library, "glGetString"); getString(glRenderer) != "" {
			return getString(glRenderer) + ", " + getString(glVersion)
		}
	}
	return "an OpenGL driver that gives no name"
}
