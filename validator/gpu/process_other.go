//go:build !linux

package gpu

import "syscall"

func diesWithParent(syscall.Signal) *syscall.SysProcAttr { return nil }
