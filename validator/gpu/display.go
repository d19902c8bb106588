package gpu

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// startDisplay starts an X server with no screen, and returns the variable that names it.
func startDisplay(ctx context.Context) (server *exec.Cmd, variable string, err error) {
	server = exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "64x64x24")
	var log tail
	server.Stderr = &log
	output, err := server.StdoutPipe()
	if err == nil {
		err = StartChild(server, syscall.SIGTERM)
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, "", &MissingError{"Ebitengine needs a display, and there is neither one nor Xvfb", "install it with `sudo apt-get install xvfb`"}
	} else if err != nil {
		return nil, "", err
	}
	waiting, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	defer context.AfterFunc(waiting, func() { output.Close() })()
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		stopDisplay(server)
		return nil, "", cmp.Or[error](ctx.Err(), &MissingError{"Xvfb did not start: " + log.String(), "install it again with `sudo apt-get install --reinstall xvfb`"})
	}
	return server, "DISPLAY=:" + strings.TrimSpace(number), nil
}

// stopDisplay lets the server remove its socket.
func stopDisplay(server *exec.Cmd) {
	_ = server.Process.Signal(syscall.SIGTERM) // it may have ended already
	defer time.AfterFunc(5*time.Second, func() { _ = server.Process.Kill() }).Stop()
	_ = server.Wait()
}
