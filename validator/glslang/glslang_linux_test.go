package glslang

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/validator/gpu"
)

func TestOnlyAComplaintIsARejection(t *testing.T) {
	dir, temp := t.TempDir(), t.TempDir()
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	t.Setenv("TMPDIR", temp)
	defer func() { timeout = gpu.DefaultTimeout }()
	for script, want := range map[string]string{"exit 2": "rejected", "exit 3": "rejected", "exit 127": "ended", "kill -9 $$": "ended", "exec sleep 600": "no answer"} {
		if timeout = gpu.DefaultTimeout; want == "no answer" {
			timeout = 50 * time.Millisecond
		}
		if err := os.WriteFile(filepath.Join(dir, "glslangValidator"), []byte("#!/bin/sh\n"+script), 0o777); err != nil {
			t.Fatal(err)
		}
		err := Validate(t.Context(), new(backends.Translation))
		if err == nil || !strings.Contains(err.Error(), want) || errors.As(err, new(*gpu.RejectedError)) != (want == "rejected") {
			t.Errorf("%s gives %v", script, err)
		}
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}
