package gpu

import "syscall"

// diesWithParent leaves no child behind, even if this process is killed.
func diesWithParent(signal syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: signal}
}
