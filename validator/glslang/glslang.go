// Package glslang validates GLSL with Khronos's reference compiler, which is stricter than any driver.
package glslang

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/validator/gpu"
)

// Find returns the compiler's program. The error is a *gpu.MissingError.
func Find() (string, error) {
	for _, name := range []string{"glslangValidator", "glslang"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", &gpu.MissingError{Problem: "cannot find glslangValidator", Hint: "install it with `sudo apt-get install glslang-tools`"}
}

// Validate compiles and links the stages of a translation. The error is a *gpu.RejectedError if they are wrong.
func Validate(ctx context.Context, t *backends.Translation) error {
	program, err := Find()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "shaderport-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	command := exec.CommandContext(ctx, program, "-l")
	command.Dir = dir
	for _, f := range t.Files {
		name := "shader" + f.Extension
		if err := os.WriteFile(filepath.Join(dir, name), []byte(f.Text), 0o600); err != nil {
			return err
		}
		command.Args = append(command.Args, name)
	}
	log, err := command.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return &gpu.RejectedError{By: "glslang", Log: strings.TrimSpace(string(log))}
	}
	return err
}
