package main

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/shaderport/shaderport/internal/testkit"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("it never came true that %s", what)
		}
	}
}

func TestNoChildOutlivesTheCommand(t *testing.T) {
	path := testkit.Write(t, "a.hlsl", "float4 main() : SV_Target { return 1; }")
	for signal, want := range map[os.Signal]int{os.Interrupt: interrupted, syscall.SIGTERM: interrupted, os.Kill: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			command := exec.Command("shaderport", "render", path, "--on", "kage", "--size", "1x1", "--frames", "1000000000", "-o", "-")
			command.Env = append(os.Environ(), "DISPLAY=")
			frames, err := command.StdoutPipe()
			if err := errors.Join(err, command.Start()); err != nil {
				t.Fatal(err)
			}
			_, err = frames.Read(make([]byte, 4))
			children := testkit.Children(command.Process.Pid)
			if err := errors.Join(err, command.Process.Signal(signal)); err != nil || len(children) != 2 {
				t.Errorf("want a worker and Xvfb, got %v and %v", children, err)
			}
			if _ = command.Wait(); command.ProcessState.ExitCode() != want {
				t.Errorf("it ended with %v", command.ProcessState)
			}
			eventually(t, "the children ended", func() bool {
				return !slices.ContainsFunc(children, func(p testkit.Process) bool { _, running := testkit.FindProcess(p.ID); return running })
			})
		})
	}
}
