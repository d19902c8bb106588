// Command shaderport ports Unity shaders to other engines, and proves that they still draw the same picture.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/validator/gpu"
)

// The exit statuses.
const (
	allGood     = 0
	someBad     = 1
	cannotRun   = 2
	interrupted = 130
)

// exitStatus ends a command that has already said what is wrong.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	raiseHeapFloor()
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func rootCommand(out *output) *cobra.Command {
	root := &cobra.Command{
		Use:   "shaderport",
		Short: "Port Unity shaders to GLSL, WGSL, Kage, the web and URP, and prove that they still draw the same picture",
		Example: `  shaderport convert Assets/Shaders --to glsl,wgsl,kage -o out
  shaderport check Assets/Shaders
  shaderport render Water.shader -o water.png`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error { return out.validate(command.Name()) },
	}
	root.PersistentFlags().StringVar(&out.format, "format", "text", "print results as `FORMAT`: text or json, and for convert and check also junit or github")
	root.AddCommand(convertCommand(out), checkCommand(out), renderCommand(out), traceCommand(out), inspectCommand(out), previewCommand(out), doctorCommand(out))
	root.SetOut(out.stdout)
	root.SetErr(out.stderr)
	addCompletions(root)
	return root
}

func run(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	out := &output{stdout: stdout, stderr: stderr}
	root := rootCommand(out)
	root.SetArgs(args)

	err := root.ExecuteContext(ctx)
	var status exitStatus
	var one *diag.Diagnostic
	var many diag.List
	var rejection *gpu.RejectedError
	switch {
	case err == nil:
		return allGood
	case ctx.Err() != nil:
		return interrupted
	case errors.As(err, &status):
		return int(status)
	case errors.As(err, &one):
		many = diag.List{one}
	case errors.As(err, &rejection):
		many = diag.List{diag.At(diag.Rejected, diag.Location{}, "%v", rejection)}
	case !errors.As(err, &many):
		out.fatal(err)
		return cannotRun
	}
	out.failure(many)
	return someBad
}
