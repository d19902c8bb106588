//go:build !linux

package files

func createWhole(string, []byte) bool { return false }
