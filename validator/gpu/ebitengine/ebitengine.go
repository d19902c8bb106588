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

// mostUploaded is how many bytes of pixels are drawn with before Ebitengine is given time to release them.
const mostUploaded = 8 << 20

// server handles many requests in each tick, since Ebitengine holds a hidden window to 60 ticks a second.
type server struct {
	conn     *gpu.Conn
	greeted  bool
	pending  *gpu.Response // the answer that is still owed
	uploaded int
	resting  bool
	shaders  gpu.Cache[*ebiten.Shader]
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

func (s *server) Update() (err error) {
	if !s.greeted {
		s.greeted, err = true, s.conn.Greet(adapter())
	} else if s.pending != nil {
		err = s.answer()
	}
	for err == nil && s.uploaded < mostUploaded {
		// A driver's error only surfaces once the frame is over, and until then every read gives zeros.
		if err = s.drawNext(); err != nil || s.pending.Blank() {
			return err
		}
		err = s.answer()
	}
	// Ebitengine keeps what was uploaded until its command queue ends a frame. Two queues take turns, and reading
	// pixels switches them too, so only two ends in a row are sure to empty both.
	if s.resting = !s.resting; !s.resting {
		s.uploaded = 0
	}
	return err
}

func (s *server) drawNext() error {
	request, err := s.conn.Next()
	if errors.Is(err, io.EOF) {
		return ebiten.Termination
	} else if err != nil {
		return err
	}
	const overhead = 64 << 10 // so that tiny pictures add up too
	s.uploaded += overhead + len(request.Color)
	for _, d := range request.Draws {
		for _, t := range d.Textures {
			s.uploaded += len(t.Levels[0].Pixels)
		}
	}
	s.pending = new(gpu.Response)
	if s.pending.Pixels, err = draw(request, &s.shaders); err != nil {
		s.pending.Rejected = err.Error()
	}
	return nil
}

func (s *server) answer() error {
	response := *s.pending
	s.pending = nil
	return s.conn.Answer(response)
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
		purego.RegisterLibFunc(&getString, library, "glGetString")
		if getString(glRenderer) != "" {
			return getString(glRenderer) + ", " + getString(glVersion)
		}
	}
	return "an OpenGL driver that gives no name"
}
