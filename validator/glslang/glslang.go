// Package glslang validates GLSL with Khronos's reference compiler, which is stricter than any driver.
package glslang

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/validator/gpu"
)

var timeout = gpu.DefaultTimeout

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
	return run(ctx, []*backends.Translation{t})
}

// Accepted is a set of translations, by their text.
type Accepted map[[sha256.Size]byte]bool

func (a Accepted) Has(t *backends.Translation) bool { return a[digest(t)] }

func digest(t *backends.Translation) [sha256.Size]byte {
	var text []byte
	for _, f := range t.Files {
		text = append(append(append(text, f.Extension...), f.Text...), 0)
	}
	return sha256.Sum256(text)
}

// ValidateAll compiles many translations in one run. If any is wrong it accepts none, and Validate says which.
// Glslang can link only one program in a run, so the linking of several is left to the driver that draws them.
func ValidateAll(ctx context.Context, translations []*backends.Translation) Accepted {
	accepted := Accepted{}
	var distinct []*backends.Translation
	for _, t := range translations {
		if key := digest(t); !accepted[key] {
			accepted[key], distinct = true, append(distinct, t)
		}
	}
	if len(distinct) == 0 || run(ctx, distinct) != nil {
		return nil
	}
	return accepted
}

func run(ctx context.Context, translations []*backends.Translation) error {
	program, err := Find()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "shaderport-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("glslang gave no answer in %v", timeout))
	defer cancel()
	command := exec.CommandContext(ctx, program)
	if command.Dir = dir; len(translations) == 1 {
		command.Args = append(command.Args, "-l")
	}
	for i, t := range translations {
		for _, f := range t.Files {
			name := "shader" + f.Extension
			if i > 0 {
				name = strconv.Itoa(i) + name
			}
			if err := os.WriteFile(filepath.Join(dir, name), []byte(f.Text), 0o600); err != nil {
				return err
			}
			command.Args = append(command.Args, name)
		}
	}
	var log strings.Builder
	command.Stdout, command.Stderr = &log, &log
	if err = gpu.StartChild(command, syscall.SIGKILL); err == nil {
		err = command.Wait()
	}
	const failedToCompile, failedToLink = 2, 3 // its other statuses say nothing of the shader
	switch status := command.ProcessState.ExitCode(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case status == failedToCompile || status == failedToLink:
		return &gpu.RejectedError{By: "glslang", Log: strings.TrimSpace(log.String())}
	}
	return fmt.Errorf("glslang ended (%w): %s", err, strings.TrimSpace(log.String()))
}
