package main

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/validator/gpu"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

type withWorker struct{ *testing.M }

func (m withWorker) Run() int { return testkit.Run(m.M) }

func TestMain(m *testing.M) { testscript.Main(withWorker{m}, map[string]func(){"shaderport": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			for _, name := range []string{gpu.WorkerVariable, "SHADERPORT_WGPU", "HOME", "XDG_DATA_HOME"} {
				env.Setenv(name, os.Getenv(name))
			}
			env.Setenv("EXAMPLES", filepath.Join(testkit.Root(), "examples"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs shaderport, and wants an exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec("shaderport", args[1:]...)
	if exit, ok := err.(interface{ ExitCode() int }); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}
