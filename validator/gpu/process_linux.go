package gpu

import (
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// starter runs functions on a thread that never ends. Linux signals a child when the thread that started it ends,
// and Go ends a thread whenever a goroutine that has locked it returns.
var starter = sync.OnceValue(func() chan<- func() {
	jobs := make(chan func())
	go func() {
		runtime.LockOSThread()
		for job := range jobs {
			job()
		}
	}()
	return jobs
})

// StartChild starts a program that gets the signal when this process ends, even if that is killed.
// Ctrl-C does not reach it, so it is never taken for having crashed.
func StartChild(child *exec.Cmd, signal syscall.Signal) error {
	child.SysProcAttr, child.WaitDelay = &syscall.SysProcAttr{Pdeathsig: signal, Setpgid: true}, time.Second
	started := make(chan error)
	starter() <- func() { started <- child.Start() }
	return <-started
}
