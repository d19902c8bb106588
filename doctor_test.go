package shaderport

import (
	"strings"
	"testing"
)

func TestOnlyLinuxHasAWorker(t *testing.T) {
	if refusal := refuseSystem("linux"); refusal != nil {
		t.Errorf("got %v", refusal)
	}
	for system, name := range map[string]string{"windows": "Windows", "darwin": "macOS", "freebsd": "freebsd"} {
		if f := refuseSystem(system); len(f) != 1 || f[0].Found || !strings.Contains(f[0].Detail, "cannot run on "+name) {
			t.Errorf("on %s, got %v", system, f)
		}
	}
}
