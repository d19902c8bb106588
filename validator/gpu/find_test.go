package gpu

import (
	"strings"
	"testing"
)

func TestOnlyLinuxHasAWorker(t *testing.T) {
	for system, name := range map[string]string{"windows": "Windows", "darwin": "macOS", "freebsd": "freebsd"} {
		if _, err := findWorker(system); err == nil || !strings.Contains(err.Error(), "cannot run on "+name) || strings.Contains(err.Error(), "install") {
			t.Errorf("on %s, got %v", system, err)
		}
	}
}
