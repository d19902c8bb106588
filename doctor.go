package shaderport

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/shaderport/shaderport/validator/glslang"
	"github.com/shaderport/shaderport/validator/gpu"
)

// Finding says whether one thing that checking needs is there.
type Finding struct {
	Name    string `json:"name"`
	Found   bool   `json:"found"`
	Detail  string `json:"detail"` // where it is or what it draws on; or what is wrong
	Install string `json:"install,omitempty"`
}

// Doctor starts every runtime and reports on each. Converting, and rendering with the reference, need none of them.
func Doctor(ctx context.Context) []Finding {
	if refusal := refuseSystem(runtime.GOOS); refusal != nil {
		return refusal
	}
	var workers gpu.Pool
	defer workers.Close()
	findings := examine(ctx, &workers, Targets)
	path, err := gpu.FindWorker()
	return slices.Insert(findings, 0, finding("worker", path, err))
}

// refuseSystem returns the only finding on a system that has no worker, where installing a runtime would not help.
func refuseSystem(system string) []Finding {
	if system == "linux" {
		return nil
	}
	name := cmp.Or(map[string]string{"windows": "Windows", "darwin": "macOS"}[system], system)
	return []Finding{{
		Name:    "worker",
		Detail:  "check and render --on cannot run on " + name + ", since the program that draws for them is only for Linux",
		Install: "every other command works here; run those two with the Linux release, in CI, a container or WSL",
	}}
}

// examine starts the targets' runtimes, all at once.
func examine(ctx context.Context, workers *gpu.Pool, targets []Target) []Finding {
	if refusal := refuseSystem(runtime.GOOS); refusal != nil && slices.ContainsFunc(targets, func(t Target) bool { return !t.isUnity() }) {
		return refusal
	}
	findings := make([]Finding, len(targets))
	var started sync.WaitGroup
	for i, target := range targets {
		if target.isUnity() {
			findings[i] = finding(string(target), "the reference", nil)
			continue
		}
		started.Go(func() {
			for _, language := range target.languages() {
				adapter, err := workers.Adapter(ctx, string(language))
				if findings[i] = finding(string(language), adapter, err); err != nil {
					break
				}
			}
		})
	}
	started.Wait()
	if slices.Contains(targets, GLSL) || slices.Contains(targets, GLSLES) || slices.Contains(targets, Web) {
		path, err := glslang.Find()
		findings = append(findings, finding("glslang", path, err))
	}
	return findings
}

func finding(name, detail string, err error) Finding {
	if missing, ok := errors.AsType[*gpu.MissingError](err); ok {
		return Finding{Name: name, Detail: missing.Problem, Install: missing.Hint}
	} else if err != nil {
		return Finding{Name: name, Detail: err.Error()}
	}
	return Finding{Name: name, Found: true, Detail: detail}
}
