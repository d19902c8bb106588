//go:build !linux

package gpu

import (
	"os/exec"
	"syscall"
)

// StartChild starts a program. Only Linux can tie its life to this process's.
func StartChild(child *exec.Cmd, _ syscall.Signal) error { return child.Start() }
