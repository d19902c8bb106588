package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
)

func checkCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Draw each translation on its real runtime, and judge it against the reference",
		Example: `  shaderport check Assets/Shaders
  shaderport check Assets/Shaders --to wgsl --goldens goldens --update`,
		Args: cobra.MinimumNArgs(1),
	}
	var options shaderport.CheckOptions
	to := command.Flags().StringSlice("to", nil, "the `TARGETS`: any of glsl, glsl-es, wgsl and kage (default glsl,wgsl,kage)")
	command.Flags().StringVar(&options.Goldens, "goldens", "", "also judge against the pictures stored in `DIR`")
	command.Flags().BoolVar(&options.Update, "update", false, "write the goldens that are missing or no longer match")
	flags := addShaderFlags(command)
	command.RunE = func(command *cobra.Command, paths []string) (err error) {
		if options.Options, err = flags.options(); err != nil {
			return err
		}
		options.Targets = targets(*to)
		options.Progress = func(results []shaderport.Result) {
			for _, golden := range results[0].Outputs {
				if out.isText() {
					fmt.Fprintf(out.stdout, "%-12s %s\n", "wrote", diag.Printable(golden))
				}
			}
			out.file(results)
		}
		results, err := shaderport.Check(command.Context(), paths, options)
		if err != nil {
			return err
		}
		return out.finish(results)
	}
	return command
}
