//go:build !linux

package scene

func preferHugePages([]byte) {}
