package gpu

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

const (
	// System is the only one that has a worker.
	System = "linux"
	// WorkerVariable names the worker's program, in place of looking for it.
	WorkerVariable = "SHADERPORT_GPU"
	// SetupHint says how to install the runtimes.
	SetupHint = "run scripts/setup.sh, which is in the release archive and in the checkout"

	workerName  = "shaderport-gpu"
	installHint = "keep both programs of one release archive side by side, or in the checkout run `go install ./cmd/...`"
)

// FindWorker returns the worker's program: the one that WorkerVariable names, beside this program, or on the PATH.
func FindWorker() (string, error) { return findWorker(runtime.GOOS) }

func findWorker(system string) (string, error) {
	if system != System {
		name := cmp.Or(map[string]string{"windows": "Windows", "darwin": "macOS"}[system], system)
		return "", &MissingError{
			Problem: "check and render --on cannot run on " + name + ", since the program that draws for them is only for Linux",
			Hint:    "every other command works here; run those two with the Linux release, in CI, a container or WSL",
		}
	}
	candidates := []string{os.Getenv(WorkerVariable)}
	if candidates[0] == "" {
		self, _ := os.Executable()
		candidates = []string{filepath.Join(filepath.Dir(self), workerName), workerName}
	}
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", &MissingError{"cannot find " + candidates[len(candidates)-1] + ", the program that draws", installHint}
}
