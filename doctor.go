package shaderport

import (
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
	path, err := gpu.FindWorker()
	worker := []Finding{finding("worker", path, err)}
	if runtime.GOOS != gpu.System { // installing a runtime would not help
		return worker
	}
	var workers gpu.Pool
	defer workers.Close()
	return append(worker, examine(ctx, &workers, Targets)...)
}

// examine starts the targets' runtimes, all at once.
func examine(ctx context.Context, workers *gpu.Pool, targets []Target) []Finding {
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
